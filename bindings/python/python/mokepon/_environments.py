"""What the Gymnasium and the PettingZoo environments share."""

import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import Battle, Game, feature_bounds

LAYERS = "patch", "set", "lessons"
SETUP = "player", "enemy", "terrain", "team_size", "items", "enemy_items", "max_turns"

Observation = NDArray[np.float32]
Info = dict[str, Any]


class Independent:
    """Even a shallow copy has battles of its own."""

    def __copy__(self) -> Any:
        return copy.deepcopy(self)


def load(keywords: dict[str, Any]) -> Game:
    """Takes the keywords of `Game` out of an environment's, and makes the rest its own."""
    keywords |= {
        name: copy.copy(it) for name, it in keywords.items() if isinstance(it, list | dict)
    }
    layers = {name: keywords.pop(name) for name in LAYERS if name in keywords}
    return Game(keywords.pop("data", None), **layers)


def observation_space(sample: Battle) -> spaces.Space[Any]:
    low, high = feature_bounds(sample)
    return spaces.Box(low, high, dtype=np.float32)


def checked_options(options: Info | None) -> Info:
    if not isinstance(options, dict | None):
        raise TypeError(f"options takes a dict, not {type(options).__name__}")
    return options or {}
