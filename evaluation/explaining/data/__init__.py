"""Sentences about the file itself, which needs no scores."""
