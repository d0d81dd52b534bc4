"""A subclass changes a default or adds an option, and all that reads options follows."""

import dataclasses
import pickle
from decimal import Decimal

import pytest

from blackjack import InputError, Rules, Variant
from blackjack.game.options import option
from blackjack.variants import FreeBet
from blackjack.variants.wording import option_sentences, own_sentences, placard


class Bonus(Rules):
    """Three sevens pay a bonus.

    This part is for programmers.
    """

    decks = 2
    bonus: int = 3
    is_suited: bool = False
    PAYS = 5  # a constant, as it has no annotation
    ties: str = option(
        "push",
        "Ties",
        values=("push", "lose"),
        words={"TL": "lose"},
        sentence=lambda rules: f"Ties {rules.ties}.",
        placard=lambda rules: rules.ties == "lose" and "Dealer wins ties",
    )


def test_a_plain_field_is_an_option_and_an_assignment_is_a_new_default():
    added = {"bonus": 3, "is_suited": False, "ties": "push"}
    assert Bonus().settings() == Rules(decks=2).settings() | added


def test_they_are_read_and_written_as_shorthand():
    rules = Bonus.parse("strip tl bonus=10", is_suited="Yes")
    assert (rules.decks, rules.ties, rules.bonus, rules.is_suited) == (6, "lose", 10, True)
    assert str(rules) == "Bonus 6D S17 LS RSA TL bonus=10 is_suited=true"
    assert Bonus.parse(str(rules)) == rules == pickle.loads(pickle.dumps(rules))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("bonus=2.5", "bonus must be a whole number, not '2.5'"),
        ("bonus=1e999999", "bonus must be a whole number"),
        ("ties=win", "ties must be push or lose"),
        ("bonsu=2", "Did you mean bonus"),
        ("free-bet", "free-bet is another game than Bonus"),
    ],
)
def test_a_bad_value_is_named(change, message):
    with pytest.raises(InputError, match=message):
        Bonus.parse(change)


def test_an_option_of_one_game_is_refused_by_another():
    with pytest.raises(InputError, match="no rule called 'bonus'"):
        Rules.parse("free-bet bonus=2")


def test_a_bad_default_is_refused_when_the_class_is_made():
    with pytest.raises(InputError, match="decks must be a whole number from 1 to 8"):
        type("Huge", (Rules,), {"decks": 12})


def test_rules_never_change_and_are_copied_with_changes():
    with pytest.raises(AttributeError, match="never change"):
        Bonus().bonus = 4
    assert Bonus().replace(bonus="4") == dataclasses.replace(Bonus(), bonus=4) == Bonus(bonus=4)


def test_a_subclass_may_be_a_dataclass_of_its_own():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Dearer(FreeBet):
        min_bet: Decimal = Decimal(25)
        share: float = 0.5

    assert Dearer(share="0.25").settings() == FreeBet(min_bet=25).settings() | {"share": 0.25}


def test_two_games_can_be_mixed():
    class Both(Bonus, FreeBet):
        pass

    assert (Both().decks, Both().bonus, Both().push_on_22) == (2, 3, True)


def test_the_words_come_from_the_rows_and_the_docstring():
    rules = Bonus(ties="lose")
    assert own_sentences(rules) == ["Three sevens pay a bonus."]
    assert option_sentences(rules)["ties"] == "Ties lose."
    assert placard(rules)[:2] == ["BLACKJACK PAYS 3 TO 2", "Dealer wins ties"]
    assert own_sentences(Rules()) == own_sentences(Variant()) == []


def test_a_game_that_overrides_a_method_warns_that_other_words_may_not_hold():
    class Lazy(Bonus):
        def dealer_hits(self, hand):
            return hand.score < 16

    assert "comes before any other rule" in own_sentences(Lazy())[-1]
    assert placard(Lazy())[1] == "House rules come first"
