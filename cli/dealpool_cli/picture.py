"""A deal as a person sees it on the table."""

import textwrap
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from dealpool import Deal
from dealpool_cli.output import can_print, counted

_SUIT_STYLES = {"C": "bold green", "D": "bold yellow", "H": "bold red", "S": "bold"}
_LEVEL_STYLES = {"easy": "green", "medium": "cyan", "hard": "yellow", "expert": "red"}
_GAP = "  "
_SOLUTION_WIDTH = 78


def level_style(level: str | None) -> str:
    return _LEVEL_STYLES.get(level or "", "dim")


def draw(console: Console, deal: Deal, *, solution: bool) -> None:
    record = deal.record()
    back = Text("░░" if can_print("░") else "##", "blue")
    columns = [
        [back] * len(column["down"]) + [Text(card, _SUIT_STYLES[card[1]]) for card in column["up"]]
        for column in record["columns"]
    ]
    numbers = [Text(f"{number:>2}", "dim") for number in range(1, len(columns) + 1)]
    console.print(_heading(deal), end="\n\n")
    for row in (numbers, *zip_longest(*columns, fillvalue=Text("  "))):
        line = Text(_GAP) + Text(_GAP).join(row)
        line.rstrip()
        console.print(line)
    if stock := record["stock"]:
        console.print(Text.assemble("\n", _GAP, back, f" stock: {counted(len(stock), 'card')}"))
    if solution:
        console.print(f"\nSolution in {counted(deal.moves, 'move')}:", style="bold")
        console.print(textwrap.fill(deal.solution, _SOLUTION_WIDTH, break_on_hyphens=False))


def _heading(deal: Deal) -> Text:
    level = deal.difficulty or "ungraded"
    rating = "" if deal.rating is None else f" (rating {deal.rating})"
    parts = [Text(deal.id, "bold"), Text(deal.game), Text(level + rating, level_style(level))]
    if deal.number:
        parts.append(Text(f"{deal.shuffle} #{deal.number}"))
    if deal.retired:
        parts.append(Text("retired", "red"))
    if deal.tags:
        parts.append(Text("tags: " + ", ".join(deal.tags), "dim"))
    return Text(_GAP).join(parts)
