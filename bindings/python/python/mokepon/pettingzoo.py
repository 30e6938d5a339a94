"""PettingZoo environments, in which agents take both sides."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from . import _environments as shared
from ._environments import LAYERS, SETUP, Info, Observation
from ._illegal import warn_of_forfeit
from ._native import Battle, Error, payoff, submit
from ._rendering import METADATA, Rendered
from ._seeding import Seeded

__all__ = ["MokeponAECEnv", "MokeponParallelEnv", "env", "parallel_env"]

SIDES = {"player_0": "player", "enemy_0": "enemy"}
AGENTS = {side: agent for agent, side in SIDES.items()}

Choices = Mapping[str, SupportsIndex]
Payoffs = tuple[dict[str, float], dict[str, bool], dict[str, bool]]


def _side(agent: str) -> str:
    if agent not in SIDES:
        raise Error(f"there is no agent {agent!r}; choose from {', '.join(SIDES)}")
    return SIDES[agent]


class _TwoSides(Rendered, Seeded, shared.Independent):
    """A battle whose sides are agents."""

    metadata = METADATA | {"name": "mokepon_v0", "is_parallelizable": False}

    def __init__(
        self, *, render_mode: str | None = None, on_illegal: str = "forfeit", **keywords: Any
    ) -> None:
        if on_illegal not in ("forfeit", "raise"):
            raise Error(f"on_illegal takes 'forfeit' or 'raise', not {on_illegal!r}")
        self._set_render_mode(render_mode)
        self.game = shared.load(keywords)
        if unknown := keywords.keys() - SETUP:
            known = ", ".join(["data", *LAYERS, *SETUP, "on_illegal", "render_mode"])
            raise TypeError(f"there is no keyword `{unknown.pop()}`; choose from {known}")
        self._setup, self._forfeits = keywords, on_illegal == "forfeit"
        self._current: Battle | None = None
        self._was_given_seed = False
        sample = self.game.battle(side="both", **keywords)
        self.feature_names = sample.feature_names
        self.action_names = sample.action_names
        self.possible_agents = list(SIDES)
        self.agents: list[str] = []
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: shared.observation_space(sample) for agent in SIDES
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(self.action_names)) for agent in SIDES
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[AGENTS[_side(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[AGENTS[_side(agent)]]

    def observe(self, agent: str) -> Observation:
        return self._battle.observe(_side(agent))

    def action_masks(self, agent: str | None = None) -> NDArray[np.bool_]:
        """Whether each action is legal for an agent. By default that is the one to act."""
        return self._battle.action_masks(None if agent is None else _side(agent))

    def battle(self) -> Battle:
        """A copy of the battle, with its log and its record."""
        return self._battle.clone()

    def render(self) -> Any:
        return self._frame(self._battle) if self._has_frames() else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def __getstate__(self) -> dict[str, Any]:
        # SuperSuit makes its vectors of copies, and those of PettingZoo's own get fresh dice.
        if self._was_given_seed or self._np_random_seed == -1:
            return vars(self)
        return vars(self) | {"_np_random": None, "_np_random_seed": None}

    @property
    def _battle(self) -> Battle:
        if self._current is None:
            raise ResetNeeded("no battle is going on; call reset")
        return self._current

    def _start(self, seed: int | None, options: Info | None) -> dict[str, Info]:
        # PettingZoo's own tests pass options that mean nothing, so those cannot be refused.
        battle = shared.checked_options(options).get("battle")
        now = (self._current.seed, self._current.number) if self._current else None
        dice, number = self._next_start(now, seed, battle)
        self._was_given_seed |= seed is not None
        self._current = self.game.battle(side="both", seed=dice, battle=number, **self._setup)
        if self.render_mode == "human":
            self._print(self._battle, is_new=True)
        self.agents = list(SIDES)
        return self._infos()

    def _play(self, choices: Choices) -> tuple[Payoffs, dict[str, Info], bool]:
        both = choices.get(AGENTS["player"]), choices.get(AGENTS["enemy"])
        taken, forfeit = submit(self._battle, both, self._forfeits)
        if self.render_mode == "human":
            self._print(self._battle, is_new=False)
        infos = self._infos()
        for agent, is_taken in zip(SIDES, taken, strict=True):
            infos[agent]["acted"] = is_taken
        if forfeit:
            infos[AGENTS[forfeit[0]]]["illegal_action"] = forfeit[1]
        payoffs: Payoffs = {}, {}, {}
        for agent, side in SIDES.items():
            payoffs[0][agent], payoffs[1][agent], payoffs[2][agent] = payoff(self._battle, side)
        return payoffs, infos, forfeit is not None

    def _infos(self) -> dict[str, Info]:
        number = self._battle.number
        masks = {agent: self.action_masks(agent).view(np.int8) for agent in SIDES}
        return {agent: {"action_mask": mask, "battle": number} for agent, mask in masks.items()}

    def _require_agents(self) -> None:
        if not self.agents:
            raise ResetNeeded("no battle is going on; call reset")


class MokeponAECEnv(_TwoSides, AECEnv[str, Observation, SupportsIndex | None]):
    """The sides act one at a time. It takes the keywords of `Game` and of a set-up, and
    `on_illegal`."""

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """Starts battle 0 of a seed, or with no seed the next. `options={"battle": k}` picks one."""
        self.infos = self._start(seed, options)
        self.rewards = dict.fromkeys(SIDES, 0.0)
        self._cumulative_rewards = dict.fromkeys(SIDES, 0.0)
        self.terminations = dict.fromkeys(SIDES, False)
        self.truncations = dict.fromkeys(SIDES, False)
        self.agent_selection = AGENTS[self._battle.to_act or "player"]

    def step(self, action: SupportsIndex | None) -> None:
        self._require_agents()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("step takes an action's number, not None, while the battle goes on")
        payoffs, self.infos, is_forfeit = self._play({agent: action})
        self.rewards, self.terminations, self.truncations = payoffs
        self._accumulate_rewards()
        self.agent_selection = AGENTS[self._battle.to_act or "player"]
        if is_forfeit:
            warn_of_forfeit()


class MokeponParallelEnv(_TwoSides, ParallelEnv[str, Observation, SupportsIndex]):
    """Both sides hand in an action at each step. One that has nothing to choose passes, or is left
    out. The keywords are those of `MokeponAECEnv`."""

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Starts battle 0 of a seed, or with no seed the next. `options={"battle": k}` picks one."""
        infos = self._start(seed, options)
        return {agent: self.observe(agent) for agent in SIDES}, infos

    def step(
        self, actions: Choices
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        self._require_agents()
        if not isinstance(actions, Mapping):
            raise TypeError(f"step takes a dict of actions by agent, not {type(actions).__name__}")
        given = {_side(agent) for agent, action in actions.items() if action is not None}
        if (due := self._battle.to_act) and due not in given:
            raise Error(f"step needs an action for {AGENTS[due]}, who is to act")
        payoffs, infos, is_forfeit = self._play(actions)
        if self._battle.to_act is None:
            self.agents = []
        if is_forfeit:
            warn_of_forfeit()
        return {agent: self.observe(agent) for agent in SIDES}, *payoffs, infos


env = MokeponAECEnv
parallel_env = MokeponParallelEnv
