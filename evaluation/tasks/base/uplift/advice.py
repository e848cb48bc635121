"""The advice that a trial earns for a list, in words."""

from ....stats.decision import Contest
from ....text.numbers import between, capital, count, rough_count, spelled_range
from ..trial import wording as trial_wording
from ..trial.targeting import ranked
from . import wording
from .along import Along
from .analysis import uplift_of


def better_score(along: Along) -> str | None:
    """Another score that finds them better beyond luck, and whose own list is advised."""
    if len(along.trial.models) == 1:
        return None
    (first, _), *rest = ranked(along.trial, along.effect)
    if not any(is_behind and each is along.uplift.finder for each, is_behind in rest):
        return None
    is_advised = uplift_of(along.uplift.study, first.model).advised.contest.verdict == "better"
    return first.model.name if is_advised else None


def _the_plan(along: Along) -> str:
    """Such as "call the top 1,000 of 6,000 customers"."""
    position, words = along.proposed.position, along.words
    the_list, total = along.the_list(position), along.counts.total
    if position == along.counts.levels:
        the_list += " on the list"
    elif not along.uplift.finder.model.labels_only:
        the_list = f"the {words.first} {count(along.counts.listed[position])} of {words.n_rows(total)}"
    return f"{words.act} {the_list}" + f", with {along.doing}" * along.say.has_several


def recommendation(along: Along) -> str:
    """The headline for a list that is advised."""
    contest, reading, then = along.contest, along.reading_at(along.proposed.position), ""
    if contest.gain is not None:
        gain = f"about {along.words.rough_size(contest.gain)}{along.per_period}"
        over = f"{gain} more than {along.name_of(contest.against)}"
        then = f", for a gain of {gain}" if contest.against == "nobody" else f", for {over}"
    elif reading:
        then = f", for about {along.say.extra(reading.extra)}{along.per_period}"
    return f"Use the model: {_the_plan(along)}{then}."


def objection(along: Along) -> str:
    """Complete "Don't use this model: …"."""
    contest, doing = along.proposed.contest, along.doing
    other = along.name_of(contest.against)
    lower_down = f"{doing} works better further down the list"
    own = {
        "top_not_tried": f"the trial did not cover the {wording.scores(along)}",
        "too_few": "the trial has too few cases to judge a list by",
        "scores_tied": "nearly all the scores are the same",
        "rule_lists_nobody": "the approved rule lists nobody",
        "no_list_fits": "no list fits within your limits",
        "harm": f"the trial shows that {doing} did harm",
        "harm_elsewhere": f"{doing} did harm overall, and a gain at the top of the list could be luck",
        "works_better_lower_down": wording.in_vain(along) or lower_down,
        "one_of_many": "with several scores or treatments, one could look this good by luck",
    }
    if contest.reason in own:
        return own[contest.reason]
    if contest.gain is None:
        if contest.verdict == "worse":
            return f"{doing} does more for those on {'no list' if contest.against == 'nobody' else other}"
        if contest.against == "nobody":
            return f"we can't tell whether {doing} does anything for those on its list"
        return f"we can't tell whether {doing} does more for its list than for {other}"
    if along.uplift.is_of_a_list:
        return (
            f"{doing} cost more than it brought"
            if contest.verdict == "worse"
            else "we can't tell whether the list pays"
        )
    if contest.verdict == "worse":
        return f"going by the trial, {other} does better at these costs"
    if contest.is_ahead:
        return f"going by the trial, its gain over {other} could be luck"
    return f"going by the trial, no list is shown to beat {other}"


def headline(along: Along) -> str:
    verdict = along.contest.verdict
    if verdict == "better":
        return recommendation(along)
    return f"Don't use this model{' yet' * (verdict == 'unclear')}: {objection(along)}."


def _no_model(along: Along) -> Contest | None:
    """Acting without the model, against not acting."""
    uplift = along.uplift
    return uplift.choice.everybody.over_nobody if uplift.money and not uplift.is_of_a_list else None


def instead(along: Along) -> str:
    """What to do in place of using the model."""
    contest, no_model, words, doing = along.contest, _no_model(along), along.words, along.doing
    if contest.against == "today":
        return f"Keep {along.name_of('today')}."
    if contest.reason in ("harm", "harm_elsewhere"):
        return f"Stop {doing} as it was done in the trial."
    if along.uplift.is_of_a_list and contest.verdict == "worse":
        return "Stop acting on this list."
    if no_model is None or contest.reason == "no_list_fits":
        works = along.effect.verdict == "better" and not along.uplift.money
        return f"{capital(doing)} does work overall, so carry on if it is worth its cost." if works else ""
    is_all = along.uplift.choice.everybody.against == "everybody"
    who = "everybody like those in the trial" if is_all else f"as many {words.all_rows} as you can, at random"
    if no_model.verdict == "better":
        return f"It pays to {words.act} {who}, with no model."
    if no_model.verdict == "worse":
        return f"It does not pay to {words.act} {who}, so the safe choice is to {words.act} nobody."
    return f"We can't tell yet whether it pays to {words.act} {who}."


