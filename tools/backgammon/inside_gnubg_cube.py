"""Runs inside GNU Backgammon for cube.py: gives the equities of each close cube decision, and null for the rest.

It reads the JSON file that DECISIONS names and writes the one that VERDICTS names.
"""

import json
import os
from pathlib import Path
from typing import Any

import gnubg

# A decision is close if either side's two choices are this near at 2-ply.
CLOSE = 0.16
# To save time, 2-ply does not look at those that 0-ply finds further apart than this.
CLEAR = 0.3

# The sides, in the order of their numbers in gnubg.
PLAYERS = ["black", "white"]


def cube_info(position: dict[str, Any]) -> object:
    cube, match = position["cube"], position["rules"].get("match")
    owner = PLAYERS.index(cube["owner"]) if cube["owner"] else -1
    turn = (cube["value"], owner, PLAYERS.index(position["to_move"]))
    if match:
        score = tuple(match["score"][side] for side in PLAYERS)
        return gnubg.cubeinfo(*turn, match["length"], score, 0, 0)
    return gnubg.cubeinfo(*turn, 0, (0, 0), 0, 0) | {"jacoby": 0, "beavers": 0, "gammonprice": ((1.0, 1.0), (1.0, 1.0))}


def equities(position: dict[str, Any], plies: int) -> list[float]:
    """The doubler's equities after no double, a take and a drop."""
    context = {"cubeful": 1, "plies": plies, "deterministic": 1, "noise": 0.0, "prune": 1}
    return list(gnubg.cfevaluate(gnubg.positionfromid(position["position_id"]), cube_info(position), context)[1:4])


def gap(no_double: float, take: float, drop: float) -> float:
    return min(abs(no_double - min(take, drop)), abs(take - drop))


def verdict(position: dict[str, Any]) -> dict[str, list[float]] | None:
    static = equities(position, 0)
    if gap(*static) > CLEAR:
        return None
    deep = equities(position, 2)
    return {"static": static, "deep": deep} if gap(*deep) <= CLOSE else None


positions = json.loads(Path(os.environ["DECISIONS"]).read_text())
Path(os.environ["VERDICTS"]).write_text(json.dumps([verdict(position) for position in positions]))
