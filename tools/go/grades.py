"""Compares the review's grades with KataGo's judgement of the same games.

A move's loss is the fall in its side's winning chance, or in its lead, from the position before it to
the one after. KataGo's own choice loses nothing. Every move gets a short search, and a move that we
flag or that seems to lose much then gets a long one. `--judgements` keeps those, which are the slow
part; the review is run afresh each time.
"""

import argparse
import collections
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

Json = Any

SETTINGS = "numAnalysisThreads=1,numSearchThreads=1,nnMaxBatchSize=1,numEigenThreadsPerModel=1"
SETTINGS += ",reportAnalysisWinratesAs=BLACK,nnCacheSizePowerOfTwo=16,logToStderr=false"
FLAGS = {"mistake", "blunder"}


class Loss(NamedTuple):
    chance: float
    points: float

    def reaches(self, least: "Loss") -> bool:
        return self.chance >= least.chance or self.points >= least.points


# A flagged move should lose the first. The second is what the review calls a blunder.
REAL_LOSS = Loss(chance=5, points=2)
GRAVE_LOSS = Loss(chance=15, points=float("inf"))
WORTH_A_LONG_SEARCH = Loss(chance=10, points=float("inf"))


class Judge:
    def __init__(self, katago: str, model: str, judgements: Path) -> None:
        command = [katago, "analysis", "-model", model, "-config", "/dev/null", "-override-config", SETTINGS]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.judgements = judgements
        lines = judgements.read_text().splitlines() if judgements.exists() else []
        self.known: dict[str, Json] = dict(json.loads(line) for line in lines)

    def search(self, rules: Json, moves: list[list[str]], visits: int) -> Json:
        """Black's chance and lead after `moves`, and the best move there."""
        size = {"boardXSize": rules["size"], "boardYSize": rules["size"]}
        query = json.dumps(
            {"id": "", "rules": "chinese", "komi": rules["komi"], "moves": moves, "maxVisits": visits} | size
        )
        if query not in self.known:
            assert self.process.stdin and self.process.stdout
            print(query, file=self.process.stdin, flush=True)
            found = json.loads(self.process.stdout.readline())
            best = min(found["moveInfos"], key=lambda info: info["order"])
            self.known[query] = {"chance": 100 * best["winrate"], "lead": best["scoreLead"], "best": best["move"]}
            with self.judgements.open("a") as file:
                print(json.dumps([query, self.known[query]]), file=file)
        return self.known[query]

    def loss(self, rules: Json, moves: list[list[str]], visits: int) -> Loss:
        """What the last of `moves` loses."""
        side, played = moves[-1]
        before = self.search(rules, moves[:-1], visits)
        if before["best"] == played:
            return Loss(0, 0)
        after = self.search(rules, moves, visits)
        sign = 1 if side == "B" else -1
        return Loss(sign * (before["chance"] - after["chance"]), sign * (before["lead"] - after["lead"]))


def ask(binary: str, route: str, request: Json) -> Json:
    command = [binary, "batch", "go", "--route", route, "--workers", "1"]
    return json.loads(subprocess.check_output(command, input=json.dumps(request), text=True))


def judged(judge: Judge, rules: Json, review: Json, short: int, long: int) -> Iterator[tuple[Json, Loss]]:
    """Each move of a review, with its loss."""
    moves = []
    for graded in review["moves"]:
        moves.append([graded["side"][0].upper(), graded["move"]])
        loss = judge.loss(rules, moves, short)
        if graded["grade"] in FLAGS or loss.reaches(WORTH_A_LONG_SEARCH):
            loss = judge.loss(rules, moves, long)
        yield graded, loss


def share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / max(len(hits), 1):.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", type=Path, nargs="+", help="SGF files of one even game each")
    parser.add_argument("--model", required=True, help="KataGo's network")
    parser.add_argument("--judgements", type=Path, required=True, help="a file to keep them in; a run resumes from it")
    parser.add_argument("--katago", default="katago")
    parser.add_argument("--visits", type=int, nargs=2, default=[8, 100], metavar=("SHORT", "LONG"))
    parser.add_argument("--binary", default="target/release/minimaxd")
    arguments = parser.parse_args()
    judge = Judge(arguments.katago, arguments.model, arguments.judgements)
    moves: list[tuple[str, Loss]] = []
    for path in arguments.games:
        request = {"sgf": path.read_text(errors="replace")}
        rules = ask(arguments.binary, "position", request)["rules"]
        review = ask(arguments.binary, "review", request)
        moves += [(graded["grade"], loss) for graded, loss in judged(judge, rules, review, *arguments.visits)]
    print(f"{len(arguments.games)} games, {len(moves)} moves:", dict(collections.Counter(grade for grade, _ in moves)))
    deserved = share([loss.reaches(REAL_LOSS) for grade, loss in moves if grade in FLAGS])
    print(
        f"mistakes and blunders that lose {REAL_LOSS.chance} points of chance or {REAL_LOSS.points} of score:", deserved
    )
    grave = [grade for grade, loss in moves if loss.reaches(GRAVE_LOSS)]
    print(
        f"moves that lose {GRAVE_LOSS.chance} points of chance, and are flagged:", share([it in FLAGS for it in grave])
    )


if __name__ == "__main__":
    main()
