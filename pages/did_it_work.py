from evaluation.dashboard import live

live.page("did_it_work")
