"""Plays 100 sessions of Connect Four in which the engine moves first, at level 10 and its default time."""

import random

from server import Server, run_checks

SESSIONS = 100


def connect_four(binary: str) -> None:
    """Every second defence is perfect, picking at random among the slowest losses. The rest vary."""
    with Server(binary) as server:
        client, wins, unproven = server.client(), 0, 0
        for seed in range(SESSIONS):
            generator = random.Random(seed)
            session = client.ask("/v1/sessions", {"game": "connect-four", "engine": {"plays": "X"}})
            path = f"/v1/sessions/{session['id']}"
            while session["legal_moves"]:
                if seed % 2 == 0:
                    moves = client.ask(f"{path}/analysis", {"time_ms": 30_000})["moves"]
                    assert all(move["exact"] for move in moves)
                    move = generator.choice([move["move"] for move in moves if move["score"] == moves[0]["score"]])
                else:
                    request = session["position"] | {"level": generator.randint(1, 9), "seed": seed}
                    move = client.ask("/v1/games/connect-four/best-move", request)["best_move"]
                session = client.ask(f"{path}/moves", {"move": move})
            wins += session["position"]["status"].get("winner") == "X"
            unproven += sum(entry.get("score", 30_000) <= 20_000 for entry in session["history"])
        print(f"won {wins} of {SESSIONS}; {unproven} of its moves were not proven wins")


if __name__ == "__main__":
    run_checks(__doc__, {"connect_four": connect_four})
