from evaluation.dashboard import live

live.page("draw_the_line")
