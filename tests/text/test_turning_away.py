"""Whether the list is of those turned away follows from the action, unless the user says."""

import pytest

from evaluation.text.vocabulary import PRESETS, Vocabulary


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (PRESETS["Credit"], ("decline", "declined", "approve", "approved")),
        (Vocabulary(action="to Reject"), ("Reject", "rejected", "accept", "accepted")),
        (Vocabulary(action="auto-block"), ("auto-block", "blocked", "allow", "allowed")),
        (Vocabulary(action="turn down", rest_action="fund"), ("turn down", "turned down", "fund", "funded")),
        (Vocabulary(list_is="turned-away"), ("decline", "declined", "approve", "approved")),
        (
            Vocabulary(action="scrap", list_is="turned-away", rest_action="sell"),
            ("scrap", "turned away", "sell", "let through"),
        ),
    ],
)
def test_the_words_for_both_sides(words, said):
    assert words.turns_away
    assert (words.act, words.declined, words.approve, words.approved) == said


@pytest.mark.parametrize("action", ["", "call", "review", "unblock", "not decline", "don't block", "barter"])
def test_other_actions_pick(action):
    assert not Vocabulary(action=action).turns_away


def test_the_user_has_the_last_word():
    assert not Vocabulary(action="block", list_is="picked").turns_away
