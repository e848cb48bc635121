"""A reader for each task, which turns the recognised columns into models."""
