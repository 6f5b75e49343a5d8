"""Compares minimaxd's match equity table with a published one, in GNU Backgammon's XML form."""

import statistics
from xml.etree import ElementTree

from service import START, Service, parser

LENGTH = 25


def chance(service: Service, own: int, other: int) -> float:
    """The match winning chance of a side that needs `own` points, now that its double was dropped."""
    rules = {"match": {"length": LENGTH, "score": [LENGTH - own - 1, LENGTH - other], "crawford": False}}
    reply = service.post("best-move", board=START, rules=rules, cube={"offered_by": "white"}, only=["drop"], depth=1)
    return (1 - float(reply["score"])) / 2


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--table", default="/usr/share/gnubg/met/Kazaross-XG2.xml")
    arguments = options.parse_args()

    service, table = Service(arguments.url), ElementTree.parse(arguments.table)
    before, after = (
        [[float(entry.text or "") for entry in row] for row in table.findall(f"{part}-crawford-table/row")]
        for part in ("pre", "post")
    )
    published = {(own, other): before[own - 1][other - 1] for other in range(2, LENGTH + 1) for own in range(1, other)}
    published |= {(own, 1): after[0][own - 1] for own in range(2, LENGTH)}
    gaps = {away: 100 * abs(chance(service, *away) - theirs) for away, theirs in published.items()}
    (own, other), widest = max(gaps.items(), key=lambda item: item[1])
    print(f"{len(gaps)} scores: {statistics.mean(gaps.values()):.2f} points of winning chance apart on average")
    print(f"at most {widest:.2f}, at {own}-away {other}-away")


if __name__ == "__main__":
    main()
