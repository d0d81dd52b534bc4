"""The standings of a match, by money and by quality of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from blackjack.table.coach import Coach
from blackjack.table.snapshot import Snapshot
from blackjack.training.progress import Score


@dataclass(frozen=True, kw_only=True, slots=True)
class Placing:
    """Places count from 1, and equals share one."""

    name: str
    bankroll: Decimal
    net: Decimal
    by_money: int
    moves: Score
    given_up: float  # what mistakes cost on average for each spot that was played, in initial bets
    by_play: int


def standings(snapshot: Snapshot, coach: Coach) -> list[Placing]:
    """The richest first. It grades any moves that are not yet graded, which can take a moment.

    Play goes by what mistakes cost in bets, so neither luck nor the size of a bet comes into it.
    """
    participants = [
        participant for participant in snapshot.participants if participant.tally.rounds
    ]
    reviews = [coach.review(participant.name) for participant in participants]
    given_up = [
        round(review.bets_lost / participant.hands, 4)
        for participant, review in zip(participants, reviews, strict=True)
    ]
    by_money, by_play = (
        _places([-float(participant.net) for participant in participants]),
        _places(given_up),
    )
    placings = (
        Placing(
            name=participant.name,
            bankroll=participant.bankroll,
            net=participant.net,
            by_money=by_money[index],
            moves=reviews[index].moves,
            given_up=given_up[index],
            by_play=by_play[index],
        )
        for index, participant in enumerate(participants)
    )
    return sorted(placings, key=lambda placing: (placing.by_money, placing.by_play))


def _places(scores: Sequence[float]) -> list[int]:
    """The lowest is first."""
    return [1 + sum(other < score for other in scores) for score in scores]
