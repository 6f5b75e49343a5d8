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


def equity(result: str, plies: int) -> float:
    """What the Position ID after a play is worth to the side that made it."""
    board = gnubg.positionfromid(result)
    context = {"cubeful": 0, "plies": plies, "deterministic": 1, "noise": 0.0, "prune": 1}
    return -float(gnubg.evaluate(board, MONEY_GAME, context)[5])


def losses(results: list[str], choices: dict[str, str]) -> dict[str, float]:
    """What each player's choice loses against the best of the results at 2-ply."""
    static = {result: equity(result, 0) for result in results}
    ranked = sorted(results, key=lambda result: -static[result])
    choices = choices | {"gnubg 0-ply": ranked[0]}
    close = {play for play in ranked[:CANDIDATES] if static[play] >= static[ranked[0]] - MARGIN}
    judged = close | set(choices.values())
    deep = {result: equity(result, 2) if len(judged) > 1 else 0.0 for result in judged}
    return {player: max(deep.values()) - deep[choice] for player, choice in choices.items()}


decisions = json.loads(Path(os.environ["DECISIONS"]).read_text())
verdicts = [losses(decision["results"], decision["choices"]) for decision in decisions]
Path(os.environ["VERDICTS"]).write_text(json.dumps(verdicts))
