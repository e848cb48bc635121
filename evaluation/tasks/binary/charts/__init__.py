"""Charts of a yes/no model's results."""
