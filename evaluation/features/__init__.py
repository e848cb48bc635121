"""What Plainscore does with a data set, whether or not it holds predictions."""
