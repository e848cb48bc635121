"""The past and the -ing form of an action that a user typed. A verb that is not known is never bent."""

_REGULAR = (
    "act approve audit block call canvass check coach contact decline discount email examine flag inspect invite mail "
    "message notify nudge offer phone refer reject remind repair replace review screen service stop target test text "
    "train treat upgrade visit warn"
)
_DOUBLED = ("flag", "refer", "stop")
_IRREGULAR = {"send": "sent", "give": "gave", "ring": "rang", "write": "wrote", "meet": "met", "pay": "paid"}


def _stem(verb: str) -> str:
    return verb + verb[-1] if verb in _DOUBLED else verb.removesuffix("e")


def past(action: str) -> str:
    """To follow "we": "call" gives "called", and "ping" gives "chose to ping"."""
    verb, space, rest = action.partition(" ")
    if verb in _IRREGULAR:
        return _IRREGULAR[verb] + space + rest
    if verb not in _REGULAR.split():
        return f"chose to {action}"
    return (verb[:-1] + "ied" if verb.endswith("fy") else _stem(verb) + "ed") + space + rest


def doing(action: str) -> str:
    """To stand as a subject: "call" gives "calling". A phrase such as "write to" cannot, and gives "acting"."""
    return _stem(action) + "ing" if action in (*_REGULAR.split(), *_IRREGULAR) else "acting"
