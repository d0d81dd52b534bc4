"""A seeded `random` module for one bot alone.

Seeding the real one is not enough on a Dask worker, whose other threads draw from it too.
"""

import builtins
import random
from types import ModuleType
from typing import Any


def builtins_with_own_random(seed: str) -> dict[str, Any]:
    """Return Python's built-in names, except that `import random` gives a private, seeded copy."""
    generator, own = random.Random(seed), ModuleType("random")
    for name in random.__all__:
        setattr(own, name, getattr(generator, name, None) or getattr(random, name))

    def import_module(name: str, *details: Any, **more: Any) -> ModuleType:
        module = builtins.__import__(name, *details, **more)
        return own if module is random else module

    return vars(builtins) | {"__import__": import_module}
