"""Starts another command of the product, as the app and live hints start each other."""

import subprocess
import sys
from typing import IO


def start_command(command: str, messages: IO[bytes] | None = None) -> "subprocess.Popen[bytes]":
    """Run `freecell-lens COMMAND` with no console. What it says of faults goes to `messages`."""
    # -P keeps modules in the current folder from standing in for ours.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "freecell_lens", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=messages or subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
