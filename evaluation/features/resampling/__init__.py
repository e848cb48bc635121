"""Rebalances a rare outcome, and tests whether that helps."""
