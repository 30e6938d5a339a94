"""A bot that plays Mokepon over the JSON Lines protocol of docs/protocol.md.

Its arguments are the command to play through:

    python3 examples/bot.py mokepon play --battles 100 --seed 1
    python3 examples/bot.py mokepon adventure --player Galecrest
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections import Counter, deque
from typing import Any

Json = dict[str, Any]

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def expected_damage(skill: Json) -> float:
    return float(skill["damage"] * skill["hit_chance"])


def replacement(team: Json) -> str:
    """The switch to the member on the bench that would hit the foe hardest."""
    standing = [member for member in team["bench"] if member["stats"]["hp"] > 0]
    best = max(standing, key=lambda m: max(map(expected_damage, m["skills"]), default=0))
    return f"switch {best['place']}"


def battle_action(message: Json) -> str:
    """The skill with the most expected damage, or else the one that saves energy."""
    battle, side = message["battle"], message["side"]
    if battle["replacing"]:
        return replacement(battle["teams"][side])
    fighter = battle["fighters"][side]
    usable = [skill for skill in fighter["skills"] if skill["name"] in message["legal"]]
    if not usable:
        return "pass"
    best = max(usable, key=lambda s: (expected_damage(s), -s["cost"]))
    return str(best["name"])


def step_to_exit(world: Json, position: Json) -> str:
    """The first step of a shortest way to the exit."""
    ground = {
        (x, y)
        for y, row in enumerate(world["rows"])
        for x, letter in enumerate(row)
        if letter in world["terrains"]
    }
    queue = deque([(world["exit"]["x"], world["exit"]["y"])])
    while queue:
        x, y = queue.popleft()
        for name, (dx, dy) in STEPS.items():
            before = (x - dx, y - dy)
            if before == (position["x"], position["y"]):
                return name
            if before in ground:
                ground.remove(before)
                queue.append(before)
    return "quit"


def choose(message: Json, world: Json) -> str:
    """The answer to a `choose` message."""
    if message["battle"]:
        return battle_action(message)
    if message["adventure"]["facing"]:
        return "fight"
    return step_to_exit(world, message["adventure"]["position"])


def main(command: list[str]) -> int:
    """Plays until the command ends, and prints how the games went."""
    results: Counter[str] = Counter()
    world: Json = {}
    with subprocess.Popen(
        [*command, "--format", "json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as game:
        assert game.stdin is not None and game.stdout is not None
        for line in game.stdout:
            message = json.loads(line)
            if message["type"] == "start":
                world = message["map"]
            elif message["type"] == "choose":
                reply = {"action": choose(message, world)}
                print(json.dumps(reply), file=game.stdin, flush=True)
            elif message["type"] == "error":
                raise RuntimeError(message["message"])
            elif message["type"] == "end":
                results[message["result"]] += 1
    for result, count in sorted(results.items()):
        print(f"{result}: {count}")
    return game.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["mokepon", "play"]))
