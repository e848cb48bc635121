"""Sentences on whom acting works on, and on what each list brings."""

from ....stats.value import is_within
from ....text.numbers import between, capital, count, listing, percent
from ..trial import wording as trial_wording
from ..trial.targeting import ranked
from ..trial.telling import of_every
from .along import Along, Band
from .analysis import Reading

_PARTS = {2: "half", 3: "third", 4: "quarter", 5: "fifth"}
_PLACES = ("second", "third", "fourth")
_HARDLY, _MOSTLY = 0.25, 0.5  # the most that acting can plausibly have changed, of a band's cases
_SAME_PARTICIPLE = ("ed", "ght", "left", "paid", "quit", "lost", "won", "sent", "spent")


def scores(along: Along, at_top: bool = True) -> str:
    return "highest scores" if at_top != along.counts.lower_is_likelier else "lowest scores"


def band_name(along: Along, band: Band) -> str:
    """Such as "the top fifth", or else by the share of the rows, where ties leave the bands unequal."""
    bands, total = along.bands, along.counts.total
    place, size = bands.index(band), total / len(bands)
    is_even = all(abs(each.reading.length - size) < size / 10 for each in bands) and len(bands) in _PARTS
    end = "top" if not band.start else "bottom" if band.start + band.reading.length >= total * (1 - 1e-9) else ""
    if is_even:
        end = end or "middle" * (2 * place + 1 == len(bands))
        return f"the {end or _PLACES[place - 1]} {_PARTS[len(bands)]}"
    if end:
        return f"the {end} {percent(band.reading.length / total)}"
    return f"the part from {percent(band.start / total)} to {percent((band.start + band.reading.length) / total)}"


def _anyway(along: Along) -> str:
    outcome = along.words.happened()
    same = along.words.outcome and outcome.split()[0].endswith(_SAME_PARTICIPLE)
    return f"would have {outcome if same else 'turned out that way'} anyway"


def _top(along: Along) -> Band | None:
    bands = along.bands
    return bands[0] if len(bands) > 1 and not bands[0].start else None


def is_in_vain(along: Along) -> bool:
    """Whether the top is rich in cases that acting is shown to leave as they are."""
    top, whole = _top(along), along.whole
    if not (top and top.share and whole) or top.mean_ranges[1].low <= whole.means[1] or top.verdict == "worse":
        return False
    return top.share.high < _HARDLY and top.verdict != "better"


def in_vain(along: Along) -> str:
    """Say that as a clause."""
    return f"the {scores(along)} {_anyway(along)}" if is_in_vain(along) else ""


def anyway(along: Along) -> str:
    return f"{capital(in_vain(along))}." if is_in_vain(along) else ""


def whom(along: Along) -> str:
    finder, doing, top = along.uplift.finder, along.doing, _top(along)
    if finder.found is None:
        return f"We can't tell whom {doing} works on: too few of the {scores(along)} were in both groups."
    if not finder.found.has_enough_cases:
        return f"We can't tell yet whom {doing} works on: a group has too few {_scarce(along)}."
    if finder.verdict != "worse" and skip_the_top(along):
        return f"{anyway(along)} {capital(doing)} works further down the list."
    if finder.verdict == "unclear":
        return anyway(along) or _no_clear_difference(along)
    if finder.verdict == "worse":
        if along.effect.verdict == "worse":
            return f"{capital(doing)} does most harm among the {scores(along)}."
        return f"{anyway(along)} {capital(doing)} works better further down the list.".strip()
    if top and not any(each.verdict == "better" for each in along.bands) and along.effect.verdict == "worse":
        return f"{capital(doing)} does less harm in the upper part of the list, but shows no gain there."
    if is_in_vain(along):
        return f"{anyway(along)} Even so, {doing} does more in the upper part of the list than in the lower."
    return f"The score finds whom {doing} works on: it does more in the upper part of the list than in the lower."


