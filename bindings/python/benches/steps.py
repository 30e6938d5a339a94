"""Measures the installed package, each figure against its reference in the same run.

The root's `benches/ratios.py --only python` installs what it needs, and runs it.
A step's cost is the CPU time of the whole process, so a peer's own threads count.
"""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import envpool
import gymnasium
import mokepon
import numpy as np

COMMAND = os.environ.get("MOKEPON", Path(__file__).resolve().parents[3] / "target/release/mokepon")
ID = "mokepon:Mokepon-v0"
ROW, ROUNDS = 1024, 7

Work = Callable[[], object]


def cpu_seconds(work: Work) -> float:
    def now() -> float:
        return time.process_time() + sum(os.times()[2:4])

    start = now()
    work()
    return now() - start


def compare(ours: Work, theirs: Work) -> tuple[float, float]:
    """Our median time, and the median of theirs over ours, run alternately."""
    pairs = [(cpu_seconds(ours), cpu_seconds(theirs)) for _ in range(ROUNDS)]
    return statistics.median(a for a, _ in pairs), statistics.median(b / a for a, b in pairs)


def many(pack: str, steps: int = 1000) -> None:
    envs: Any = gymnasium.make_vec(ID, num_envs=ROW, data=pack)
    envs.reset(seed=0)
    actions = []
    for _ in range(steps):
        actions.append(envs.suggest("random"))
        envs.step(actions[-1])
    pool = envpool.make_gymnasium("CartPole-v1", num_envs=ROW, num_threads=1)
    pushes = list(np.random.default_rng(0).integers(2, size=(steps, ROW), dtype=np.int32))

    def play(envs: Any, actions: list[Any], **start: int) -> None:
        envs.reset(**start)
        for row in actions:
            envs.step(row)

    ours, ratio = compare(lambda: play(envs, actions, seed=0), lambda: play(pool, pushes))
    print(
        f"{ROW:,} environments of `{pack}`: {ROW * steps / ours / 1e6:.1f} million steps a second;"
        f" {ratio:.1f} × the speed of EnvPool's CartPole"
    )


def one(steps: int = 100_000) -> None:
    def play(env: Any, choose: Callable[[int], int]) -> None:
        env.reset(seed=0)
        for step in range(steps):
            _, _, terminated, truncated, _ = env.step(choose(step))
            if terminated or truncated:
                env.reset()

    env: Any = gymnasium.make(ID)
    actions: list[int] = []

    def note(step: int) -> int:
        actions.append(env.suggest("random"))
        return actions[step]

    play(env, note)
    pole, pushes = gymnasium.make("CartPole-v1"), np.random.default_rng(0).integers(2, size=steps)
    ours, ratio = compare(
        lambda: play(env, actions.__getitem__), lambda: play(pole, pushes.tolist().__getitem__)
    )
    print(
        f"one environment of `classic`: {steps / ours:,.0f} steps a second;"
        f" {ratio:.1f} × the speed of Gymnasium's CartPole"
    )


def tally(policy: str, battles: int) -> None:
    flags = f"simulate --seed 1 --threads 1 --battles {battles} --policy {policy}".split()
    _, ratio = compare(
        lambda: mokepon.Game().tally(seed=1, threads=1, battles=battles, policy=policy),
        lambda: subprocess.run([COMMAND, *flags], check=True, capture_output=True),
    )
    print(f"`tally` under `{policy}`: {1 / ratio:.2f} × the command's time")


if __name__ == "__main__":
    for pack in "classic", "league":
        many(pack)
    one()
    tally("random", 10_000_000)
    tally("greedy", 500_000)
