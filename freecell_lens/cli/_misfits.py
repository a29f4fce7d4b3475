"""Names the right command for a file that was given to the wrong one."""

from pathlib import PurePath

_KINDS = {
    "analyze": ("a screenshot", ".png .jpg .jpeg .webp .bmp .heic"),
    "review": ("a recording or a saved game", ".mp4 .mov .mkv .webm .avi .json"),
    "solve": ("a typed board", ".txt .csv"),
}
_TAKE_PICTURES = ("read", "teach")


def right_command(source: str, command: str) -> str:
    """A sentence's end, by the file's name; empty if `command` is right or none is known."""
    command = "analyze" if command in _TAKE_PICTURES else command
    for right, (kind, suffixes) in _KINDS.items():
        if PurePath(source).suffix.lower() in suffixes.split() and right != command:
            return f"; for {kind}, use `freecell-lens {right}`"
    return ""
