"""A table as variables, and how to speak of them."""
