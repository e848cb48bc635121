from evaluation.dashboard import live, ui
from evaluation.tasks.regression import figures
from evaluation.tasks.regression.view import RegressionView


def plot_every_row(view: RegressionView) -> None:
    plots = figures.predicted_against_actual, figures.residuals
    ui.charts(view.memo.get("figures", (view.card, view.words), lambda: [plot(view) for plot in plots]))


live.page("how_far_off", scatter=plot_every_row)
