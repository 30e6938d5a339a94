"""The render modes."""

from typing import Any

import numpy as np
from gymnasium import logger
from numpy.typing import NDArray

from ._native import Battle, Error

METADATA: dict[str, Any] = {"render_modes": ["human", "ansi", "rgb_array"], "render_fps": 1}

Picture = NDArray[np.uint8]
Colour = tuple[int, int, int]

PAPER, EMPTY, HP, ENERGY = (250, 250, 247), (215, 215, 210), (45, 150, 80), (50, 110, 210)
# Video encoders want sides that are multiples of 16.
HEIGHT, WIDTH, MARGIN = 160, 480, 16
BAR = WIDTH // 2 - 2 * MARGIN


class Rendered:
    """Gives a battle's log or its picture, or prints the log as it grows."""

    render_mode: str | None

    def _set_render_mode(self, mode: str | None) -> None:
        if mode is not None and mode not in METADATA["render_modes"]:
            modes = ", ".join(map(repr, METADATA["render_modes"]))
            raise Error(f"render_mode takes {modes} or None, not {mode!r}")
        self.render_mode = mode
        self._printed: dict[int, int] = {}

    def _has_frames(self) -> bool:
        if self.render_mode is None:
            logger.warn('render gives nothing with no render_mode, such as render_mode="ansi"')
        return self.render_mode is not None

    def _frame(self, battle: Battle) -> str | Picture | None:
        if self.render_mode == "rgb_array":
            return _picture(battle)
        return battle.log if self.render_mode == "ansi" else None

    def _print(self, battle: Battle, *, is_new: bool, place: int = 0) -> None:
        log = battle.log
        print(log[0 if is_new else self._printed.get(place, 0) :], end="", flush=True)
        self._printed[place] = len(log)


def _picture(battle: Battle) -> Picture:
    """Each side's hp and energy, and below them the hp of its team. The player is on the left."""
    picture = np.full((HEIGHT, WIDTH, 3), PAPER, dtype=np.uint8)
    seen = dict(zip(battle.feature_names, battle.observe("player").tolist(), strict=True))

    def bar(left: int, top: int, height: int, share: float, colour: Colour) -> None:
        area = picture[top : top + height, left : left + BAR]
        area[:] = EMPTY
        area[:, : int(np.ceil(share * BAR))] = colour

    for side, left in ("own", MARGIN), ("foe", WIDTH // 2 + MARGIN):
        most = seen[f"{side}.max_energy"]
        bar(left, MARGIN, 24, seen[f"{side}.hp_share"], HP)
        bar(left, MARGIN + 30, 12, most and seen[f"{side}.energy"] / most, ENERGY)
        member = 1
        while seen.get(f"{side}.member.{member}.max_hp"):
            bar(left, MARGIN + 48 + 12 * member, 8, seen[f"{side}.member.{member}.hp_share"], HP)
            member += 1
    return picture
