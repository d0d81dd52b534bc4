"""Players that follow a fixed strategy. `Player` itself is the one that hits under 19."""

from decimal import Decimal

from blackjack.game.actions import Action
from blackjack.game.money import Amount
from blackjack.game.player import STARTING_BANKROLL, Player
from blackjack.game.view import BetView, View
from blackjack.strategy.chart import Chart
from blackjack.strategy.plan import Plan


class PlanPlayer(Player):
    """Bets and plays by a plan. The ramp's `unit` is the table's minimum, unless one is given."""

    def __init__(
        self,
        name: str,
        bankroll: Amount = STARTING_BANKROLL,
        *,
        plan: Plan,
        unit: Decimal | None = None,
    ) -> None:
        super().__init__(name, bankroll)
        self.plan = plan
        self.unit = unit

    def bet(self, view: BetView) -> Decimal:
        return self.plan.ramp.bet(self.plan.count(view), view, self.unit)

    def decide(self, view: View) -> Action:
        return self.plan.decide(view)


class MimicDealer(Player):
    """Draws as this table's dealer does."""

    def wants_to_hit(self, view: View) -> bool:
        return view.rules.dealer_hits(view.hand)


class ChartPlayer(Player):
    def __init__(self, name: str, bankroll: Amount = STARTING_BANKROLL, *, chart: Chart) -> None:
        super().__init__(name, bankroll)
        self.chart = chart

    def decide(self, view: View) -> Action:
        return self.chart.action(view.hand, view.up_card.points, view.legal_actions)
