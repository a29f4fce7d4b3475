"""Starts another command of the product, as the app and live hints start each other."""

import subprocess
import sys
from typing import IO


def start_command(
    *words: str, output: int = subprocess.DEVNULL, messages: IO[bytes] | int = subprocess.DEVNULL
) -> "subprocess.Popen[bytes]":
    """Run `freecell-lens WORDS` with no console. What it says of faults goes to `messages`."""
    # -P keeps modules in the current folder from standing in for ours.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "freecell_lens", *words],
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=messages,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
