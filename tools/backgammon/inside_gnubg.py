"""Runs inside GNU Backgammon for judge.py: values the plays of each decision, cubeless.

It reads the JSON file that DECISIONS names and writes the one that VERDICTS names.
"""

import json
import os
from pathlib import Path

import gnubg

# Besides the plays under judgement, 2-ply looks at those that gnubg's "normal" filter keeps.
CANDIDATES = 8
MARGIN = 0.16

MONEY_GAME = gnubg.cubeinfo(1, -1, 0, 0, (0, 0), 0, 0) | {"jacoby": 0}


def evaluate(result: str, plies: int) -> tuple[float, float]:
    """What the Position ID after a play is worth to the side that made it, and that side's chance of winning."""
    context = {"cubeful": 0, "plies": plies, "deterministic": 1, "noise": 0.0, "prune": 1}
    outputs = gnubg.evaluate(gnubg.positionfromid(result), MONEY_GAME, context)
    return -float(outputs[5]), 1 - float(outputs[0])


def verdict(results: list[str], choices: dict[str, str], wins: dict[str, float]) -> dict[str, tuple[float, float]]:
    """What each player's choice loses against the best of the results at 2-ply, and the error of its winning chance."""
    static = {result: evaluate(result, 0) for result in results}
    ranked = sorted(results, key=lambda result: -static[result][0])
    choices, wins = choices | {"gnubg 0-ply": ranked[0]}, wins | {"gnubg 0-ply": static[ranked[0]][1]}
    close = {play for play in ranked[:CANDIDATES] if static[play][0] >= static[ranked[0]][0] - MARGIN}
    deep = {result: evaluate(result, 2) for result in close | set(choices.values())}
    best = max(equity for equity, _ in deep.values())
    return {player: (best - deep[it][0], abs(wins[player] - deep[it][1])) for player, it in choices.items()}


decisions = json.loads(Path(os.environ["DECISIONS"]).read_text())
verdicts = [verdict(it["results"], it["choices"], it["wins"]) for it in decisions]
Path(os.environ["VERDICTS"]).write_text(json.dumps(verdicts))
