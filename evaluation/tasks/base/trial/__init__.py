"""Whether acting changed the outcome, for any report whose file holds a trial."""
