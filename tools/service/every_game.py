"""Plays every game to its end, engine against engine, on a service that listens on a loopback port."""

import argparse

from server import Client


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    client = Client(parser.parse_args().port)
    for game in client.ask("/v1/games")["games"]:
        session = client.ask("/v1/sessions", {"game": game["name"], "engine": {"plays": "none", "level": 3}})
        while session["legal_moves"]:
            session = client.ask(f"/v1/sessions/{session['id']}/engine-move", {})
        print(f"{game['name']}: {session['position']['status']} after {len(session['history'])} moves")


if __name__ == "__main__":
    main()
