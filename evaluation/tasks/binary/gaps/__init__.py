"""Gaps between groups of people: what is found at a view, and its words, tables, slides and sheet."""
