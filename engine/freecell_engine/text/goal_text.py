"""Goals as players type them: "AS", "KS,KH", or "3xK" for any three kings."""

import re

from freecell_engine.core.cards import RANKS, SUITS
from freecell_engine.core.errors import BadInputError
from freecell_engine.core.goal import Goal, Want
from freecell_engine.text.parser.lines import RANK, RANK_SPELLINGS
from freecell_engine.text.parser.spelling import normalise

MOST_PARTS = 13
MOST_TARGETS = 24
_PART = re.compile(rf"(?P<count>\d)X(?P<any>{RANK})|(?P<rank>{RANK})(?P<suit>[{SUITS}])")
_EXAMPLES = "such as AS or KS,KH, or 3xK for any three kings"


def parse_goal(text: str) -> Goal:
    """The goal that a text names. Raises BadInputError."""
    words = re.findall(r"[^\s,;+]+", re.sub(r" ?[X×*] ?", "X", normalise(text)))
    if not 0 < len(words) <= MOST_PARTS:
        raise BadInputError(f"a goal names from 1 to {MOST_PARTS} cards, {_EXAMPLES}")
    goal = Goal.of(map(_want, words))
    if len(goal.targets) > MOST_TARGETS:
        raise BadInputError(
            f"this goal can be met in more than {MOST_TARGETS} ways: name the suits"
        )
    return goal


def _want(word: str) -> Want:
    if not (part := _PART.fullmatch(word)):
        raise BadInputError(f'"{word:.20}" is no goal: name cards, {_EXAMPLES}')
    rank = RANKS.index(RANK_SPELLINGS[part["any"] or part["rank"]]) + 1
    if part["suit"]:
        return Want(rank, (SUITS.index(part["suit"]),))
    if not 1 <= int(part["count"]) <= len(SUITS):
        raise BadInputError(f"a deck has four cards of each rank, so the goal cannot be {word}")
    return Want(rank, how_many=int(part["count"]))
