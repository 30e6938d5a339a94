#!/usr/bin/env python3
"""Measures how well each policy plays, and what it costs.

    cargo build --release && benches/policies.py [GAMES]

Regret is measured on small games that are drawn from a fixed seed, 24 of them by default.
"""

import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

from ratios import MOKEPON, Command, cost, output

POLICIES = "random", "greedy", "search", "best", "strong"

# Each skill's cost, whether it is aimed, and its steps. Most pay off later, or only at times.
SKILLS = {
    "Poke": (1, True, "damage 100%"),
    "Haymaker": (4, True, "damage 300%"),
    "Charge": (1, True, "damage 200% | hurt 30 on self"),
    "Needle": (1, False, "hurt 10"),
    "Leech": (2, True, "damage 100% | heal dealt"),
    "Bandage": (3, False, "heal 50"),
    "Brace": (1, False, "block 40"),
    "Tire": (1, True, "lower energy 3"),
    "Brood": (1, False, "apply fierce"),
    "Taunt": (1, True, "apply open"),
    "Lull": (3, True, "apply dozing"),
    "Taint": (2, True, "apply sick"),
    "Sprout": (1, False, "apply mending"),
    "Bristle": (1, False, "apply spiny"),
}
EFFECTS = {
    "fierce": "kind=buff turns=4 damageDealt=200%",
    "open": "turns=3 damageTaken=200%",
    "dozing": "turns=2 countdown=after-acting prevents=acting",
    "sick": "turns=4 onTurnEnd=hurt_10",
    "mending": "kind=buff turns=3 onTurnEnd=heal_10",
    "spiny": "kind=buff turns=3 onAttacked=hurt_20",
}


def small_game(dice: random.Random) -> str:
    lines = ["battle.terrains=ring"]
    for name, (price, aimed, steps) in SKILLS.items():
        fields = f"name={name}", f"cost={price}", f"aimed={aimed}", f"does={steps}"
        lines += [f"skill.{name}.{field}" for field in fields]
    for name, rules in EFFECTS.items():
        words = f"name={name} stacking=refresh {rules}".split()
        lines += [f"effect.{name}.{word.replace('_', ' ')}" for word in words]
    for number, name in enumerate("AB"):
        creature = {
            "name": name,
            "hp": dice.randrange(80, 160, 10),
            "energy": dice.randint(4, 6),
            "strength": dice.choice([20, 30]),
            "accuracy": 60,
            "defence": 50,
            "dodge": dice.choice([20, 30, 40]),
            "skills": "|".join(["Poke", *dice.sample(list(SKILLS)[1:], 2), "Wait"]),
        }
        lines += [f"mokepon.{number}.{key}={value}" for key, value in creature.items()]
    return "\n".join(lines)


def against_perfect(game: Path, policy: str) -> float:
    command: Command = [MOKEPON, "odds", "--data", game, "--player", "A", "--enemy", "B"]
    command += ["--policy", policy, "--enemy-policy", "perfect", "--seed", 1, "--battles", 4000]
    return float(json.loads(output([*command, "--format", "json"]))["win"])


def regrets(games: int) -> None:
    dice = random.Random(1)
    found: dict[str, list[float]] = {policy: [] for policy in POLICIES}
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(games):
            (game := Path(scratch) / "small.game").write_text(small_game(dice))
            value = against_perfect(game, "perfect")
            for policy, points in found.items():
                points.append(100 * (value - against_perfect(game, policy)))
    for policy, points in found.items():
        print(f"{policy}: regret {statistics.mean(points):.1f}, at worst {max(points):.1f}")


def simulate(pack: str, player: str, enemy: str, battles: int) -> Command:
    command: Command = [MOKEPON, "simulate", "--data", pack, "--seed", 1, "--battles", battles]
    return [*command, "--policy", player, "--enemy-policy", enemy, "--format", "json"]


def against_greedy(pack: str, policy: str, battles: int) -> float:
    first = json.loads(output(simulate(pack, policy, "greedy", battles)))
    second = json.loads(output(simulate(pack, "greedy", policy, battles)))
    return float(50 * (first["wins"] + second["losses"]) / battles)


def costs() -> None:
    """Two runs of different lengths tell the cost of starting from that of a choice."""
    for policy, battles in ("greedy", 1_000_000), ("search", 200), ("strong", 500_000):
        short, long = (simulate("classic", policy, policy, n) for n in (2, battles))
        start, choices = cost(short).cpu, 2 * json.loads(output(long))["turns"]
        each = 1e6 * (cost(long).cpu - start) / choices
        print(f"{policy}: {start:.1f} s to start, and {each:.1f} microseconds a choice")


def main() -> None:
    regrets(int(sys.argv[1]) if len(sys.argv) > 1 else 24)
    costs()
    for pack, battles in ("classic", 4000), ("powers", 4000), ("gear", 4000), ("league", 800):
        search, strong = (against_greedy(pack, policy, battles) for policy in ("search", "strong"))
        print(f"{pack}, against greedy: search wins {search:.1f}%, and strong {strong:.1f}%")


if __name__ == "__main__":
    main()
