"""What the Go scripts share: a program that speaks GTP."""

import shlex
import subprocess
from typing import Self

GNU_GO = "/usr/games/gnugo --mode gtp --chinese-rules --positional-superko"
COLOURS = ("black", "white")
LETTERS = "ABCDEFGHJKLMNOPQRST"


class Program:
    """A running engine, which ends on leaving the `with` block."""

    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def ask(self, command: str) -> str:
        """The response to a command, which must succeed."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        response = ""
        while (line := self.process.stdout.readline()).strip():
            response += line
        if not response.startswith("="):
            raise RuntimeError(f"{self.process.args!r} answered {command!r} with {response!r}")
        return response[1:].strip()

    def new_game(self, size: int, komi: float) -> None:
        for command in (f"boardsize {size}", "clear_board", f"komi {komi}"):
            self.ask(command)


def spiel_action(move: str, size: int) -> int:
    """OpenSpiel's number for a move."""
    return size * size if move.lower() == "pass" else size * (int(move[1:]) - 1) + LETTERS.index(move[0].upper())
