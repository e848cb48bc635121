"""Predicted numbers (regression)."""
