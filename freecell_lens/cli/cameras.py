"""The `cameras` command."""

from freecell_lens._words.live import NO_CAMERAS
from freecell_lens.cli._options import JsonOption
from freecell_lens.cli._output import show, show_json, tell


def cameras(as_json: JsonOption = False) -> None:
    """List the cameras, with the numbers that `watch --camera` takes."""
    from freecell_lens._usecases.cameras import camera_names

    if not (names := camera_names()):
        tell(NO_CAMERAS)
    for number, name in enumerate(names):
        if as_json:
            show_json({"camera": number, "name": name})
        else:
            show(f"{number}  {name}")
