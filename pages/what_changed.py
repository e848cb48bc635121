from evaluation.dashboard import live

live.page("what_changed")
