"""Rebalancing training rows, and finding out whether it helps. Only `TrainingRows` can be resampled."""
