"""What the tasks judged by a loss for each row or query have in common."""
