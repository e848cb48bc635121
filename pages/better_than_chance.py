from evaluation.dashboard import live, navigation
from evaluation.tasks.binary.charts import bars

scene = navigation.scene()
live.panel("better_than_chance", scene, bars=bars)
