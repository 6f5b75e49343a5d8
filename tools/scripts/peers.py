"""What these scripts share: the example games as OpenSpiel has them, and its bot."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyspiel

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parent.parent / "examples/games"
sys.path.append(str(HERE.parent / "service"))

from server import Client, Server, run_checks  # noqa: E402

__all__ = ["Client", "Server", "run_checks"]

Json = Any
State = Any
Bot = Any


@dataclass
class Twin:
    """An example game in OpenSpiel, where one of our moves may take several actions."""

    theirs: str
    rules: Json
    # Our move, from the names of those actions.
    move: Callable[[list[str]], Json]
    # Whether a player who is to act again is still in the same move.
    splits_moves: bool = False

    def start(self) -> State:
        return pyspiel.load_game(self.theirs).new_initial_state()

    def goes_on(self, before: State, after: State) -> bool:
        return self.splits_moves and bool(after.current_player() == before.current_player())

    def moves(self, state: State, names: tuple[str, ...] = ()) -> list[tuple[Json, State]]:
        """Each legal move in our form, with the state that it leads to."""
        found = []
        for action in state.legal_actions():
            child, path = state.child(action), (*names, state.action_to_string(action))
            found += self.moves(child, path) if self.goes_on(state, child) else [(self.move(list(path)), child)]
        return found


def numbers(name: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", name)]


def checkers_move(names: list[str]) -> Json:
    # Its first player starts at the bottom, so its board is ours turned round.
    squares = [names[0][:2], *(name[2:] for name in names)]
    return [4 * (int(rank) - 1) + (ord("h") - ord(file)) // 2 + 1 for file, rank in map(tuple, squares)]


def reversi_move(names: list[str]) -> Json:
    return "pass" if names[0] == "pass" else 8 * (int(names[0][1]) - 1) + ord(names[0][0]) - ord("a")


def ultimate_move(names: list[str]) -> Json:
    board, row, column = numbers(names[-1])
    return 9 * board + 3 * row + column


def nim_move(names: list[str]) -> Json:
    heap, take = numbers(names[0])
    return {"heap": heap - 1, "take": take}


def pig_move(names: list[str]) -> Json:
    return {"roll": "roll", "stop": "hold"}.get(names[0]) or numbers(names[0])[0]


def hex_move(size: int, name: str) -> Json:
    return size * (int(name[1:]) - 1) + ord(name[0]) - ord("a")


def breakthrough_move(names: list[str]) -> Json:
    start, end = (8 * (8 - int(rank)) + ord(file) - ord("a") for file, rank in re.findall(r"(\w)(\d)", names[0]))
    return 256 * start + end


TWINS = {
    "checkers": Twin("checkers", {"patience": 40}, checkers_move, splits_moves=True),
    "reversi": Twin("othello", {}, reversi_move),
    "ultimate-tic-tac-toe": Twin("ultimate_tic_tac_toe", {}, ultimate_move, splits_moves=True),
    "hex": Twin("hex(board_size=9)", {}, lambda names: hex_move(9, names[0])),
    "nim": Twin("nim", {"heaps": [1, 3, 5, 7], "misere": True}, nim_move),
    "pig": Twin("pig(winscore=30)", {"goal": 30}, pig_move),
}
LARGE_GAMES = list(TWINS)[:4]
# Those that are only played against.
RIVALS = TWINS | {
    "hex-7": Twin("hex(board_size=7)", {"size": 7}, lambda names: hex_move(7, names[0])),
    "breakthrough-8": Twin("breakthrough", {"size": 8}, breakthrough_move),
}


def open_spiel_bot(state: State, ms: float, seed: int, playouts: int = 10**8) -> Bot:
    """OpenSpiel's C++ MCTSBot, with one random rollout a leaf, c = 2, and its solver."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(
        state.get_game(), evaluator, 2, playouts, 1000, True, seed, False, max_wall_clock_time=ms / 1000
    )
