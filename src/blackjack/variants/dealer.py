"""The public dealer, who knows the games by name."""

from blackjack.game import dealer
from blackjack.game.events import Watcher
from blackjack.game.shoe import Shoe
from blackjack.variants import AnyRules, as_rules


class Dealer(dealer.Dealer):
    """Plays rounds by `rules`: a preset's name, shorthand, a game or its class."""

    def __init__(
        self,
        rules: AnyRules = "classic",
        *,
        seed: int | None = None,
        betting: bool = False,
        shoe: Shoe | None = None,
        watcher: Watcher | None = None,
    ) -> None:
        super().__init__(as_rules(rules), seed=seed, betting=betting, shoe=shoe, watcher=watcher)
