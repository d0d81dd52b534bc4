"""A Gymnasium environment: `gymnasium.make("blackjack.gym:blackjack-lab/Blackjack-v0")`."""

import warnings

from blackjack.game.errors import how_to_install

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"blackjack.gym needs Gymnasium. {how_to_install('gym')}",
        name=error.name,
    ) from error

from blackjack.gym.environment import BlackjackEnv
from blackjack.gym.evaluation import Evaluation, evaluate
from blackjack.gym.observation import ACTIONS, Observation

__all__ = ["ACTIONS", "BlackjackEnv", "Evaluation", "Observation", "evaluate"]

for _name in ("blackjack-lab/Blackjack-v0", "Blackjack-v0"):
    gymnasium.register(_name, entry_point="blackjack.gym:BlackjackEnv")

# Gymnasium takes the plain name for an old version of its own Blackjack-v1, which is another game.
warnings.filterwarnings("ignore", ".*Blackjack-v0 is out of date", DeprecationWarning)
