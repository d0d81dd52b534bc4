"""A careless player's ledger stays small."""

import weakref

from blackjack import Action, Rules
from blackjack.training import review
from blackjack.training.advice import Grade
from tests.training.views import view


def test_few_grades_are_kept_and_the_costliest_mistakes_stay_whole(monkeypatch):
    monkeypatch.setattr(review, "_MOST_KEPT", 8)
    ledger, made = review.Ledger("Ann", Rules()), []

    def stand_on(cards, times):
        for _ in range(times):
            grade = Grade("Ann", view(cards, "T"), Action.STAND)
            made.append(weakref.ref(grade))
            ledger.add_move(grade)
            ledger.add_round([])

    stand_on("4 5 7", 1)  # which the exact odds favour, so it is the first to be forgotten
    for cards in ("2 3", "2 4", "2 5", "2 6", "2 7", "2 8", "2 9", "T 2", "T 3", "T 4"):
        stand_on(cards, 2)
    stand_on("T 5", 200)  # a cheap one, until it overtakes the rest
    assert sum(each() is not None for each in made) <= 20 + 2 * 2
    costliest = [(each.situation, each.times) for each in ledger.review().costliest]
    assert costliest == [("hard 15 v 10", 200), ("hard 11 v 10", 2), ("hard 10 v 10", 2)]