def remedy(along: Along) -> str:
    """What would settle it, or what to try next."""
    contest, rows = along.contest, along.words.all_rows
    own = {
        "top_not_tried": f"Draw lots among the {wording.scores(along)} too, and compare again.",
        "too_few": f"Run the trial on more {rows}, and leave more of them alone.",
        "no_list_fits": "Raise the limit, or choose from the list by other means.",
        "scores_tied": "Have the analyst check the scores.",
        "rule_lists_nobody": "Set the approval aside, and choose another cut-off.",
        "harm": "Change what is done, and try that in a new trial.",
        "harm_elsewhere": "Try the top of the list alone, in a new trial.",
        "works_better_lower_down": f"Have the analyst model whom {along.doing} changes, and try that in a new trial.",
        "one_of_many": "Pick one now, and try only that one in a new trial.",
    }
    if contest.reason in own:
        return own[contest.reason]
    if contest.verdict == "worse":
        return "Look again if the costs change."
    if times := contest.times_the_rows:
        size = rough_count(times * sum(each.whole.rows for each in along.trial.tallies))
        return f"A trial of about {size} {rows} would probably settle it, if the list does as well there."
    return "Only a larger trial, or a score that predicts whom acting changes, could show a gain from choosing."


def expectation(along: Along) -> str:
    """Give the decision's own gain, with its range."""
    contest, words, uplift = along.contest, along.words, along.uplift
    if contest.gain is None or contest.interval is None:
        return ""
    start, other = f"From the next {words.n_rows(along.counts.total)}", along.name_of(contest.against)
    if contest.verdict == "better":
        gain, over = spelled_range(contest.interval, words.rough_amount), f" more than {other}"
        return f"{start}, the recommended list should gain {gain}{over * (contest.against != 'nobody')}."
    low, high = map(words.rough_size, contest.interval)
    gap = f"anything from {low} less to {high} more"
    if contest.interval.excludes(0):
        gap = f"{between(low, high)} more" if contest.gain > 0 else f"{between(high, low)} less"
    which = "list" if uplift.is_of_a_list else "approved list" if uplift.is_fixed else "best list"
    return f"{start}, the {which} would gain {gap} than {other}."


def best_length(along: Along) -> str:
    """The headline over the lists of every length."""
    contest, uplift = along.contest, along.uplift
    other, the_list = along.name_of(contest.against), along.the_list(along.proposed.position)
    if not uplift.money:
        return f"How much {along.doing} brings depends on the length of the list."
    if uplift.is_of_a_list and along.proposed.position == uplift.reach:
        ends = {
            "better": "The whole list pays, and no shorter one is shown to pay more.",
            "worse": "The list does not pay.",
        }
        return ends.get(contest.verdict, "We can't tell yet whether the list pays.")
    if contest.verdict != "better":
        return f"No list{' within your limit' * (uplift.study.longest < along.counts.total)} is shown to beat {other}."
    if uplift.is_of_a_list:
        return f"It pays best to cut the list to {the_list}."
    return f"Acting on {the_list} beats both {along.name_of(uplift.choice.everybody.against)} and acting on nobody."


def hindsight(along: Along) -> str:
    uplift = along.uplift
    if not uplift.money or uplift.is_fixed or along.proposed.position in (0, uplift.reach):
        return ""
    return (
        "The best length was chosen with hindsight, which flatters its gain here. The gain to expect allows for that."
    )


def off_the_recommendation(along: Along) -> str:
    if along.contest.verdict != "better" or along.position == along.uplift.advised.position:
        return ""
    start = "This length is your choice. Ours is" if along.proposed.position == along.position else "We recommend"
    return f"{start} {along.the_list(along.uplift.advised.position)}."


def closing(along: Along) -> str:
    contest, no_model = along.contest, _no_model(along)
    if contest.verdict == "better":
        return f"{capital(_the_plan(along))}{along.per_period}."
    if contest.against == "today":
        return f"Keep {along.name_of('today')}: {objection(along)}."
    if no_model and no_model.verdict == "better":
        return f"Carry on, but not by the score: {objection(along)}."
    if along.uplift.money:
        return headline(along)
    if along.effect.verdict != "better" or along.uplift.is_of_a_list:
        return trial_wording.closing(along.say)
    yet = " yet" * (contest.verdict == "unclear")
    return f"{capital(along.doing)} works, but don't go by the score{yet}: {objection(along)}."


def next_steps(along: Along) -> list[str]:
    better = better_score(along)
    switch = (
        f"{along.words.names.quoted(better)}, also in this file, is clearly better: switch to it." if better else ""
    )
    if along.contest.verdict != "better":
        return [switch, instead(along), remedy(along)]
    costs = "Agree what one action costs and what it is worth, to find the best length." * (not along.uplift.money)
    again = f"Go on leaving a few {along.words.all_rows} on the list alone at random, to see that it still works."
    return [switch, expectation(along), wording.skip_the_top(along), costs, again]
