"""Plays on a pseudo-terminal. The second argument names a scene, which prints what came of it."""

from __future__ import annotations

import fcntl
import json
import os
import pty
import select
import signal
import subprocess
import sys
import termios
from pathlib import Path

MOKEPON, SCENE, FOLDER = sys.argv[1:]
RECORD = Path(FOLDER, "game.json")
ENTER, CTRL_C, CTRL_D, CTRL_Z = b"\r", b"\x03", b"\x04", b"\x1a"
UP, DOWN, LEFT, HOME, DELETE = b"\x1b[A", b"\x1b[B", b"\x1b[D", b"\x1b[H", b"\x1b[3~"
END, BACKSPACE = b"\x1b[F", b"\x7f"
LEAVE_SCREEN = b"\x1b[?1049l"
PROMPT = b"help, quit)"
PLAY = ["play", "--seed", "3", "--record", str(RECORD)]
ADVENTURE = ["adventure", "--seed", "1", "--record", str(RECORD)]
IMPIKE = ["--player", "Impike"]
BOTH_ON_THE_SPEED_CLOCK = [*IMPIKE, "--enemy=Owlet", "--side=both", "--set=battle.clock=speed"]
# It only turns a hang into a failure.
PATIENCE = 120


class Terminal:
    """A command on a terminal of its own. A controlling terminal also sends signals."""

    def __init__(self, command: list[str], is_controlling: bool = False) -> None:
        self.screen, self.device = pty.openpty()
        self.usual = termios.tcgetattr(self.device)
        self.unread = b""
        self.process = subprocess.Popen(
            command,
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env={"TERM": "xterm", "PS1": "shell> ", "PATH": os.environ["PATH"]},
            start_new_session=True,
            preexec_fn=take_control if is_controlling else None,  # noqa: PLW1509
        )

    def expect(self, text: bytes) -> bytes:
        """Reads up to `text`, and returns what came before it."""
        while text not in self.unread:
            assert select.select([self.screen], [], [], PATIENCE)[0], (text, self.unread)
            self.unread += os.read(self.screen, 65536)
        before, _, self.unread = self.unread.partition(text)
        return before

    def type(self, keys: bytes, until: bytes) -> bytes:
        os.write(self.screen, keys)
        return self.expect(until)

    def mode(self) -> str:
        return "usual" if termios.tcgetattr(self.device) == self.usual else "raw"

    def report(self, *more: str) -> None:
        code = self.process.wait(PATIENCE)
        record = json.loads(RECORD.read_text(encoding="utf-8"))
        RECORD.unlink()
        print(f"exit {code}", record["start"]["player"], *record["actions"][::2], *more)


def take_control() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def closing() -> None:
    for command, shown in ((ADVENTURE, b"exit."), (PLAY, PROMPT)):
        game = Terminal([MOKEPON, *command, *IMPIKE])
        game.expect(shown)
        os.close(game.screen)
        game.report()


def editing() -> None:
    game = Terminal([MOKEPON, *PLAY, *IMPIKE, "--enemy", "Frostback"])
    game.expect(PROMPT)
    game.type(b"help" + ENTER, b"chance of winning")
    game.expect(PROMPT)
    game.type("火Stn".encode() + LEFT + b"u" + HOME + DELETE + ENTER, b"Turn 2")
    game.expect(PROMPT)
    log = game.type(DOWN + UP + ENTER, b"Turn 3")
    game.expect(PROMPT)
    game.type(CTRL_C, b"--resume")
    game.process.wait(PATIENCE)
    game.report(game.mode(), "coloured" if b"\x1b[32mPlayer's" in log else "plain")


def ctrl_d() -> None:
    for command, shown, to_battle in ((PLAY, PROMPT, b""), (ADVENTURE, b"exit.", b"wwaf")):
        game = Terminal([MOKEPON, *command, *IMPIKE])
        game.expect(shown)
        game.type(to_battle + b"Stuxn" + CTRL_D + LEFT * 2 + CTRL_D + ENTER, b"Turn 2")
        game.expect(PROMPT)
        game.type(CTRL_D, b"--resume")
        game.process.wait(PATIENCE)
        print("Stun" in json.loads(RECORD.read_text(encoding="utf-8"))["actions"])
        RECORD.unlink()


