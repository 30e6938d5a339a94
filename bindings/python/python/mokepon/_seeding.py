"""Which battle a reset starts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.utils import seeding

from ._native import Error

# A battle's seed and its number.
Start = tuple[int, int]
Seeds = int | Sequence[int | None] | None

# Those of a battle are below this. Gymnasium's own seeds have 128 bits.
SPAN = 2**64


def _whole(name: str, value: object, below: float = float("inf")) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{name} takes a whole number, not {type(value).__name__}")
    if not 0 <= value < below:
        most = f"to {SPAN - 1:,}" if below == SPAN else "up"
        raise Error(f"{name} takes a whole number from 0 {most}, not {value}")
    return int(value)


def _draw(generator: np.random.Generator) -> int:
    return int(generator.integers(SPAN, dtype=np.uint64))


class Seeded:
    """A seed that a battle can have gives its battles in order. With any other, or with none, each
    reset draws a seed from `np_random`."""

    _np_random: np.random.Generator | None = None
    # Gymnasium makes it -1 when `np_random` is set. After a list it is a tuple, as in its vectors.
    _np_random_seed: Any = None
    _drawn_from: np.random.Generator | None = None

    np_random: Any = Env.np_random

    @property
    def np_random_seed(self) -> Any:
        """The seed of `np_random`, which is drawn if there is none yet."""
        if self._np_random_seed is None:
            self._np_random, self._np_random_seed = seeding.np_random()
        return self._np_random_seed

    def _next_start(self, now: Start | None, seed: object, battle: object) -> Start:
        """What `reset` starts in place of the battle that there is now."""
        number = None if battle is None else _whole("battle", battle, SPAN)
        if seed is not None:
            seed = _whole("seed", seed)
            self._np_random, self._np_random_seed = seeding.np_random(seed)
            if seed < SPAN:
                return seed, number or 0
        elif now and self._keeps_seed(battle):
            return now[0], (now[1] + 1) % SPAN if number is None else number
        self._drawn_from = self.np_random
        return _draw(self.np_random), number or 0

    def _keeps_seed(self, battle: object) -> bool:
        seed = self.np_random_seed
        if isinstance(seed, tuple) or 0 <= seed < SPAN:
            return True
        # A battle is picked among those of the seed that was last drawn.
        return battle is not None and self._drawn_from is self.np_random


class SeededRow(Seeded):
    """The same for several places, which share a seed or have one each."""

    # What each place adds to a battle's number, so that those with one seed play different battles.
    _offsets: Sequence[int] = ()

    def _next_starts(
        self, now: list[Start], seed: Seeds, battle: object, chosen: list[bool], is_partial: bool
    ) -> list[Start | None]:
        """What `reset` starts in each chosen place."""
        size = len(chosen)
        seeds = _listed(seed, size)
        number = None if battle is None else _whole("battle", battle, SPAN)
        fresh: Sequence[int | None]
        keeps_seeds = bool(now) and self._keeps_seed(battle)
        if isinstance(seeds, list):
            fresh = [None if it is None and keeps_seeds else self._own_seed(it) for it in seeds]
        elif seeds is None and keeps_seeds:
            fresh = [None] * size
        else:
            fresh = [self._next_start(None, seeds, None)[0]] * size
        # After a reset of the whole row, all go on from beyond every battle that it has played.
        beyond = max((it + 1 for _, it in now), default=0)
        offsets = list(self._offsets or range(size))

        def start(place: int) -> Start:
            if (new := fresh[place]) is not None:
                offsets[place] = 0 if isinstance(seeds, list) else place
                return new, ((number or 0) + offsets[place]) % SPAN
            if number is None and (is_partial or isinstance(seeds, list)):
                return now[place][0], (now[place][1] + size) % SPAN
            return now[place][0], ((beyond if number is None else number) + offsets[place]) % SPAN

        starts = [start(place) if is_chosen else None for place, is_chosen in enumerate(chosen)]
        self._offsets = offsets
        if isinstance(seeds, list):
            self._np_random_seed = tuple((it or now[place])[0] for place, it in enumerate(starts))
            self._np_random = np.random.default_rng(self._np_random_seed)
        return starts

    def _own_seed(self, seed: int | None) -> int:
        if seed is None:
            return _draw(self.np_random)
        return seed if seed < SPAN else _draw(np.random.default_rng(seed))


def _listed(seed: object, size: int) -> int | list[int | None] | None:
    if isinstance(seed, np.ndarray):
        seed = seed.tolist()
    if not isinstance(seed, list | tuple | range):
        return None if seed is None else _whole("seed", seed)
    if len(seed) != size:
        raise Error(f"seed takes one seed or {size} in a list, not {len(seed)}")
    seeds = [None if it is None else _whole("seed", it) for it in seed]
    return None if seeds.count(None) == size else seeds
