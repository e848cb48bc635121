from evaluation.dashboard import live, navigation
from evaluation.tasks.binary.charts import bars

view = navigation.scene()
live.panel("better_than_chance", view, bars=bars)