def _no_clear_difference(along: Along) -> str:
    if along.say.advice == "stop":
        return f"{capital(along.doing)} shows no clear difference between the top of the list and the bottom."
    if along.effect.verdict == "better" and along.uplift.is_of_a_list:  # it says nothing of those not picked
        return f"{capital(along.doing)} works on the model's list, with no clear difference between its top and bottom."
    return f"We can't tell yet whether the score finds whom {along.doing} works on."


def _best(along: Along) -> Band:
    return max(along.bands, key=lambda each: along.trial.sign * each.reading.extra / each.reading.length)


def skip_the_top(along: Along) -> str:
    if not is_in_vain(along) or _best(along).verdict != "better":
        return ""
    return f"A list that skips {band_name(along, along.bands[0])} could do better. Try that in the next trial."


def _scarce(along: Along) -> str:
    return f"{along.words.all_rows} with {'each outcome' if along.say.is_yes_no else 'an amount'}"


def _means(along: Along, reading: Reading, where: str) -> str:
    say, words = along.say, along.words
    treated = say.treated(along.effect)
    if not say.is_yes_no:
        ours, theirs = map(say.spell_mean, reading.means)
        return f"{where}, those {treated} averaged {ours}; those we left alone, {theirs}."
    some, others, whole = of_every(*reading.means)
    happened = words.happened(1 if some == "1" else 2)
    return f"{where}, {some} of every {whole} {treated} {happened}, against {others} of those we left alone."


def _share_at_the_top(along: Along, top: Band) -> str:
    cases = f"{along.words.all_cases} in {band_name(along, top)}"
    if top.share is None or top.share.high <= 0 or top.share.high >= _MOSTLY:
        return ""
    if is_in_vain(along) or top.share.estimate <= 0:
        return f"{capital(along.doing)} {_changed(along)} at most {percent(top.share.high)} of the {cases}."
    return f"About {percent(1 - top.share.estimate)} of the {cases} {_anyway(along)}."


def _changed(along: Along) -> str:
    return "brought" if along.trial.sign > 0 else "prevented"


def _harm(along: Along) -> str:
    harmed = [each for each in along.bands if each.verdict == "worse"]
    if len(harmed) > 1 and harmed == along.bands[-len(harmed) :] and along.uplift.reach == along.counts.levels:
        where = f"the bottom {percent(1 - harmed[0].start / along.counts.total)}" if harmed[0].start else "every part"
        return f"{capital(along.doing)} did harm in {where} of the list."
    where = listing(band_name(along, each) for each in harmed)
    return where and f"{capital(along.doing)} did harm in {where}."


def about_the_bands(along: Along) -> list[str]:
    if (top := _top(along)) is None:
        return []
    best = _best(along)
    other = best if best is not top and best.verdict == "better" else along.bands[-1]
    means = (_means(along, each.reading, f"In {band_name(along, each)}") for each in (top, other))
    return [*means, _share_at_the_top(along, top), _harm(along), skip_the_top(along)]


def scope(along: Along) -> str:
    """Say what the figures do not cover."""
    uplift, rows = along.uplift, along.words.all_rows
    others = f"This is about {along.doing}, the most promising treatment. " * along.say.has_several
    if not uplift.is_of_a_list:
        return others.strip()
    if uplift.reach < along.counts.levels:
        return f"{others}The trial covers only {along.the_list(uplift.reach)}, and says nothing of the rest."
    is_guessed = uplift.study.trial_of is None and uplift.study.fixed is None
    why = (
        "The scores stop abruptly, so this is taken as a trial of a list." if is_guessed else "Only the list was tried."
    )
    return f"{others}{why} It says nothing of the {rows} who were not on it."


# One list


def why_no_figure(along: Along) -> str:
    if along.position > along.uplift.reach:
        return "The trial does not reach this far down the list."
    if along.uplift.reading(along.position):
        return trial_wording.HIDDEN
    return f"This list holds too few of the trial's {along.words.all_rows} to tell what acting brings."


