from evaluation.charts.yes_no import bars
from evaluation.dashboard import live, navigation

scene = navigation.scene()
live.panel("better_than_chance", scene, bars=bars)
