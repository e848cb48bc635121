"""Predicted numbers that form series over time, and so must beat repeating their own past."""
