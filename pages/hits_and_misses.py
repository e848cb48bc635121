from evaluation.dashboard import live

live.page("hits_and_misses")
