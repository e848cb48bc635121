"""Yes/no outcomes."""
