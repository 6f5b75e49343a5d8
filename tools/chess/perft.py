"""Checks the engine's move counts against EPD files of lines such as `FEN ;D1 20 ;D2 400`."""

import re
import shlex
import subprocess
from pathlib import Path

import harness


def check(command: str, record: str) -> harness.Result:
    fen = record.split(";")[0].strip()
    counts = re.findall(r"D(\d+) (\d+)", record)
    script = f"position fen {fen}\n" + "".join(f"go perft {depth}\n" for depth, _ in counts)
    output = subprocess.check_output(shlex.split(command), input=script, text=True)
    if refusal := re.search(r"info string (.*)", output):
        return {"fault": f"{fen}: refused: {refusal[1]}"}
    found, expected = re.findall(r"Nodes searched: (\d+)", output), [count for _, count in counts]
    return {"fault": None if found == expected else f"{fen}: {found}, not {expected}"}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("suites", type=Path, nargs="+")
    parser.add_argument("--engine", default=harness.ENGINE)
    arguments = parser.parse_args()
    records = [record for suite in arguments.suites for record in harness.lines_of(suite)]
    results = harness.collect(arguments, len(records), lambda index: check(arguments.engine, records[index]))
    harness.conclude(results, "positions have the right counts")


if __name__ == "__main__":
    main()
