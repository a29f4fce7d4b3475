"""The outcome of one check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """`limited` means that FreeCell Lens works, with less. A message ends with the remedy."""

    check: str
    status: Literal["ok", "limited", "failed"]
    message: str
