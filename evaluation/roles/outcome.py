"""Which column holds what really happened, whatever the task.

The strongest claim wins, and a tie is a question. How well a column is predicted never makes it win.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..errors import InputError
from ..tables.names import words
from ..tables.phrases import listed, quoted
from . import relations, signals
from .claims import Claim, Strength, candidates, find_claims
from .declared import Reason
from .finder import RoleFinder

_DECISIONS = words("declined rejected refused approved accepted")


def find_actual(finder: RoleFinder, task: str | None = None) -> Reason:
    """Find the outcome, or ask which it is."""
    if finder.actual:
        return finder.actual
    claims = find_claims(finder, task)
    real = _with_own_predictions(finder, [claim for claim in claims if claim.name not in finder.outputs.derived])
    if not real:
        raise _judged_by_itself(finder, claims[0].name) if claims else _no_outcome(finder)
    strongest = max(claim.strength for claim in real)
    best = _without_recodings(finder, [claim for claim in real if claim.strength == strongest], real)
    if strongest <= Strength.EVENT and all(claim.classes for claim in best):
        winner, is_sure = _among_yes_no(finder, best, [claim for claim in real if claim.classes])
    elif len(best) > 1:
        raise _question(finder, best)
    else:
        winner, is_sure = best[0], strongest != Strength.MATCHED or _leaves_no_doubt(finder, best[0])
    _check_not_a_prediction(finder, winner, claims)
    is_stray = task is None and strongest == Strength.YES_OR_NO and not finder.outputs.named
    if is_stray and _has_rivals(finder, winner):
        raise _question(finder, [winner])
    return Reason("actual", winner.name, winner.why, "recognised" if is_sure else "guessed")


def _with_own_predictions(finder: RoleFinder, claims: list[Claim]) -> list[Claim]:
    """A well-named yes or no with a score of its own wins, whatever else is predicted. With none, its name is void."""
    if any(claim.matches & set(finder.chosen) for claim in claims):
        claims = [claim for claim in claims if claim.classes or claim.matches & set(finder.chosen)]
    owners = [claim for claim in claims if claim.matches and claim.strength >= Strength.MATCHED]
    spare = set(finder.chosen or finder.outputs.named).difference(*(claim.matches for claim in owners))
    scores = [name for name in spare if finder.table.sample.column(name).kind == "number"]
    # Labels such as "cat" and "dog" bring their scores with them.
    is_spoken_for = any(claim.classes and not claim.classes.are_yes_no for claim in owners)
    if not is_spoken_for and any("confidence" not in words(name) for name in scores):
        is_named = any(claim.classes and claim.strength >= Strength.EVENT for claim in claims)
        return [claim for claim in claims if claim.classes or not is_named or claim.strength > Strength.NAMED]
    void = [c for c in claims if owners and finder.outputs.named and c.strength == Strength.EVENT and not c.matches]
    return [replace(claim, strength=Strength.MATCHED) if claim in void else claim for claim in claims]


def _without_recodings(finder: RoleFinder, best: list[Claim], claims: Sequence[Claim]) -> list[Claim]:
    """Columns that spell the same thing are one outcome. The one to use is spelled as the predictions are."""
    same = [claim for claim in claims if claim is best[0] or relations.recoding(best[0].column, claim.column)]
    if not finder.outputs.named or not all(claim in same for claim in best):
        return best
    # Spark numbers the classes by frequency, and predicts those numbers unless it is told to turn them back.
    is_turned_back = sum(signals.has_few_labels(finder.table.sample.column(n)) for n in finder.outputs.named) > 1
    indexed = [claim for claim in same if words(claim.name) & {"index", "indexed"} and not is_turned_back]
    kept = next((claim for claim in (*indexed, *best, *same) if claim.matches), best[0])
    return [replace(kept, strength=best[0].strength, why=best[0].why)]


def _leaves_no_doubt(finder: RoleFinder, claim: Claim) -> bool:
    """Whether the match cannot be luck: the labels are unusual, probabilities name them, or nothing else is there."""
    has_chances = any(signals.like_probabilities(finder.table.sample.column(name)) for name in claim.matches)
    is_telling = not relations.has_common_labels(claim.column) or has_chances
    is_alone = set(finder.could_be_actual) <= {claim.name, *claim.matches}
    return is_alone or (is_telling and not signals.has_fractions(claim.column))


def _among_yes_no(finder: RoleFinder, best: Sequence[Claim], claims: Sequence[Claim]) -> tuple[Claim, bool]:
    """Weigh yes/no columns whose names settle nothing. An outcome stands beside its scores, and happens as they say."""
    best = [claim for claim in best if claim.matches] or best
    rivals = [claim for claim in claims if claim.matches or not best[0].matches]
    is_named = best[0].strength == Strength.EVENT
    # Beside "bad", a column such as "declined_today" says what was decided, and not what happened.
    rivals = [claim for claim in rivals if not (is_named and claim not in best and words(claim.name) & _DECISIONS)]
    if len(rivals) == 1:
        return best[0], is_named or (bool(best[0].matches) and not relations.has_common_labels(best[0].column))
    beside, near = _place_and_rate(finder, rivals)
    support = {claim.name: (claim.name in beside) + (claim.name in near) for claim in rivals}
    leader = max(best, key=lambda claim: support[claim.name])
    ours = support.pop(leader.name)
    theirs, is_tied = max(support.values()), any(support.get(claim.name) == ours for claim in best)
    if is_named:  # unless they are a pair, as "churn" and "churn 2" may be
        is_doubted = not finder.outputs.named and any(relations.is_pair(leader.column, c.column) for c in best)
    else:
        is_doubted = ours < 2 or len(near) > 1 or not _is_scored(finder, leader)
    if theirs > ours or is_tied or is_doubted:
        raise _question(finder, [*best, *claims])
    signs = ["stands beside the predictions" if finder.outputs.named else "comes last"] * (leader.name in beside)
    signs += ["happens about as often as they expect"] * (leader.name in near)
    why = " ".join([leader.why] * is_named + [f"It {' and '.join(signs)}."] * bool(signs))
    is_clear = ours == 2 and sum(claim.name in near for claim in best) == 1
    return replace(leader, why=why), is_named and (is_clear or (len(best) == 1 and ours > theirs))


def _place_and_rate(finder: RoleFinder, claims: Sequence[Claim]) -> tuple[list[str], list[str]]:
    """Those beside the predictions, as exports put the outcome, and those whose rate is near the predicted one."""
    table, named = finder.table, finder.outputs.named
    places = [table.columns.index(name) for name in named] or [len(table.columns)]
    beside = [c.name for c in claims if any(abs(table.columns.index(c.name) - place) == 1 for place in places)]
    columns = [column for column in map(table.sample.column, named) if signals.within_0_and_1(column)]
    means = [float(signals.finite(each).mean()) for each in list(filter(signals.has_fractions, columns)) or columns]
    rates = {claim.name: claim.classes.rate for claim in claims if claim.classes}
    return beside, [name for name, rate in rates.items() if any(2 / 3 * mean <= rate <= 1.5 * mean for mean in means)]


def _is_scored(finder: RoleFinder, claim: Claim) -> bool:
    """Whether any prediction has to do with it. If none has, a guess becomes a question."""
    scores = finder.outputs.scores or map(finder.table.sample.column, claim.matches)
    return any(relations.goes_with(claim.column, score) for score in scores)


def _has_rivals(finder: RoleFinder, claim: Claim) -> bool:
    """Where no name says anything, whether the table could as well be about another column as about this yes or no."""
    others = [finder.table.sample.column(name) for name in _possible(finder) if name != claim.name]
    graded = [each for each in others if signals.has_few_labels(each) and each.name not in finder.outputs.derived]
    is_shared = any(relations.goes_with(each, score) for each in graded for score in finder.outputs.scores)
    return is_shared or (len(others) > 1 and not _is_scored(finder, claim))


def _check_not_a_prediction(finder: RoleFinder, winner: Claim, claims: Sequence[Claim]) -> None:
    """Ask, if a label that follows from the scores has the better claim, or the winner may be such a label itself."""
    outputs, column = finder.outputs, winner.column
    for claim in (claim for claim in claims if claim.name in outputs.derived):
        is_stray = winner.strength <= Strength.MATCHED and not relations.is_pair(column, claim.column)
        if claim.strength > max(winner.strength, Strength.MATCHED) or (is_stray and winner.matches <= {claim.name}):
            raise _judged_by_itself(finder, claim.name)
    scores, count = [score for score in outputs.scores if score.name in outputs.named], len(column.categories)
    if not scores or not all(signals.is_like_a_confidence(score, count) for score in scores):
        return
    others = map(finder.table.sample.column, finder.unclaimed(winner.name))
    has_labels = winner.matches or any(
        signals.has_predicted_name(c.name) or relations.is_pair(column, c) for c in others if relations.are_labels(c)
    )
    if has_labels or winner.strength > Strength.NAMED or finder.joined or finder.table.row_count < 20:
        return
    if "treatment" in finder.groups:  # a trial of a list holds only high scores
        return
    expected, rates = signals.finite(scores[0]).mean(), column.labels().value_counts(normalize=True)
    if relations.are_labels(column) and all(abs(expected - rate) > 0.1 for rate in rates):
        how = f"beside {quoted(scores[0].name)}, which is never under {1 / count:.2g}, like a confidence in that label"
        raise _judged_by_itself(finder, winner.name, how)


def _possible(finder: RoleFinder) -> list[str]:
    """List the columns that could be an outcome at all, those with few labels first."""
    table, named = finder.table, finder.outputs.named
    written = map(table.sample.column, named)
    are_amounts = not named or not all(signals.within_0_and_1(each) or signals.has_few_labels(each) for each in written)
    columns = [
        table.sample.column(n) for n in candidates(finder) if n not in named and not signals.counts_rows(table, n)
    ]
    labels = [column.name for column in columns if len(column.categories) > 1 and signals.has_few_labels(column)]
    amounts = [column.name for column in columns if are_amounts and column.kind == "number"]
    return list(dict.fromkeys([*labels, *amounts])) if named or len(columns) > 1 else []


def _judged_by_itself(finder: RoleFinder, name: str, how: str = "") -> InputError:
    return InputError(
        f"{quoted(name)} is {how or finder.outputs.derived[name].how}. So it seems to be the model's own prediction, "
        "and the model would be judged against itself.",
        "Which column says what really happened? If none does, add a second file that has the outcomes.",
        setting="actual",
        choices=list(dict.fromkeys([name, *_possible(finder)])),
    )


def _question(finder: RoleFinder, likeliest: Iterable[Claim]) -> InputError:
    others = [] if finder.outputs.named else _possible(finder)
    choices = list(dict.fromkeys([*(claim.name for claim in likeliest), *others]))
    cause = f"More than one column could be the outcome, such as {quoted(choices[0])} and {quoted(choices[1])}."
    return InputError(cause, "Which one says what really happened?", setting="actual", choices=choices)


def _no_outcome(finder: RoleFinder) -> InputError:
    choices = _possible(finder)
    return InputError(
        f"No column seems to say what really happened. The columns are {listed(finder.table.columns, 20)}.",
        "Which column holds the outcome? If none does, add a second file that has the outcomes."
        if choices
        else "Add a column of outcomes, or a second file that has them. New scores need the approved model's settings.",
        setting="actual" if choices else "truth",
        choices=choices,
    )
