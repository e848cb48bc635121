"""The page, the checks and the slides that set a file against the approved one, for every task."""
