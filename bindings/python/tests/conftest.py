import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
COMMAND = os.environ.get("MOKEPON", ROOT / "target/debug/mokepon")
PACKS = ["classic", "duel", "powers", "gear", "league", "saga"]
# Battles that are over in a blow or two, and so are quickly solved.
SHORT = {f"skill.{name}.does": "hurt 50" for name in ("swole", "aim", "bunker", "nimble")}


def command(*words, stdin=None, **flags):
    """What the command prints, given flags as Python's keywords."""
    line = [COMMAND, *words]
    for name, values in flags.items():
        for value in values if isinstance(values, list) else [values]:
            line += ["--" + name.replace("_", "-"), *([] if value is True else [value])]
    run = subprocess.run(list(map(str, line)), input=stdin, capture_output=True, check=False)
    assert run.returncode in (0, 1), run.stderr.decode()
    return run.stdout.decode()


def command_json(*words, **flags):
    return [json.loads(line) for line in command(*words, format="json", **flags).splitlines()]


def first_legal(observations, masks):
    return masks.argmax(axis=1)


def first_named(battle):
    return battle.action_names[battle.action_masks().argmax()]


@pytest.fixture(params=PACKS)
def pack(request):
    return request.param
