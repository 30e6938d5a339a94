"""Gymnasium environments, in which a learner takes one side against a policy."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _environments as shared
from ._environments import Info, Observation
from ._illegal import warn_of_forfeit
from ._native import Battle, Environment, Error

if TYPE_CHECKING:
    from ._native import _Policy

__all__ = ["MokeponEnv", "MokeponVectorEnv"]

Flags = NDArray[np.bool_]


class _Row(shared.Independent):
    """Battles against an opponent, and which of a seed's come next."""

    def _open(self, size: int, keywords: dict[str, Any]) -> None:
        self.game = shared.load(keywords)
        self._battles = Environment(self.game, size, keywords)
        self.feature_names = self._battles.feature_names
        self.action_names = self._battles.action_names
        self._seeds: int | Sequence[int] | None = None

    def _start(self, seeds: int | Sequence[int] | None, options: Info | None) -> None:
        options = shared.checked_options(options)
        if unknown := options.keys() - {"battle"}:
            raise Error(f"there is no option {unknown.pop()!r}; choose from 'battle'")
        first = 0
        if isinstance(seeds, range | np.ndarray):
            seeds = np.asarray(seeds).tolist()
        if seeds is None and self._seeds is not None:
            seeds, first = self._seeds, self._battles.next_number
        elif seeds is None:
            seeds = secrets.randbits(64)
        self._battles.reset(seeds, options.get("battle", first))
        self._seeds = seeds

    def _require_start(self) -> None:
        if self._seeds is None:
            raise ResetNeeded("no battle is going on; call reset")


class MokeponEnv(_Row, Env[Observation, np.int64]):
    """One battle at a time. It takes the keywords of `Game` and of a set-up, and also `opponent`,
    `side` and `on_illegal`."""

    metadata = {"render_modes": shared.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **keywords: Any) -> None:
        self._open(1, keywords)
        self.render_mode = shared.checked_render_mode(render_mode)
        self.observation_space = shared.observation_space(self._battles.feature_highs)
        self.action_space = spaces.Discrete(len(self.action_names))
        self._goes_on = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts battle 0 of a seed, or with no seed the next. `options={"battle": k}` picks one."""
        if not isinstance(seed, int | np.integer | None):
            raise TypeError(f"seed takes a whole number, not {type(seed).__name__}")
        self._start(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        observations, masks, numbers = self._battles.observe()
        self._goes_on, self._number = True, int(numbers[0])
        return observations[0], {"action_mask": masks[0].view(np.int8), "battle": self._number}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self._goes_on:
            raise ResetNeeded("no battle is going on; call reset")
        observation, mask, (reward, terminated, truncated), forfeit = self._battles.step_one(action)
        info = {"action_mask": mask.view(np.int8), "battle": self._number}
        self._goes_on = not (terminated or truncated)
        if forfeit:
            info["illegal_action"] = forfeit
            warn_of_forfeit()
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> Flags:
        """Whether each action is legal now."""
        self._require_start()
        mask: Flags = self._battles.observe()[1][0]
        return mask

    def suggest(self, policy: "_Policy") -> int:
        """The action that a policy would take now."""
        self._require_start()
        return int(self._battles.suggest(policy)[0])

    def battle(self) -> Battle:
        """A copy of the battle, with its log and its record."""
        self._require_start()
        return self._battles.battle(0)

    def render(self) -> Any:
        return self.battle().log if self.render_mode else None


class MokeponVectorEnv(_Row, VectorEnv[Observation, Any, NDArray[Any]]):
    """`num_envs` battles, which one call steps. The keywords are those of `MokeponEnv`."""

    metadata = {**MokeponEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **keywords: Any) -> None:
        self._open(num_envs, keywords)
        self.num_envs = int(num_envs)
        self.render_mode = shared.checked_render_mode(render_mode)
        self.single_observation_space = shared.observation_space(self._battles.feature_highs)
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts battles 0 to `num_envs` - 1 of a seed, or with no seed the next ones."""
        self._start(seed, options)
        super().reset(seed=int(seed) if isinstance(seed, int | np.integer) else None)
        observations, masks, numbers = self._battles.observe()
        return observations, self._info(masks, numbers)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        self._require_start()
        (observations, masks, numbers), payoffs, forfeits = self._battles.step(actions)
        info = self._info(masks, numbers)
        for index, why in forfeits:
            self._add_info(info, {"illegal_action": why}, index)
        if forfeits:
            warn_of_forfeit()
        return observations, *payoffs, info

    def action_masks(self) -> Flags:
        """Whether each action is legal now, with a row for each battle."""
        self._require_start()
        return self._battles.observe()[1]

    def suggest(self, policy: "_Policy") -> NDArray[np.int64]:
        """The action that a policy would take in each battle."""
        self._require_start()
        return self._battles.suggest(policy)

    def battle(self, index: int) -> Battle:
        """A copy of one battle. One that has ended is there until the next step."""
        self._require_start()
        return self._battles.battle(index)

    def render(self) -> Any:
        logs = (self.battle(index).log for index in range(self.num_envs))
        return tuple(logs) if self.render_mode else None

    def _info(self, masks: Flags, numbers: NDArray[np.uint64]) -> Info:
        everywhere = np.ones(self.num_envs, dtype=np.bool_)
        return {
            "action_mask": masks.view(np.int8),
            "_action_mask": everywhere,
            "battle": numbers,
            "_battle": everywhere.copy(),
        }
