"""Where a shuffle's random numbers come from."""

import struct
from operator import mod
from random import Random, SystemRandom
from typing import Any


class SystemSource(SystemRandom):
    """The operating system's randomness. It has no state, so a copy is just another one."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()


def random_places(rng: Random, size: int) -> list[int]:
    """Return `[rng.randint(0, place) for place in range(size)]`, many times faster.

    It asks once for all the 64-bit numbers. They are uneven by under one part in 10**16.
    """
    numbers = struct.unpack(f"<{size}Q", rng.randbytes(8 * size))
    return list(map(mod, numbers, range(1, size + 1)))