def another_kind() -> None:
    RECORD.write_text('{"start": {"player": "untouched"}, "actions": []}', encoding="utf-8")
    game = Terminal([MOKEPON, *ADVENTURE])
    game.expect(b"name another file")
    game.report()


def typing_ahead() -> None:
    game = Terminal(["sh", "-c", 'read -r _; exec "$@"', "sh", MOKEPON, *PLAY, *IMPIKE])
    game.type(b"\nStun\nWait\n\x04", b"--resume")
    game.report()


def picking() -> None:
    for keys in (ENTER, HOME + DOWN + ENTER):
        game = Terminal([MOKEPON, *PLAY])
        game.expect(b"Choose your creature")
        game.type(keys, PROMPT)
        game.type(b"quit" + ENTER, b"--resume")
        game.report()


def long_figures() -> None:
    gold = ["--set=stat.gold.default=123456", "--set=stat.gold.max=999999"]
    game = Terminal([MOKEPON, *PLAY, *gold])
    game.expect(b"Choose your creature")
    heading = game.expect(b"gold")
    print(len(heading) - len(heading.rstrip(b" ")), "spaces")
    os.write(game.screen, b"q")
    game.expect(LEAVE_SCREEN)
    game.process.wait(PATIENCE)


def picking_a_team() -> None:
    for keys in (ENTER * 2, END + ENTER + BACKSPACE + HOME + ENTER + HOME + DOWN + ENTER):
        game = Terminal([MOKEPON, *PLAY, "--team-size", "2"])
        game.expect(b"Choose your team")
        game.type(keys, b"--player ")
        print(game.expect(b"\r\n").decode().strip("'\""))
        game.type(b"quit" + ENTER, b"--resume")
        game.process.wait(PATIENCE)
        RECORD.unlink()


def two_people() -> None:
    game = Terminal([MOKEPON, *PLAY, *BOTH_ON_THE_SPEED_CLOCK])
    game.expect(PROMPT)
    line = game.type(b"Stun" + ENTER, b"\r\n").rsplit(b"\r", 1)[-1]
    game.type(b"quit" + ENTER, b"--resume")
    game.report("hidden" if b"hidden" in line and b"Stun" not in line else "shown")


def suspending() -> None:
    """Under a script, which has to stop as well for the shell to come back."""
    script = Path(FOLDER, "script")
    script.write_text('"$@"\necho after\n', encoding="utf-8")
    for command, shown in ((ADVENTURE, b"exit."), (PLAY, PROMPT)):
        shell = Terminal(["bash", "--norc", "--noprofile", "--noediting", "-i"], True)
        shell.expect(b"shell> ")
        line = " ".join(f"'{word}'" for word in ["sh", script, MOKEPON, *command, *IMPIKE])
        shell.type(line.encode() + ENTER, shown)
        modes = [shell.mode()]
        for by_key in (True, False):
            if by_key:
                os.write(shell.screen, CTRL_Z)
            else:
                os.killpg(os.tcgetpgrp(shell.screen), signal.SIGTSTP)
            if command is ADVENTURE:
                shell.expect(b"\x1b[?1049l")
            else:
                shell.expect(b"Stopped")
            wait_until_stopped()
            shell.type(b"fg" + ENTER, shown)
            modes.append(shell.mode())
        shell.type(CTRL_C, b"after")
        os.write(shell.screen, b"exit" + ENTER)
        shell.report(*modes)


def wait_until_stopped() -> None:
    """A person cannot type `fg` before the game has stopped, but this program could."""
    for _ in range(PATIENCE * 20):
        jobs = subprocess.check_output(["ps", "-A", "-ww", "-o", "stat=,args="], text=True)
        if all(job.lstrip().startswith("T") for job in jobs.splitlines() if str(RECORD) in job):
            return
        select.select([], [], [], 0.05)
    raise AssertionError("the game did not stop")


# A shell's background job ignores some signals, and so would the game.
for ignored in (signal.SIGINT, signal.SIGHUP, signal.SIGTSTP):
    signal.signal(ignored, signal.SIG_DFL)

SCENES = (
    closing,
    editing,
    ctrl_d,
    another_kind,
    typing_ahead,
    picking,
    long_figures,
    picking_a_team,
    two_people,
    suspending,
)
{scene.__name__: scene for scene in SCENES}[SCENE]()
