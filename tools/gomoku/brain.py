"""What the gomoku scripts share: an engine that speaks the Gomocup protocol, which calls it a brain."""

import os
import re
import shlex
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

ENGINE = "target/release/minimaxd gomocup"

Cell = tuple[int, int]


def status(task: Path) -> list[str]:
    """What Linux tells of a process or a thread, from its state on."""
    return (task / "stat").read_text().rpartition(")")[2].split()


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

    def move(self, moves: list[Cell], knows_game: bool = False) -> Cell:
        """Its move after `moves`. One that knows the game is told only of the last."""
        stones = [f"{x},{y},{1 + (len(moves) - nth) % 2}" for nth, (x, y) in enumerate(moves)]
        lines = ["TURN {},{}".format(*moves[-1])] if knows_game else ["BOARD", *stones, "DONE"]
        answer = self.ask(r"(\d+)\s*,\s*(\d+)", *lines)
        return int(answer[1]), int(answer[2])

    def score(self) -> int:
        """What a minimaxd made of the last position that it moved in."""
        words = self.message.split()
        return int(words[words.index("score") + 1])

    def settle(self) -> None:
        """Waits up to a second for its threads to rest. Some engines drop a command that follows a move at once."""
        for _ in range(1000):
            with suppress(FileNotFoundError, ProcessLookupError):
                if all(status(thread)[0] != "R" for thread in Path(f"/proc/{self.process.pid}/task").iterdir()):
                    return
            time.sleep(0.001)

    def cpu_seconds(self) -> float:
        fields = status(Path(f"/proc/{self.process.pid}"))
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
