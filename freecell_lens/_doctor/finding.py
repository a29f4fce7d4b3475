"""The outcome of one check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A check's name, status and message. "limited" means that FreeCell Lens works, with less."""

    check: str
    status: Literal["ok", "limited", "failed"]
    message: str

    def __str__(self) -> str:
        return f"{self.status:<8}{self.check:<11}{self.message}"
