"""Hearts beside OpenSpiel's.

`rules` compares the legal moves and the points of random games. `player` is OpenSpiel's ISMCTSBot as a `lines` program
for `minimaxd match`, under the rules `{"pass": 0}`. It makes the playouts that `depth` stands for.
"""

import argparse
import json
import random
import sys

import pyspiel
from peers import EXAMPLES, Json, Server, State

SIDES = ["south", "west", "north", "east"]
# In the order of OpenSpiel's actions.
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
GAMES = 200
# About the spread of a side's points.
EXPLORATION = 7.0


def dealt(hands: list[list[str]], direction: int) -> State:
    state = pyspiel.load_game("hearts", {"pass_cards": direction > 0}).new_initial_state()
    state.apply_action(direction)
    for cards in zip(*hands, strict=True):
        for card in cards:
            state.apply_action(DECK.index(card))
    return state


def rules(binary: str) -> None:
    generator = random.Random(1)
    with Server(binary, "--games", str(EXAMPLES)) as server:
        client, path = server.client(), "/v1/games/hearts/position"
        for number in range(GAMES):
            deck = generator.sample(DECK, len(DECK))
            state = dealt([deck[13 * side : 13 * side + 13] for side in range(4)], number % 4)
            position = client.ask(path, {"rules": {"pass": number % 4}, "moves": [deck]})
            while not state.is_terminal():
                legal = [DECK[action] for action in state.legal_actions()]
                assert position["to_move"] == SIDES[state.current_player()], position
                assert sorted(position["legal_moves"]) == sorted(legal), (position, legal)
                card = generator.choice(legal)
                state.apply_action(DECK.index(card))
                position = client.ask(path, {"board": position["board"], "moves": [card]})
            assert [26 + payoff for payoff in position["status"]["results"].values()] == state.returns(), position
    print(f"{GAMES} games agree with OpenSpiel")


def rebuilt(seen: Json, side: int) -> State:
    """Some state that gives this observation. The bot deals the unseen cards again for each playout."""
    played = seen["played"]
    tricks = [played[start : start + 4] for start in range(0, len(played), 4)]
    # Who played each card, counted from whoever led the first.
    leader, owners = 0, []
    for trick in tricks:
        owners += [(leader + nth) % 4 for nth in range(len(trick))]
        following = [card for card in trick if card[1] == trick[0][1]]
        leader = (leader + (trick.index(max(following, key=DECK.index)) if len(trick) == 4 else len(trick))) % 4
    unseen = [card for card in DECK if card not in played + seen["hand"]]
    while True:
        hands = [list(seen["hand"]) if own == side else [] for own in range(4)]
        for card in random.sample(unseen, len(unseen)):
            takers = [
                own for own in range(4) if len(hands[own]) < seen["sizes"][own] and card[1] not in seen["voids"][own]
            ]
            # A deal in which someone has played against the rules is tried again.
            hands[random.choice(takers) if takers else side].append(card)
        for card, owner in zip(played, owners, strict=True):
            hands[(owner + side - leader) % 4].append(card)
        if len(hands[side]) == 13:
            state = dealt(hands, 0)
            for card in played:
                state.apply_action(DECK.index(card))
            return state


def player() -> None:
    for seed, line in enumerate(sys.stdin):
        request = json.loads(line)
        state = rebuilt(request["observation"], SIDES.index(request["to_move"]))
        playouts = 8 * request["depth"] ** 2
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        bot = pyspiel.ISMCTSBot(seed, evaluator, EXPLORATION, playouts, -1, policy, False, False)
        print(json.dumps({"best_move": DECK[bot.step(state)]}), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["rules", "player"])
    parser.add_argument("--binary", default="target/release/minimaxd")
    arguments = parser.parse_args()
    rules(arguments.binary) if arguments.task == "rules" else player()
