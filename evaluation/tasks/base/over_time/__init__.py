"""The page, the checks and the review deck that follow a model over time, for every task."""
