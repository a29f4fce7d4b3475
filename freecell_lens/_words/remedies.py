"""The command or flag that gets round a refusal. Lower layers give only the cause."""

from pathlib import PurePath

_COMMANDS_FOR_FILES = {
    "analyze": ("a screenshot", ".png .jpg .jpeg .webp .bmp .heic"),
    "review": ("a recording or a saved game", ".mp4 .mov .mkv .webm .avi .json"),
    "solve": ("a typed board", ".txt .csv"),
}
NO_MOVES = (
    "there are no moves to review: write them after the board, or give them with --moves; "
    "for a board alone, use `freecell-lens solve`"
)
_TAKE_PICTURES = ("read", "teach")


def with_orientation(cause: Exception) -> str:
    """The refusal of text that is a board both as rows and as columns."""
    return f"{cause}: say which with --layout, or start each column with a colon"


def with_game(cause: Exception) -> str:
    """The refusal of text that has another number of columns or cells than its game."""
    rows = ", or --layout rows" if str(cause).endswith("rows") else ""
    return f"{cause}: for another game, add --game, --columns or --cells{rows}"


def with_force(cause: Exception) -> str:
    """The refusal to teach a board that the picture contradicts."""
    return f"{cause}. If your board is right, add --force"


def with_deal(cause: str, number: str) -> str:
    """The refusal of a missing file whose name is a number."""
    return f"{cause}; for the deal, use --deal {number}"


def command_suggestion(source: str, command: str) -> str:
    """A sentence's end that names the command for a file; empty if that is `command` or unknown."""
    command = "analyze" if command in _TAKE_PICTURES else command
    if command == "review" and PurePath(source).suffix.lower() == ".txt":
        return ""
    for right, (kind, suffixes) in _COMMANDS_FOR_FILES.items():
        if PurePath(source).suffix.lower() in suffixes.split() and right != command:
            return f"; for {kind}, use `freecell-lens {right}`"
    return ""


def unforeseen(error: Exception) -> str:
    """One line for a failure that is our own fault."""
    cause = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    return f"FreeCell Lens failed on this ({cause:.300}); please report it"
