"""An exact, seedable engine for a turn-based creature battle game. Start at `Game`."""

from importlib.metadata import version
from importlib.util import find_spec

from ._illegal import IllegalActionWarning
from ._native import (
    Adventure,
    Battle,
    DataError,
    DataWarning,
    Error,
    Game,
    IllegalAction,
    LogError,
)

__all__ = [
    "Adventure",
    "Battle",
    "DataError",
    "DataWarning",
    "Error",
    "Game",
    "IllegalAction",
    "IllegalActionWarning",
    "LogError",
]
__version__ = version("mokepon")

if find_spec("gymnasium"):
    from gymnasium.envs.registration import register as _register

    # With no wrappers, since those would hide `action_masks` and `feature_names`.
    _register(
        "Mokepon-v0",
        entry_point="mokepon.gymnasium:MokeponEnv",
        vector_entry_point="mokepon.gymnasium:MokeponVectorEnv",
        order_enforce=False,
        disable_env_checker=True,
    )
