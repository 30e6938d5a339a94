#!/usr/bin/env python3
"""Prints the table of docs/performance.md, each figure against its reference in the same run.

It needs a C compiler, GNU time, Node.js and Python's venv, and builds all else under target/.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
MOKEPON = TARGET / "release/mokepon"
RELEASE = "76f1e54"

# The exit codes for yes and for no.
ANSWERS = (0, 1)
MISWORDING = "message.enemyUsed=Enemy's {user} uses {skill}!"

FORMULAS = (
    "formula.damage=max(1, 2 * power * self.strength - floor(foe.defence / 2))",
    "formula.hit=self.accuracy / max(1, self.accuracy + foe.dodge)",
)

Command = list[object]
# What was measured, and its figure.
Rows = Iterator[tuple[str, str]]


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


def prepare(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, stdout=sys.stderr, cwd=ROOT)


@cache
def released() -> Path:
    """The command as that release builds it."""
    tree = TARGET / RELEASE
    if not (command := tree / "target/release/mokepon").exists():
        tree.mkdir(parents=True, exist_ok=True)
        prepare("git", "archive", "--output", tree / "source.tar", RELEASE)
        prepare("tar", "-xf", tree / "source.tar", "-C", tree)
        where = ["--manifest-path", tree / "Cargo.toml", "--target-dir", tree / "target"]
        prepare("cargo", "build", "--release", "--locked", *where)
    return command


def cost(command: Command, typed: bytes = b"") -> Cost:
    start = time.perf_counter()
    words, quiet = [str(word) for word in command], subprocess.DEVNULL
    with tempfile.TemporaryFile() as keys:
        keys.write(typed)
        keys.seek(0)
        child = subprocess.Popen(words, stdin=keys, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in ANSWERS:
        sys.exit(f"failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start)


def megabytes(command: Command) -> float:
    """Peak memory. A direct child's figure would include this interpreter's own."""
    with tempfile.NamedTemporaryFile("r") as report:
        output(["time", "-f", "%M", "-o", report.name, *command])
        return int(report.read()) / 1024


def compare(one: Command, other: Command, rounds: int = 5, typed: bytes = b"") -> tuple[Cost, Cost]:
    """The median cost of `one`, and its median ratio to `other`, run alternately."""
    pairs = [(cost(one, typed), cost(other, typed)) for _ in range(rounds)]
    median = statistics.median
    return (
        Cost(median(a.cpu for a, _ in pairs), median(a.wall for a, _ in pairs)),
        Cost(median(a.cpu / b.cpu for a, b in pairs), median(a.wall / b.wall for a, b in pairs)),
    )


def batch(data: Path, battles: int, *flags: object) -> Command:
    return [MOKEPON, "simulate", "--data", data, "--seed", 42, "--battles", battles, *flags]


def setting(*keys: str) -> Command:
    return [word for key in keys for word in ("--set", key)]


def engines(data: Path, scratch: Path) -> Rows:
    yardstick = scratch / "yardstick"
    output(["cc", "-O3", "-march=native", ROOT / "benches/yardstick.c", "-o", yardstick])
    for name, engine, mode, battles in (
        ("vector path", "auto", "lanes", 20_000_000),
        ("general engine", "general", "scalar", 2_000_000),
    ):
        one_thread = batch(data, battles, "--engine", engine, "--threads", 1)
        ours, ratio = compare(one_thread, [yardstick, mode, data, 42, battles])
        _, threads = compare(one_thread, batch(data, battles, "--engine", engine, "--threads", 2))
        speed = f"{battles / ours.cpu / 1e6:.1f} million battles a second"
        yield f"classic, {name}", f"{speed}; {ratio.cpu:.2f} × the `{mode}` yardstick's time"
        yield "the same on two threads", f"{threads.wall:.2f} × as fast"


def changed_rules(data: Path, scratch: Path) -> Rows:
    blocks = re.findall(
        r"```properties\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL
    )
    (patch := scratch / "frost.patch").write_text(blocks[0])
    plain = batch(ROOT / "data/mokepon.game", 10_000_000, "--threads", 1)
    _, ratio = compare([*plain, "--patch", patch], plain)
    yield "classic with the [tutorial's](tutorial.md) patch", f"{ratio.cpu:.2f} × classic's time"

    plain = batch(data, 10_000_000, "--threads", 1, "--format", "json")
    changed = [*plain, *setting(*FORMULAS)]
    _, ratio = compare(changed, plain)
    turns = [json.loads(output(command))["turns"] for command in (changed, plain)]
    yield (
        "classic with its own `formula.damage` and `formula.hit`",
        f"{ratio.cpu:.2f} × classic's time, for {turns[0] / turns[1]:.2f} × the turns",
    )


def against_the_release(_: Path, __: Path) -> Rows:
    for what, flags, typed in (
        (None, "simulate --data league --battles 400000", b""),
        (None, "balance --policy strong --battles 1000", b""),
        ("the first hint in `league`", "play --data league", b"hint\nquit\n"),
    ):
        words = [*flags.split(), "--seed", "42", *([] if typed else ["--threads", "1"])]
        ours, ratio = compare([MOKEPON, *words], [released(), *words], rounds=3, typed=typed)
        yield what or f"`{flags}`", f"{ours.cpu:.1f} s; {ratio.cpu:.2f} × {RELEASE}'s"


def batches(_: Path, __: Path) -> Rows:
    matchup, figures = "--player Impike --enemy Brinejaw --terrain path", []
    for what, flags in (
        ("general engine", "--battles 1000000 --engine general"),
        ("`gear`", "--battles 1000000 --data gear"),
        ("cooldowns", "--battles 500000 --set battle.clock=cooldown"),
        ("script", "--battles 500000 --player Impike --script Lance,Lance --policy random"),
        ("`search`", "--battles 100 --policy search"),
        ("`greedy` in one matchup", f"--battles 500000 --policy greedy {matchup}"),
        ("in all", "--battles 100000 --policy greedy"),
        ("in `league`", "--battles 5000 --policy greedy --data league"),
    ):
        words = ["simulate", *flags.split(), "--seed", "42", "--threads", "1"]
        ratio = compare([MOKEPON, *words], [released(), *words], rounds=7)[1]
        figures.append(f"{what} {ratio.cpu:.2f}")
    yield f"batches, against {RELEASE}'s time", "; ".join(figures)


def solving(data: Path, _: Path) -> Rows:
    matchup = ["--player", "Impike", "--enemy", "Brinejaw", "--terrain", "path"]
    for policy in "random", "best":
        words: Command = ["odds", "--data", data, *matchup, "--policy", policy]
        ours, ratio = compare([MOKEPON, *words], [released(), *words], rounds=7)
        figure = f"{ours.cpu:.1f} s; {ratio.cpu:.2f} × {RELEASE}'s"
        yield f"exact `odds` of one matchup, under `{policy}`", figure


def first_generation(_: Path, __: Path) -> Rows:
    command: Command = [
        ROOT / "examples/gen1/compare",
        "--speed",
        "--matchups",
        15,
        "--battles",
        50,
    ]
    what = "the [first generation](formulas.md#the-first-generation-of-pokémon), 15 matchups"
    yield what, output(command).strip()


def python(_: Path, __: Path) -> Rows:
    prepare(sys.executable, "-m", "venv", home := TARGET / "bench-python")
    package = ROOT / "bindings/python"
    prepare(home / "bin/pip", "install", "--quiet", "envpool", "gymnasium", package)
    for line in output([home / "bin/python", package / "benches/steps.py"]).splitlines():
        what, figure = line.split(": ", 1)
        yield f"Python, {what}", figure


def start_up(_: Path, __: Path) -> Rows:
    command: Command = [MOKEPON, "simulate", "--seed", 42]
    wall = statistics.median(cost(command).wall for _round in range(50))
    yield "`simulate --seed 42`", f"{wall * 1000:.0f} ms and {megabytes(command):.0f} MB"


def design(data: Path, _: Path) -> Rows:
    game = json.loads(output([MOKEPON, "list", "--data", data, "--format", "json"]))
    battles = len(game["creatures"]) ** 2 * len(game["terrains"]) * 10_000
    flags: Command = ["--data", data, "--seed", 42, "--threads", 1, "--policy", "random"]
    command = [MOKEPON, "balance", *flags, "--battles", 10_000]
    ratio = compare(command, batch(data, battles, "--threads", 1), rounds=3)[1]
    yield (
        "`balance --policy random --battles 10000`",
        f"{ratio.cpu:.2f} × the time of as many battles in `simulate`; {megabytes(command):.0f} MB",
    )
    seconds = cost([MOKEPON, "tune", *flags, "--vary", "mokepon.*.hp"]).cpu
    yield "`tune --vary 'mokepon.*.hp' --policy random`", f"{seconds:.1f} s"


def growth(small: Command, large: Command, size: int) -> str:
    ours, ratio = compare(large, small, rounds=3)
    return (
        f"{size / ours.cpu:,.0f} a second; {ratio.cpu:.1f} × the time and"
        f" {megabytes(large) / megabytes(small):.2f} × the memory of a tenth as many"
    )


def long_batches(_: Path, __: Path) -> Rows:
    small, large = (batch(ROOT / "data/saga.game", it, "--threads", 1) for it in (30_000, 300_000))
    yield "300,000 battles of `saga`, which has formulas", growth(small, large, 300_000)


def logs(data: Path, battles: int, *keys: str) -> str:
    one: Command = [MOKEPON, "simulate", "--data", data, *setting(*keys), "--seed", 42, "--battle"]
    return "".join(output([*one, number]) for number in range(battles))


def replay(data: Path, scratch: Path) -> Rows:
    def command(name: str, text: str) -> Command:
        (path := scratch / f"{name}.log").write_text(text)
        return [MOKEPON, "replay", "--data", data, "--format", "json", path]

    thousand = logs(data, 1000)
    lawful = command("lawful", thousand * 10)
    yield (
        "`replay` of 100,000 lawful logs",
        growth(lawful, command("many", thousand * 100), 100_000),
    )
    for name, key in ("wrong damage", "battle.damageScale=60"), ("a reworded line", MISWORDING):
        faulty = command(name, logs(data, 1000, key) * 10)
        ours, ratio = compare(faulty, lawful, rounds=3)
        old = compare(faulty, [released(), *faulty[1:]], rounds=3)[1]
        figure = f"{10_000 / ours.cpu:,.0f} a second; {ratio.cpu:.1f} × lawful ones' time"
        figure += f"; {old.cpu:.2f} × {RELEASE}'s"
        yield f"`replay` of logs with {name}", figure


def diagnose(data: Path, scratch: Path) -> Rows:
    def command(battles: int) -> Command:
        faults = "skill.bite.does=damage 50%", "effect.bleeding.stacking=refresh", MISWORDING
        (path := scratch / f"{battles}.log").write_text(logs(data, battles, *faults))
        return [MOKEPON, "diagnose", "--data", data, path]

    small, ratio = compare(command(200), command(2000), rounds=3)
    figure = f"{small.cpu:.1f} s; 2,000 take {1 / ratio.cpu:.1f} × as long"
    yield "`diagnose` of 200 logs with three faults", figure


def loading(_: Path, scratch: Path) -> Rows:
    lines = (ROOT / "data/mokepon.game").read_text().splitlines(keepends=True)
    first = "".join(line for line in lines if line.startswith("mokepon.0."))

    def command(creatures: int) -> Command:
        copies = (
            first.replace(".0.", f".{n}.").replace("name=", f"name={n} ") for n in range(creatures)
        )
        (path := scratch / f"{creatures}.game").write_text("".join(copies))
        return [MOKEPON, "check", path]

    yield "loading 10,000 creatures", growth(command(1_000), command(10_000), 10_000)


PARTS: list[Callable[[Path, Path], Rows]] = [
    engines,
    changed_rules,
    against_the_release,
    batches,
    solving,
    first_generation,
    long_batches,
    python,
    start_up,
    design,
    replay,
    diagnose,
    loading,
]


def main() -> None:
    parser, names = argparse.ArgumentParser(description=__doc__), [it.__name__ for it in PARTS]
    classic = (
        "a clean file with the classic rules, as yardstick.c needs; the bundled game by default"
    )
    parser.add_argument(
        "data", nargs="?", type=Path, default=ROOT / "data/mokepon.game", help=classic
    )
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="these parts alone")
    given = parser.parse_args()
    prepare("cargo", "build", "--release", "--locked")
    os.environ["MOKEPON"] = str(MOKEPON)
    print("| What | Figure |\n|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for part in (part for part in PARTS if part.__name__ in given.only):
            for what, figure in part(given.data, Path(scratch)):
                print(f"| {what} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
