"""Gives each level a rough Elo rating.

The higher levels play Stockfish at a limited strength, whose nominal rating is taken as true. It goes
no lower than 1350, so the lower levels play each other. One fit then rates them all.
"""

import math
from pathlib import Path

import chess
import harness
import match
from chess.engine import Limit, SimpleEngine

# A player is a level of ours, or above that a rating of Stockfish's.
LEVELS = range(1, 11)
PAIRINGS = [
    (1, 2),
    (2, 3),
    (3, 4),
    (4, 5),
    (4, 1350),
    (5, 1500),
    (6, 1800),
    (7, 2100),
    (8, 2400),
    (9, 2700),
    (10, 2850),
]


def prepare(engine: SimpleEngine, player: int) -> Limit:
    if player in LEVELS:
        engine.configure({"Level": player})
        # Level 10's default second. The others stop by their node counts.
        return Limit(time=1 if player == LEVELS[-1] else 30)
    engine.configure({"UCI_LimitStrength": True, "UCI_Elo": player})
    # A weakened Stockfish settles on its move before this depth, so more would only cost time.
    return Limit(time=0.1, depth=3 + (player - 1350) // 80)


def play(engines: list[SimpleEngine], players: tuple[int, int], opening: str, color: chess.Color) -> harness.Result:
    """One game, in which the first player has `color`."""
    limits = [prepare(engine, player) for engine, player in zip(engines, players, strict=True)]
    board = chess.Board(opening)
    scores: list[int] = []
    # Between beginners no lead is safe, so their games are played out.
    while not (ending := match.verdict(board, [] if players[1] in LEVELS else scores)):
        if len(scores) >= match.MAX_PLIES:
            return {"players": players, "points": 0.5}
        mover = int(board.turn != color)
        move, score = match.think(engines[mover], board, limits[mover])
        scores.append(score)
        board.push(move)
    return {"players": players, "points": ending[0] if color == chess.WHITE else 1 - ending[0]}


def fit(tallies: dict[tuple[int, int], list[float]]) -> dict[int, float]:
    """The ratings of greatest likelihood. Each pairing gets one more draw, so that a sweep has a rating."""
    ratings = {player: 1500.0 for players in tallies for player in players if player in LEVELS}
    for _ in range(20_000):
        for (first, second), points in tallies.items():
            expected = 1 / (1 + math.pow(10, (ratings.get(second, second) - ratings[first]) / 400))
            surprise = (sum(points) + 0.5 - expected * (len(points) + 1)) / 20
            ratings[first] += surprise
            if second in ratings:
                ratings[second] -= surprise
    return ratings


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("openings", type=Path, help="a file with a FEN on each line")
    parser.add_argument("--engine", default=harness.ENGINE)
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--games", type=int, default=40, help="for each pairing")
    parser.add_argument("--up-to", type=int, default=10, help="the highest level to rate")
    arguments = parser.parse_args()
    openings = harness.lines_of(arguments.openings)
    pairings = [players for players in PAIRINGS if players[0] <= arguments.up_to]
    with (
        harness.start(arguments.engine) as ours,
        harness.start(arguments.engine) as twin,
        harness.start(arguments.stockfish) as stockfish,
    ):

        def game(index: int) -> harness.Result:
            turn, pairing = divmod(index, len(pairings))
            rival = twin if pairings[pairing][1] in LEVELS else stockfish
            return play([ours, rival], pairings[pairing], openings[turn // 2 % len(openings)], turn % 2 == 0)

        games = harness.collect(arguments, arguments.games * len(pairings), game)
    tallies: dict[tuple[int, int], list[float]] = {}
    for result in games:
        tallies.setdefault(tuple(result["players"]), []).append(result["points"])
    for (level, rival), points in tallies.items():
        print(f"level {level} against {rival}: {sum(points)} of {len(points)}")
    for level, rating in sorted(fit(tallies).items()):
        print(f"level {level}: {rating:.0f}")


if __name__ == "__main__":
    main()
