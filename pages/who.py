from evaluation.dashboard import live

live.page("who")