def brings(along: Along) -> str:
    """What the list on the slider brings."""
    reading, say = along.reading, along.say
    if not along.position:
        return "Acting on nobody costs nothing and brings nothing."
    if reading is None:
        return why_no_figure(along)
    result = f"{'brings' if reading.extra >= 0 else 'leads to'} about {say.extra(reading.extra)}{along.per_period}"
    result = result if reading.extra else "makes no difference that shows"
    return f"If we {along.words.act} {along.the_list(along.position)}, that {result}, {say.span(*reading.extra_range)}."


def after_costs(along: Along) -> str:
    reading = along.reading
    if not along.position or reading is None or reading.gain is None or reading.gain_range is None:
        return ""
    result = (
        f"a {'gain' if reading.gain >= 0 else 'loss'} of about {along.words.rough_size(reading.gain)}{along.per_period}"
    )
    return f"After costs, the list makes {result}, {along.words.plausible_gain(*reading.gain_range)}."


def break_even(along: Along) -> str:
    reading, costs, words = along.reading, along.say.costs, along.words
    if not along.position or reading is None:
        return ""
    if reading.gain is None or costs is None:
        if not along.say.is_yes_no or min(along.trial.sign * edge for edge in reading.extra_range) <= 0:
            return ""
        one = f"one {'extra' if along.trial.sign > 0 else 'fewer'} {words.case}"
        return f"For {one}, we must {words.act} about {words.n_rows(round(reading.length / abs(reading.extra)))}."
    if (most := costs.action_cost + reading.gain / reading.length) <= 0:
        return "The list would not pay even if acting were free."
    return f"The list breaks even if it costs about {words.rough_size(most)} to {words.act} one {words.row}."


def over_the_limit(along: Along) -> str:
    longest = along.uplift.study.longest
    is_over = not is_within(along.counts.listed[along.position], longest)
    return f"This list is over your limit of {count(int(longest))}." if is_over else ""


def measured(along: Along) -> str:
    """Give the share that takes the place of a guess."""
    if (share := along.share) is None:
        return ""
    among = f"{along.words.all_cases} among {along.the_list(along.share_position)}"
    if share.high < 0:
        return f"Acting made {percent(-share.estimate)} of outcomes worse for {along.the_list(along.share_position)}."
    changed = _changed(along)
    if share.estimate <= 0:
        return f"Acting {changed} none of the {among} that shows, and plausibly {percent(share.high)} at most."
    span = between("none" if share.low <= 0 else percent(share.low), percent(share.high))
    return f"Acting {changed} {percent(share.estimate)} of the {among}, plausibly {span}."


def set_aside(along: Along) -> str:
    """Say which of the user's inputs the trial has made idle."""
    options = along.say.view.options
    if options.get("payoff") is not None:
        return "The payoff table is set aside, as it credits acting with every outcome. Give costs instead."
    order = " The list is in order of score, not of expected worth." * (options.get("rank_by") == "worth")
    if (guess := options.get("changed_share")) is not None:
        return (
            f"The trial's own result replaces the guess that acting changes {percent(float(guess))} of outcomes.{order}"
        )
    return ("This trial's result replaces the earlier one's." * bool(options.get("measured_share")) + order).strip()


# Several scores


def best_score(along: Along) -> str:
    (first, _), *rest = ranked(along.trial, along.effect)
    quoted = along.words.names.quoted
    name, beaten = quoted(first.model.name), [quoted(each.model.name) for each, is_behind in rest if is_behind]
    if first.verdict != "better":
        return f"No score is shown to find whom {along.doing} works on."
    if len(beaten) == len(rest):
        return f"{name} finds whom {along.doing} works on better than {listing(beaten)}."
    close = listing(quoted(each.model.name) for each, is_behind in rest if not is_behind)
    return f"{name} finds whom {along.doing} works on, but its lead over {close} could be luck."
