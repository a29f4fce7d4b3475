"""The `watch` command: live hints over the game on screen."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from freecell_engine.coach.settings import Level
from freecell_engine.core.options import GameOptions
from freecell_lens._usecases.options import game_choice, game_options
from freecell_lens._words import live as words
from freecell_lens._words.system import display_fault
from freecell_lens.cli._game import (
    BuildOption,
    CellsOption,
    ColumnsOption,
    GameOption,
    GoalOption,
    SpacesOption,
    TakeBackOption,
    WithinOption,
)
from freecell_lens.cli._options import (
    JsonOption,
    OptionalAutoplayOption,
    OptionalRunLimitOption,
    choice,
)
from freecell_lens.cli._output import Status, report_bad_input, show, show_json, tell
from freecell_overlay.platforms.environment import has_display
from freecell_overlay.platforms.startup import DisplayError, start_application

if TYPE_CHECKING:
    from freecell_lens._desktop import DesktopHints
    from freecell_lens._live.state import LiveState

LevelOption = Annotated[
    Level | None,
    choice(
        "--level",
        Level,
        "How much help: verdict, warning (when few moves win), card, or move. "
        "Without it, as the side window was last set; at first, move.",
    ),
]


def watch(
    camera: Annotated[
        str | None,
        typer.Option(
            metavar="[N|FILE]",
            help="Follow real cards or another screen through a camera, or in a video.",
        ),
    ] = None,
    level: LevelOption = None,
    run_limit: OptionalRunLimitOption = None,
    autoplay: OptionalAutoplayOption = None,
    game: GameOption = None,
    cells: CellsOption = None,
    columns: ColumnsOption = None,
    build: BuildOption = None,
    spaces: SpacesOption = None,
    take_back: TakeBackOption = False,
    goal: GoalOption = None,
    within: WithinOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the game on any monitor and draw the next move over it.

    The options hold for this run; the side window saves its own. The game and the app's
    rules are learnt from what it does, unless you give them.
    """
    named = game_choice(game, cells, columns, build, spaces)
    options = game_options(named, take_back=take_back, goal=goal, within=within)
    given = {"level": level, "run_limit": run_limit, "autoplay": autoplay}
    overrides = {name: value for name, value in given.items() if value}
    if camera is None:
        run_live_hints(overrides, as_json, options=options)
    from freecell_lens._usecases.cameras import chosen_camera

    run_live_hints(overrides, as_json, options=options, camera=chosen_camera(camera))


def run_live_hints(
    overrides: dict[str, Any],
    as_json: bool,
    add_window: Callable[["DesktopHints"], object] = lambda desktop: None,
    options: GameOptions = GameOptions(),
    camera: int | Path | None = None,
) -> NoReturn:
    """Show live hints and print each change until the player quits, then end the process."""
    if camera is not None and not has_display():
        _follow_without_windows(overrides, as_json, options, camera)
    try:
        start_application()
    except DisplayError as error:
        report_bad_input("screen", display_fault(error), as_json)
        raise typer.Exit(Status.BAD_INPUT) from None

    from freecell_lens._desktop import DesktopHints
    from freecell_lens._live.session import LiveSession
    from freecell_overlay.application import end_event_loop, run_event_loop
    from freecell_overlay.platforms.mouse import is_pressed

    tell(words.WATCHING)
    session = LiveSession(overrides, options=options, camera=camera, is_pressed=is_pressed)
    desktop = DesktopHints(session, _printer(as_json, end_event_loop), end_event_loop)
    _window = add_window(desktop)  # Qt closes a window that nothing refers to.
    session.start()
    run_event_loop(on_interrupt=end_event_loop)
    desktop.close()
    session.stop(wait_s=0)
    # All is saved, and a thread that is still reading would not survive Python's own shutdown.
    os._exit(Status.SURE)


def _follow_without_windows(
    overrides: dict[str, Any], as_json: bool, options: GameOptions, camera: int | Path
) -> NoReturn:
    from freecell_lens._live.session import LiveSession

    session = LiveSession(overrides, options=options, camera=camera)
    assert session.camera
    ended = session.camera.has_ended
    session.subscribe(_printer(as_json, ended.set, with_hints=True))
    signal.signal(signal.SIGTERM, lambda *_: ended.set())
    tell(words.WATCHING)
    session.start()
    with suppress(KeyboardInterrupt):
        ended.wait()
    session.stop(wait_s=0)
    os._exit(Status.SURE)


def _printer(
    as_json: bool, on_closed: Callable[[], None], with_hints: bool = False
) -> Callable[["LiveState"], None]:
    """What prints each change of state. `on_closed` hears that the output's reader has gone."""
    from freecell_lens._present.live import to_json, to_view

    printed: dict[str, Any] = {}

    def print_change(state: "LiveState") -> None:
        nonlocal printed
        if (event := to_json(state)) == printed:
            return
        printed = event
        try:
            if as_json:
                show_json(event)
            elif state.kind in ("no-board", "uncertain") and state.message:
                show(state.message)
            elif with_hints and state.kind != "thinking":
                view = to_view(state)
                show(f"{view.headline}. {view.explanation}")
        except SystemExit:
            on_closed()

    return print_change
