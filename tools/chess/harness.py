"""What the chess scripts share: starting engines, and results that outlast an interrupted run."""

import argparse
import itertools
import json
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from chess.engine import Limit, SimpleEngine

Result = dict[str, Any]

ENGINE = "target/release/minimaxd uci"


def parser(description: str | None) -> argparse.ArgumentParser:
    """The arguments that every script has."""
    arguments = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("--results", type=Path, help="a file to keep results in; a run resumes from it")
    arguments.add_argument("--at-most", type=int, help="stop after this many new results")
    return arguments


def add_budget(arguments: argparse.ArgumentParser, move_ms: int) -> None:
    """The arguments that `limit` reads."""
    budget = arguments.add_mutually_exclusive_group()
    budget.add_argument("--move-ms", type=int, default=move_ms)
    budget.add_argument("--nodes", type=int, help="nodes a move, in place of a time")


def limit(arguments: argparse.Namespace) -> Limit:
    return Limit(nodes=arguments.nodes) if arguments.nodes else Limit(time=arguments.move_ms / 1000)


def start(command: str, options: Sequence[str] = ()) -> SimpleEngine:
    """A UCI engine, with each NAME=VALUE of `options` set."""
    engine = SimpleEngine.popen_uci(shlex.split(command))
    engine.configure(dict(option.split("=", 1) for option in options))
    engine.ping()
    return engine


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if line.strip()]


def collect(arguments: argparse.Namespace, total: int, run: Callable[[int], Result]) -> list[Result]:
    """The results of `run(0)` to `run(total - 1)`, taking those it can from the results file."""
    path: Path | None = arguments.results
    results = [json.loads(line) for line in lines_of(path)] if path and path.exists() else []
    for index in itertools.islice(range(len(results), total), arguments.at_most):
        results.append(run(index))
        if path:
            with path.open("a") as file:
                print(json.dumps(results[-1]), file=file)
    return results[:total]


def conclude(results: Sequence[Result], what: str) -> None:
    """Prints each result's `fault` and a count, and fails if there was any."""
    faults = [result["fault"] for result in results if result["fault"]]
    for fault in faults:
        print(fault)
    print(f"{len(results) - len(faults)} of {len(results)} {what}")
    raise SystemExit(bool(faults))
