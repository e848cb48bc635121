"""The report on a trial in which no model is judged."""
