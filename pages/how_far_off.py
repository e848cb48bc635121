from evaluation.dashboard import live, navigation, ui
from evaluation.dashboard.session import workspace
from evaluation.tasks.regression import figures, wording
from evaluation.tasks.regression.view import RegressionView

space, view = workspace(), navigation.view(RegressionView)
live.panel("beats", view, question="How far off is it?", keys=("tolerance", "tenths"), control=True)

ui.show("section", "The worst misses", wording.rmse_without(view) if space.analyst_view else "")
ui.show("table", figures.worst_rows(view), "ps-narrow")

if space.analyst_view:
    ui.show("section", f"Every {view.words.row}, predicted against real")
    made = view.memo.get(
        "figures", (view.card, view.words), lambda: [figures.predicted_against_actual(view), figures.residuals(view)]
    )
    ui.charts(made)
    ui.show("section", "Measures", "“No model” is always guessing the average.")
    ui.show("measures", view, view.measures)
