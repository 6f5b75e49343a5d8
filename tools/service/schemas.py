"""Checks each game's schemas in the OpenAPI document against what a running service reads and writes.

Usage: python3 tools/service/schemas.py PORT
"""

import random
import sys

import yaml
from jsonschema import validate
from server import Client, Json


def check_game(client: Client, schemas: Json, game: Json) -> None:
    prefix = game["name"].title().replace("-", "")
    rules, board, move, detail = (schemas[prefix + part] for part in ("Rules", "Board", "Move", "MoveDetail"))

    example = {"rules": rules["examples"][0], "board": board["examples"][0], "dice": game["example"].get("dice")}
    start = client.ask(f"/v1/games/{game['name']}/position", example)
    assert start["board"] == example["board"]
    assert start["legal_move_details"][start["legal_moves"].index(move["examples"][0])] == detail["examples"][0]

    generator = random.Random(1)
    session = client.ask("/v1/sessions", {"game": game["name"], "dice_seed": 1, "engine": {"plays": "none"}})
    assert session["position"]["rules"].keys() <= rules.get("properties", {}).keys()
    while session["legal_moves"]:
        validate(session["position"]["rules"], rules)
        validate(session["position"]["board"], board)
        validate(session["legal_moves"], {"items": move})
        validate(session["legal_move_details"][:20], {"items": detail})
        assert all(found.keys() <= detail["properties"].keys() for found in session["legal_move_details"])
        session = client.ask(f"/v1/sessions/{session['id']}/moves", {"move": generator.choice(session["legal_moves"])})
    print(f"{game['name']}: {len(session['history'])} positions fit its schemas")


def main() -> None:
    client = Client(int(sys.argv[1]))
    schemas = yaml.safe_load(client.ask("/openapi.yaml"))["components"]["schemas"]
    for game in client.ask("/v1/games")["games"]:
        check_game(client, schemas, game)


if __name__ == "__main__":
    main()
