"""Runs inside GNU Backgammon: gives the board and the dice of every turn in some .mat files.

It reads the JSON file that DECISIONS names and writes the one that VERDICTS names.
"""

import json
import os
from pathlib import Path

import gnubg

gnubg.command("set confirm new off")
turns = []
for file in json.loads(Path(os.environ["DECISIONS"]).read_text()):
    gnubg.command(f'import mat "{file["path"]}"')
    for game in gnubg.match(analysis=0, boards=1)["games"]:
        turns += [{"board": it["board"], "dice": it["dice"]} for it in game["game"] if it["action"] == "move"]
Path(os.environ["VERDICTS"]).write_text(json.dumps(turns))
