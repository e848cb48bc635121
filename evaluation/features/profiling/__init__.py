"""Describes every column, and says whether the file is sound."""
