from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self, Unpack

__all__ = [
    "Adventure",
    "Battle",
    "DataError",
    "DataWarning",
    "Environment",
    "Error",
    "Game",
    "IllegalAction",
    "LogError",
    "feature_bounds",
    "payoff",
    "submit",
]

_Json: TypeAlias = dict[str, Any]
_Features: TypeAlias = NDArray[np.float32]
_Flags: TypeAlias = NDArray[np.bool_]
_File: TypeAlias = str | bytes | PathLike[str]
_Names: TypeAlias = str | Sequence[str]
_Value: TypeAlias = str | float | None
_Assignments: TypeAlias = _Names | Mapping[str, _Value | Sequence[_Value]]
_Action: TypeAlias = str | SupportsIndex
_Policy: TypeAlias = str | Callable[[Battle], _Action] | Callable[[_Features, _Flags], ArrayLike]
_Seen: TypeAlias = tuple[_Features, _Flags, NDArray[np.uint64]]

class Error(ValueError): ...
class IllegalAction(Error): ...
class DataWarning(UserWarning): ...

class DataError(Error):
    diagnostics: list[_Json]

class LogError(Error):
    results: list[_Json]

@type_check_only
class _Outfit(TypedDict, total=False):
    seed: int | str | None
    items: _Assignments | None
    max_turns: int | None

@type_check_only
class _Terms(_Outfit, total=False):
    team_size: int | None
    enemy_items: _Assignments | None
    enemy_policy: _Policy | None

@type_check_only
class _Setup(_Terms, total=False):
    player: _Names | None
    enemy: _Names | None
    terrain: str | None
    policy: _Policy | None

@final
class Game:
    def __new__(
        cls,
        data: _File | Game | None = None,
        *,
        patch: _File | Sequence[_File] | None = None,
        set: _Assignments | None = None,
        lessons: _File | None = None,
    ) -> Self: ...
    def simulate(
        self,
        *,
        battle: int = 0,
        explain: bool = False,
        script: _Names | None = None,
        enemy_script: _Names | None = None,
        **setup: Unpack[_Setup],
    ) -> Battle: ...
    def tally(
        self,
        *,
        battles: int | range,
        script: _Names | None = None,
        enemy_script: _Names | None = None,
        threads: int | None = None,
        engine: Literal["auto", "general"] = "auto",
        **setup: Unpack[_Setup],
    ) -> _Json: ...
    def battle(
        self,
        *,
        battle: int = 0,
        side: Literal["player", "enemy", "both"] = "player",
        **setup: Unpack[_Setup],
    ) -> Battle: ...
    def adventure(
        self, *, player: str | None = None, enemy_policy: str = "random", **outfit: Unpack[_Outfit]
    ) -> Adventure: ...
    def replay(
        self,
        log: _File,
        *,
        explain: bool = False,
        terrain: str | None = None,
        max_states: int | None = None,
    ) -> _Verdicts: ...
    def diagnose(self, logs: _File | Sequence[_File] | Mapping[str, _File]) -> _Json: ...
    def odds(
        self,
        *,
        budget: int | None = None,
        battles: int | None = None,
        precision: float | str | None = None,
        threads: int | None = None,
        engine: Literal["auto", "general"] = "auto",
        **setup: Unpack[_Setup],
    ) -> _Json: ...
    def balance(
        self,
        *,
        player: _Names | None = None,
        policy: _Policy | Sequence[_Policy] = "strong",
        compare: _File | Sequence[_File] | None = None,
        sweep: str | None = None,
        battles: int | None = None,
        precision: float | str | None = None,
        threads: int | None = None,
        engine: Literal["auto", "general"] = "auto",
        **terms: Unpack[_Terms],
    ) -> _Json: ...
    def tune(
        self,
        *,
        vary: _Names,
        target: _Names | Mapping[str, str] | None = None,
        within: float | str = 1,
        policy: _Policy = "strong",
        battles: int | None = None,
        precision: float | str | None = None,
        threads: int | None = None,
        engine: Literal["auto", "general"] = "auto",
        **terms: Unpack[_Terms],
    ) -> _Json: ...
    def learn(
        self, *, team_size: int | None = None, seed: int | None = None, threads: int | None = None
    ) -> bytes: ...
    def check(self) -> _Json: ...
    @property
    def data(self) -> dict[str, str]: ...
    @property
    def feature_names(self) -> list[str]: ...
    @property
    def action_names(self) -> list[str]: ...
    def list(self, what: str | None = None) -> _Json: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, _memo: object) -> Self: ...

_Verdicts: TypeAlias = list[_Json]

@final
class Battle:
    @property
    def legal(self) -> list[str]: ...
    @property
    def to_act(self) -> Literal["player", "enemy"] | None: ...
    @property
    def result(self) -> Literal["win", "loss", "draw"] | None: ...
    @property
    def state(self) -> _Json: ...
    @property
    def log(self) -> str: ...
    @property
    def seed(self) -> int: ...
    @property
    def number(self) -> int: ...
    @property
    def game(self) -> Game: ...
    @property
    def feature_names(self) -> list[str]: ...
    @property
    def action_names(self) -> list[str]: ...
    def act(self, action: _Action) -> str: ...
    def choose(self, policy: _Policy) -> str: ...
    def hint(self) -> _Json: ...
    def report(self) -> _Json: ...
    def record(self) -> str: ...
    def clone(self, *, seed: int | None = None) -> Battle: ...
    def observe(self, side: str | None = None) -> _Features: ...
    def action_masks(self, side: str | None = None) -> _Flags: ...
    def __copy__(self) -> Battle: ...
    def __deepcopy__(self, _memo: object) -> Battle: ...

@final
class Adventure:
    @property
    def legal(self) -> list[str]: ...
    @property
    def state(self) -> _Json: ...
    @property
    def battle(self) -> _Json | None: ...
    @property
    def map(self) -> _Json: ...
    @property
    def result(self) -> Literal["finished", "game_over"] | None: ...
    @property
    def log(self) -> str: ...
    def act(self, action: str) -> str: ...
    def record(self) -> str: ...
    def clone(self) -> Adventure: ...

@final
class Environment:
    def __new__(cls, game: Game, size: int, given: dict[str, Any]) -> Self: ...
    @property
    def starts(self) -> list[tuple[int, int]]: ...
    def reset(self, battles: Sequence[tuple[int, int] | None]) -> None: ...
    def observe(self) -> _Seen: ...
    def step(
        self, actions: ArrayLike
    ) -> tuple[_Seen, tuple[_Features, _Flags, _Flags], list[tuple[int, str]]]: ...
    def step_one(
        self, action: SupportsIndex
    ) -> tuple[_Features, _Flags, tuple[float, bool, bool], str | None]: ...
    def suggest(self, policy: _Policy) -> NDArray[np.int64]: ...
    def battle(self, place: int) -> Battle: ...
    def __getnewargs__(self) -> tuple[Game, int, dict[str, Any]]: ...

def submit(
    battle: Battle, choices: Sequence[_Action | None], forfeits: bool
) -> tuple[list[bool], tuple[str, str] | None]: ...
def payoff(battle: Battle, side: str) -> tuple[float, bool, bool]: ...
def feature_bounds(battle: Battle) -> tuple[_Features, _Features]: ...
