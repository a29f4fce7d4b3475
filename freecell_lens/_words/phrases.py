"""Turns of phrase that every topic shares."""


def counted(count: int, noun: str) -> str:
    """A number with its noun, such as "1 move" or "2 moves"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def spelt(count: int, noun: str) -> str:
    """The same with a small number in words, so that it is not taken for a card or a column."""
    names = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    return f"{names[count] if count < len(names) else count} {noun}{'' if count == 1 else 's'}"


def hedged(verdict: str, *, sure: bool) -> str:
    """A verdict, made conditional if cards may be misread: it must not sound like a proof."""
    return verdict if sure else f"If read right: {verdict[0].lower()}{verdict[1:]}"


def sentence(clause: str) -> str:
    """A clause with a capital and a full stop; empty if it is empty."""
    return clause and f"{clause[0].upper()}{clause[1:].rstrip('.')}."


def deal_label(number: int) -> str:
    """A deal's number as a fact, such as "Deal 617"."""
    return f"Deal {number}"
