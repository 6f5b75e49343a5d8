"""What the gomoku scripts share: an engine that speaks the Gomocup protocol, which calls it a brain."""

import re
import shlex
import subprocess
from typing import Self

ENGINE = "target/release/minimaxd gomocup"

Cell = tuple[int, int]


class Brain:
    """A running engine, which ends on leaving the `with` block."""

    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.message = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def tell(self, *lines: str) -> None:
        assert self.process.stdin
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def ask(self, expected: str, *lines: str) -> re.Match[str]:
        """The answer to a command, which must match the pattern. The last remark before it is kept."""
        assert self.process.stdout
        self.tell(*lines)
        while (line := self.process.stdout.readline()).startswith(("MESSAGE", "DEBUG")):
            self.message = line
        if not (answer := re.fullmatch(expected, line.strip())):
            raise RuntimeError(f"{self.process.args!r} answered {lines[0]!r} with {line!r}")
        return answer

    def start(self, size: int, **settings: int) -> None:
        self.ask("OK", f"START {size}")
        self.tell(*(f"INFO {key} {value}" for key, value in settings.items()))

    def move(self, moves: list[Cell]) -> Cell:
        """Its move after `moves`."""
        stones = [f"{x},{y},{1 + (len(moves) - nth) % 2}" for nth, (x, y) in enumerate(moves)]
        answer = self.ask(r"(\d+)\s*,\s*(\d+)", "BOARD", *stones, "DONE")
        return int(answer[1]), int(answer[2])

    def score(self) -> int:
        """What a minimaxd made of the last position that it moved in."""
        words = self.message.split()
        return int(words[words.index("score") + 1])
