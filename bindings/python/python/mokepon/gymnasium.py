"""Gymnasium environments, in which a learner takes one side against a policy."""

from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _environments as shared
from ._environments import SETUP, Info, Observation
from ._illegal import warn_of_forfeit
from ._native import Battle, Environment, Error
from ._rendering import METADATA, Rendered
from ._seeding import Seeded, SeededRow, Seeds

if TYPE_CHECKING:
    from ._native import _Policy

__all__ = ["MokeponEnv", "MokeponVectorEnv"]

Flags = NDArray[np.bool_]


class _Row(Rendered, shared.Independent):
    """Battles against an opponent."""

    def _open(self, size: int, render_mode: str | None, keywords: dict[str, Any]) -> Battle:
        """It gives a sample of its battles, which all have the same features and actions."""
        self._set_render_mode(render_mode)
        self.game = shared.load(keywords)
        self._battles = Environment(self.game, size, keywords)
        setup = {name: it for name, it in keywords.items() if name in SETUP}
        sample = self.game.battle(side="both", **setup)
        self.feature_names = sample.feature_names
        self.action_names = sample.action_names
        self._has_started = False
        return sample

    def _require_start(self) -> None:
        if not self._has_started:
            raise ResetNeeded("no battle is going on; call reset")


def _checked_options(options: Info | None, *known: str) -> Info:
    options = shared.checked_options(options)
    if unknown := options.keys() - known:
        choices = ", ".join(map(repr, known))
        raise Error(f"there is no option {unknown.pop()!r}; choose from {choices}")
    return options


class MokeponEnv(_Row, Seeded, Env[Observation, np.int64]):
    """One battle at a time. It takes the keywords of `Game` and of a set-up, and also `opponent`,
    `side`, `on_illegal` and `max_episode_steps`."""

    metadata = METADATA.copy()

    def __init__(self, render_mode: str | None = None, **keywords: Any) -> None:
        sample = self._open(1, render_mode, keywords)
        self.observation_space = shared.observation_space(sample)
        self.action_space = spaces.Discrete(len(self.action_names))
        self._goes_on = False

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Starts battle 0 of a seed, or with no seed the next. `options={"battle": k}` picks one."""
        battle = _checked_options(options, "battle").get("battle")
        start = self._next_start(next(iter(self._battles.starts), None), seed, battle)
        self._battles.reset([start])
        self._has_started, self._goes_on, self._number = True, True, start[1]
        if self.render_mode == "human":
            self._print(self.battle(), is_new=True)
        observations, masks, _ = self._battles.observe()
        return observations[0], {"action_mask": masks[0].view(np.int8), "battle": self._number}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self._goes_on:
            raise ResetNeeded("no battle is going on; call reset")
        observation, mask, (reward, terminated, truncated), forfeit = self._battles.step_one(action)
        info = {"action_mask": mask.view(np.int8), "battle": self._number}
        self._goes_on = not (terminated or truncated)
        if self.render_mode == "human":
            self._print(self.battle(), is_new=False)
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
        return self._frame(self.battle()) if self._has_frames() else None


class MokeponVectorEnv(_Row, SeededRow, VectorEnv[Observation, Any, NDArray[Any]]):
    """`num_envs` battles, which one call steps. The keywords are those of `MokeponEnv`."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **keywords: Any) -> None:
        sample = self._open(num_envs, render_mode, keywords)
        self.num_envs = int(num_envs)
        self.single_observation_space = shared.observation_space(sample)
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts battles 0 to `num_envs` - 1 of a seed, or with no seed the next ones. A list has a
        seed or None for each. `options={"reset_mask": flags}` leaves the others as they are."""
        options = _checked_options(options, "battle", "reset_mask")
        is_partial = "reset_mask" in options
        chosen = np.ones(self.num_envs, dtype=np.bool_)
        if is_partial:
            chosen = self._checked_mask(options["reset_mask"])
        now, battle = self._battles.starts, options.get("battle")
        if not (now or chosen.all()):
            raise ResetNeeded("no battle is going on; call reset with no reset_mask")
        self._battles.reset(self._next_starts(now, seed, battle, chosen.tolist(), is_partial))
        self._has_started = True
        if self.render_mode == "human":
            for place in np.flatnonzero(chosen).tolist():
                self._print(self.battle(place), is_new=True, place=place)
        observations, masks, numbers = self._battles.observe()
        return observations, self._info(masks, numbers, chosen)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        self._require_start()
        watched = self._battles.starts if self.render_mode == "human" else []
        (observations, masks, numbers), payoffs, forfeits = self._battles.step(actions)
        for place, (_, number) in enumerate(watched):
            self._print(self.battle(place), is_new=numbers[place] != number, place=place)
        info = self._info(masks, numbers, np.ones(self.num_envs, dtype=np.bool_))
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
        frames = (self._frame(self.battle(index)) for index in range(self.num_envs))
        return tuple(frames) if self._has_frames() else None

    def _checked_mask(self, mask: object) -> Flags:
        if not (isinstance(mask, np.ndarray) and mask.dtype == np.bool_):
            found = mask.dtype if isinstance(mask, np.ndarray) else type(mask).__name__
            raise TypeError(f"reset_mask takes a numpy array of bool, not {found}")
        if mask.shape != (self.num_envs,):
            raise Error(f"reset_mask takes an array of shape ({self.num_envs},), not {mask.shape}")
        if not mask.any():
            raise Error("reset_mask needs at least one True")
        return mask.copy()

    def _info(self, masks: Flags, numbers: NDArray[np.uint64], present: Flags) -> Info:
        return {
            "action_mask": masks.view(np.int8),
            "_action_mask": present,
            "battle": numbers,
            "_battle": present.copy(),
        }
