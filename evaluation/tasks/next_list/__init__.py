"""The report on new scores, which have no outcomes yet: the list that the approved rule makes of them."""
