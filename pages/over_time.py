from evaluation.dashboard import live

live.page("over_time")
