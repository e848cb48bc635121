"""Predictions and settings in, measured results out."""
