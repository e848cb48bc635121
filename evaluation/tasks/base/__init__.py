"""What all four tasks share: the view, the story, and their common checks, slides and pages."""
