from evaluation.dashboard import live

live.page("better_than_chance")
