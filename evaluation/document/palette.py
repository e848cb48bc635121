"""One palette, in which a colour always means the same thing. A shape or a label always says it too.

The four kinds of row differ in lightness as well as hue, so they survive colour blindness and greyscale.
Controls and warnings are drawn in ink, which leaves colour to the data.
"""

COLOURS = {
    "found": "#1463B8",  # cases that the model finds, and the model's own curves
    "missed": "#C9461C",
    "false-alarms": "#F0B32E",
    "left-alone": "#C6CDD8",
    "chance": "#68748A",  # having no model, always dashed
    "rival": "#0A8068",  # another model, or today's rule
    "real": "#17233A",  # what happened, beside a forecast of it
    "rows": "#8DA0BC",  # rows of the file, before any model has a say
    "rare": "#6B3A9E",  # those of them with the outcome
    "added": "#D9549F",  # rows that resampling adds
    "ink": "#17233A",
    "muted": "#4F5B70",
    "rule": "#CFD5DF",
    "grid": "#E9ECF1",
    "wash": "#F4F6F9",
}
