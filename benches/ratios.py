#!/usr/bin/env python3
"""Measures the release build, each figure against its reference in the same run.

    cargo build --release && benches/ratios.py [DATA]

Needs a C compiler and GNU time. DATA must suit yardstick.c; the default is the bundled game.
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOKEPON = os.environ.get("MOKEPON", ROOT / "target/release/mokepon")

# The exit codes for yes and for no.
ANSWERS = (0, 1)
MISWORDING = "message.enemyUsed=Enemy's {user} uses {skill}!"

Command = list[object]


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float


def output(command: Command) -> str:
    words = [str(word) for word in command]
    run = subprocess.run(words, check=False, capture_output=True, text=True)
    if run.returncode not in ANSWERS:
        sys.exit(f"failed: {command}\n{run.stderr}")
    return run.stdout


def cost(command: Command) -> Cost:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    child = subprocess.Popen([str(word) for word in command], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in ANSWERS:
        sys.exit(f"failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start)


def megabytes(command: Command) -> float:
    """Peak memory. A direct child's figure would include this interpreter's own."""
    with tempfile.NamedTemporaryFile("r") as report:
        output(["time", "-f", "%M", "-o", report.name, *command])
        return int(report.read()) / 1024


def compare(one: Command, other: Command, rounds: int = 5) -> tuple[Cost, Cost]:
    """The median cost of `one`, and its median ratio to `other`, run alternately."""
    pairs = [(cost(one), cost(other)) for _ in range(rounds)]
    median = statistics.median
    return (
        Cost(median(a.cpu for a, _ in pairs), median(a.wall for a, _ in pairs)),
        Cost(median(a.cpu / b.cpu for a, b in pairs), median(a.wall / b.wall for a, b in pairs)),
    )


def batch(data: Path, battles: int, *flags: object) -> Command:
    return [MOKEPON, "simulate", "--data", data, "--seed", 42, "--battles", battles, *flags]


def engines(data: Path, scratch: Path) -> None:
    yardstick = scratch / "yardstick"
    output(["cc", "-O3", "-march=native", ROOT / "benches/yardstick.c", "-o", yardstick])
    for engine, mode, battles in ("general", "scalar", 2_000_000), ("auto", "lanes", 20_000_000):
        one_thread = batch(data, battles, "--engine", engine, "--threads", 1)
        ours, ratio = compare(one_thread, [yardstick, mode, data, 42, battles])
        _, threads = compare(one_thread, batch(data, battles, "--engine", engine, "--threads", 2))
        print(
            f"--engine {engine}: {battles / ours.cpu / 1e6:.1f} million battles a second,"
            f" {ratio.cpu:.2f} x the {mode} yardstick's CPU time;"
            f" two threads give {threads.wall:.2f} x the throughput"
        )


def tutorial_patch(scratch: Path) -> None:
    blocks = re.findall(
        r"```properties\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL
    )
    (patch := scratch / "frost.patch").write_text(blocks[0])
    plain = batch(ROOT / "data/mokepon.game", 10_000_000, "--threads", 1)
    _, ratio = compare([*plain, "--patch", patch], plain)
    print(f"the tutorial's patch: {ratio.cpu:.2f} x the CPU time of the game without it")


def strong() -> None:
    command: Command = [MOKEPON, "balance", "--seed", 42, "--policy"]
    ours, ratio = compare([*command, "strong"], [*command, "greedy"], rounds=1)
    print(f"balance --policy strong: {ours.cpu:.0f} s, {ratio.cpu:.1f} x greedy's CPU time")


def tune(data: Path) -> None:
    command: Command = [MOKEPON, "tune", "--data", data, "--seed", 42, "--threads", 1]
    command += ["--policy", "random"]
    seconds = cost([*command, "--vary", "mokepon.*.hp"]).cpu
    print(f"tune, every hp, random play, one thread: {seconds:.0f} s")


def start_up() -> None:
    command: Command = [MOKEPON, "simulate", "--seed", 42]
    wall = statistics.median(cost(command).wall for _ in range(50))
    print(f"simulate --seed 42: {wall * 1000:.1f} ms, {megabytes(command):.1f} MB")


def balance(data: Path) -> None:
    game = json.loads(output([MOKEPON, "list", "--data", data, "--format", "json"]))
    battles = len(game["creatures"]) ** 2 * len(game["terrains"]) * 10_000
    command: Command = [MOKEPON, "balance", "--data", data, "--seed", 42, "--threads", 1]
    command += ["--policy", "random", "--battles", 10_000]
    _, ratio = compare(command, batch(data, battles, "--threads", 1), rounds=3)
    print(
        f"balance, {battles:,} battles: {ratio.cpu:.2f} x simulate's CPU time,"
        f" {megabytes(command):.0f} MB"
    )


def growth(what: str, small: Command, large: Command, size: int) -> None:
    ours, ratio = compare(large, small, rounds=3)
    print(
        f"{size:,} {what}: {size / ours.cpu:,.0f} a second; {ratio.cpu:.1f} x the CPU time and"
        f" {megabytes(large) / megabytes(small):.2f} x the memory of a tenth as many"
    )


def logs(data: Path, battles: int, *keys: str) -> str:
    flags = [word for key in keys for word in ("--set", key)]
    one: Command = [MOKEPON, "simulate", "--data", data, *flags, "--seed", 42, "--battle"]
    return "".join(output([*one, number]) for number in range(battles))


def replay(data: Path, scratch: Path) -> None:
    def command(name: str, text: str) -> Command:
        (path := scratch / f"{name}.log").write_text(text)
        return [MOKEPON, "replay", "--data", data, "--format", "json", path]

    thousand = logs(data, 1000)
    lawful = command("lawful", thousand * 10)
    growth("logs replayed", lawful, command("many", thousand * 100), 100_000)
    for name, key in ("mismatching", "battle.damageScale=60"), ("misworded", MISWORDING):
        ours, ratio = compare(command(name, logs(data, 1000, key) * 10), lawful, rounds=3)
        print(
            f"{name} logs: {10_000 / ours.cpu:,.0f} a second; {ratio.cpu:.1f} x lawful ones' time"
        )


def diagnose(data: Path, scratch: Path) -> None:
    def command(battles: int) -> Command:
        faults = "skill.bite.does=damage 50%", "effect.bleeding.stacking=refresh", MISWORDING
        (path := scratch / f"{battles}.log").write_text(logs(data, battles, *faults))
        return [MOKEPON, "diagnose", "--data", data, path]

    small, ratio = compare(command(200), command(2000), rounds=3)
    print(f"diagnose: 200 logs in {small.cpu:.1f} s; 2,000 take {1 / ratio.cpu:.1f} x as long")


def loading(scratch: Path) -> None:
    lines = (ROOT / "data/mokepon.game").read_text().splitlines(keepends=True)
    first = "".join(line for line in lines if line.startswith("mokepon.0."))

    def command(creatures: int) -> Command:
        copies = (
            first.replace(".0.", f".{n}.").replace("name=", f"name={n} ") for n in range(creatures)
        )
        (path := scratch / f"{creatures}.game").write_text("".join(copies))
        return [MOKEPON, "check", path]

    growth("creatures loaded", command(1_000), command(10_000), 10_000)


def main() -> None:
    data = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "data/mokepon.game"
    with tempfile.TemporaryDirectory() as scratch:
        engines(data, Path(scratch))
        tutorial_patch(Path(scratch))
        start_up()
        balance(data)
        strong()
        tune(data)
        replay(data, Path(scratch))
        diagnose(data, Path(scratch))
        loading(Path(scratch))


if __name__ == "__main__":
    main()
