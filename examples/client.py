"""Plays a whole game of Connect Four through the session routes, moving at random.

Usage: python3 examples/client.py [URL]. Set MINIMAXD_KEY if the server wants a key.
"""

import json
import os
import random
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen


def post(url: str, body: dict[str, Any]) -> dict[str, Any]:
    key = os.environ.get("MINIMAXD_KEY")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
            reply: dict[str, Any] = json.load(response)
    except HTTPError as error:
        sys.exit(json.load(error)["detail"])
    except URLError:
        sys.exit(f"cannot reach {url}; start minimaxd, or give its URL")
    return reply


def main() -> None:
    server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080"
    sessions = f"{server.rstrip('/')}/v1/sessions"
    session = post(sessions, {"game": "connect-four", "engine": {"level": 5}})
    while session["position"]["status"]["state"] == "in_progress":
        move = random.choice(session["legal_moves"])
        body = {"move": move, "version": session["version"]}
        # The reply holds the engine's answer too.
        session = post(f"{sessions}/{session['id']}/moves", body)
        for played in session["played"]:
            print(f"{played['side']} plays column {played['move']}")
    print("\n".join(session["position"]["board"]))
    winner = session["position"]["status"].get("winner")
    print(f"{winner} wins" if winner else "a draw")


if __name__ == "__main__":
    main()
