"""Plays `mokepon adventure` on a pseudo-terminal, and leaves it in each way."""

from __future__ import annotations

import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios
from pathlib import Path

MOKEPON, FOLDER = sys.argv[1:]
ENTER, CTRL_C, UP, LEFT = b"\r", b"\x03", b"\x1b[A", b"\x1b[D"
LEAVE_SCREEN_SHOW_CURSOR = b"\x1b[?1049l\x1b[?25h"


def expect(screen: int, text: bytes) -> None:
    """Reads until `text` has been shown. The limit only turns a hang into a failure."""
    seen = b""
    while text not in seen:
        assert select.select([screen], [], [], 120)[0], f"no {text!r} in {seen!r}"
        seen += os.read(screen, 65536)


def play(name: str, way_out: bytes | signal.Signals | None, record: Path) -> None:
    """With no way out, the command is to refuse to start."""
    screen, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    game = subprocess.Popen(
        [MOKEPON, "adventure", "--seed", "1", "--record", record],
        stdin=terminal,
        stdout=terminal,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
    )
    if way_out is None:
        expect(screen, b"holds an unfinished game")
    else:
        expect(screen, b"Choose your creature")
        os.write(screen, ENTER + UP + UP + LEFT)
        expect(screen, b"Encountered")
        if isinstance(way_out, bytes):
            os.write(screen, way_out)
        else:
            game.send_signal(way_out)
        expect(screen, LEAVE_SCREEN_SHOW_CURSOR)
    code = game.wait()
    mode = "restored" if termios.tcgetattr(terminal) == before else "raw"
    actions = json.loads(record.read_text(encoding="utf-8"))["actions"]
    print(f"{name}: exit {code}, {mode}, saved {' '.join(actions)}")


# A shell's background job ignores some signals, and so would the game.
for sent in (signal.SIGINT, signal.SIGHUP):
    signal.signal(sent, signal.SIG_DFL)

play("q", b"q", Path(FOLDER, "q"))
play("Ctrl-C", CTRL_C, Path(FOLDER, "c"))
play("in a battle", b"fwait\r" + CTRL_C, Path(FOLDER, "b"))
for sent in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
    play(sent.name, sent, Path(FOLDER, sent.name))
play("an unfinished record", None, Path(FOLDER, "q"))
