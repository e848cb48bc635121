"""Sentences, measures and checks for a yes/no model."""
