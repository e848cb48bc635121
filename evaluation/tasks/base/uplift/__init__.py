"""Whom acting works on, and the advice that follows, for a trial whose rows have scores."""
