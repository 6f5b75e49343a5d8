"""Checks on turns of random games that minimaxd's plays lead to just the positions that OpenSpiel's do.

It also checks how each game ends.
"""

import base64
import random
from typing import Any

import pyspiel
from service import Json, Service, parser

State = Any
SIDES = ["white", "black"]
STAKES = {"borne_off": 1, "gammon": 2, "backgammon": 3}
# Where OpenSpiel's observation holds the observer's checkers on the bar, and the dice.
BAR_INDEX = 192
DICE = slice(198, 200)


def checkers(state: State, player: int) -> list[int]:
    """A player's checkers on its points 1 to 24, then on the bar."""
    points = [state.board(player, index) for index in range(24)]
    return [*(points if player else reversed(points)), int(state.observation_tensor(player)[BAR_INDEX])]


def board(state: State) -> Json:
    names = [*map(str, range(1, 25)), "bar"]
    return {side: dict(zip(names, checkers(state, player), strict=True)) for player, side in enumerate(SIDES)}


def position_id(state: State, just_moved: int) -> str:
    counts = checkers(state, just_moved) + checkers(state, 1 - just_moved)
    bits = "".join("1" * count + "0" for count in counts)
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode().rstrip("=")


def whole_turns(state: State, player: int) -> list[State]:
    """The state after each way to finish a turn. OpenSpiel plays a double as two actions."""
    if state.current_player() != player:
        return [state]
    halves = {str(child): child for child in map(state.child, state.legal_actions())}
    return [turn for half in halves.values() for turn in whole_turns(half, player)]


def check_turn(service: Service, state: State) -> list[State]:
    player = state.current_player()
    dice = [int(die) for die in state.observation_tensor(player)[DICE]]
    request = {"board": board(state), "to_move": SIDES[player], "dice": dice}
    ours = [detail["position_id"] for detail in service.post("position", **request)["legal_move_details"]]
    theirs = {position_id(turn, player): turn for turn in whole_turns(state, player)}
    if sorted(ours) != sorted(theirs):
        raise SystemExit(f"the plays differ for {request}: {set(ours) ^ set(theirs)}")
    return list(theirs.values())


def check_ending(service: Service, state: State) -> None:
    status = service.post("position", board=board(state))["status"]
    if state.returns()[SIDES.index(status["winner"])] != STAKES[status["reason"]]:
        raise SystemExit(f"the result differs for {board(state)}: {status} against {state.returns()}")


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--turns", type=int, default=10_000, help="play whole games until there are this many")
    arguments = options.parse_args()

    service, generator = Service(arguments.url), random.Random(arguments.seed)
    game = pyspiel.load_game("backgammon", {"scoring_type": "full_scoring"})
    games = turns = plays = 0
    while turns < arguments.turns:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(generator.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                results = check_turn(service, state)
                state, turns, plays = generator.choice(results), turns + 1, plays + len(results)
        check_ending(service, state)
        games += 1
    print(f"{games} games, {turns} turns and {plays} plays: all equal")


if __name__ == "__main__":
    main()
