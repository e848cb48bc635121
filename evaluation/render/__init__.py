"""The same results and sentences as text, JSON and HTML."""
