"""A user's own game with no graph, options of its own, awkward words and a mistake."""

SOURCE = '''
from blackjack import Outcome, Rules, SideBet, Verdict
from blackjack.game.options import option


class Hearts(Rules):
    """Three hearts [b]win[/b] <b>at once</b>.\\x1b[2J"""

    name = "strip"
    title = "[red]Hearts"
    placard = ("[i]Hearts\\x1b[2J win",)
    bonus: int = 2

    def early_verdict(self, hand):
        if len(hand) == 3 and hand.score == 6:
            return 1 / 0
        if len(hand) == 3 and all(card.suit.name == "HEARTS" for card in hand):
            return Verdict(Outcome.WIN, "hearts", "wins [b]big[/b] <img src=x>\\x1b[2J", self.bonus)
        return super().early_verdict(hand)


class Wordless(Rules):
    tip: int = option(1, "Tip", sentence=lambda rules: rules.tips)


class Red(SideBet):
    categories, usual_pays = ("two red cards",), (2,)

    def fits(self, deal):
        return (deal.first.suit.is_red and deal.second.suit.is_red,)
'''
HEARTS, MISTAKE = "2H TS 3H 9S 4H", "2S TS 2C 9S 2D"
REFUSAL = "There are no hints, grades or odds"


def written(folder, name="Hearts"):
    path = folder / "hearts.py"
    path.write_text(SOURCE, encoding="utf-8")
    return f"{path}:{name}"
