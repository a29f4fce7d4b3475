"""Reads folders of labelled photos: boards, time, and how even their fans are. Linux only.

    python -m benchmarks.photos FOLDER... [--limits BILLIONS...]

The evenness of screens' fans and of hand-laid ones chooses `even` and `by_hand` in paper/config.py.
The boards that each limit on the networks' work leaves choose `most_products` in reader/config.py.
"""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import cv2
import numpy as np

from benchmarks.labelled import labelled_pictures, outcome, print_table
from benchmarks.reader_cost import peak_mb, times_ms
from freecell_vision.reader import config
from freecell_vision.reader.any_picture import read_any
from freecell_vision.reader.paper.view import view_cards
from freecell_vision.sources.pictures import load_picture

PHONE_SIDE_PX = 4000
GOAL_MS = 1000
WEIGHED = 3
"""How many of the slowest photos have their memory measured, each in a process of its own."""


def print_boards(folder: Path, limits: list[float]) -> None:
    """Prints the outcomes under each limit, and the fans' unevenness."""
    rows, uneven = defaultdict[str, Counter[str]](Counter), []
    for path, board in labelled_pictures([folder]).items():
        bgr = load_picture(path)
        for billions in limits:
            tuned = replace(config.PHOTOS, most_products=billions * 1e9)
            with patch.object(config, "PHOTOS", tuned):
                rows[f"{billions:g} billion products"][outcome(read_any(bgr).reading, board)] += 1
        if (view := view_cards(bgr)) and view.unevenness < np.inf:
            uneven.append(view.unevenness)
    print_table(rows)
    print("unevenness", np.percentile(uneven, [0, 10, 50, 90, 100]).round(2))


def print_costs(photos: Iterable[Path]) -> None:
    """Prints the time and memory that they take when enlarged to a phone's size."""
    command, large = Path(sys.executable).with_name("freecell-lens"), []
    with tempfile.TemporaryDirectory() as scratch:
        for number, path in enumerate(photos):
            scale = PHONE_SIDE_PX / max((bgr := load_picture(path)).shape)
            large.append(Path(scratch, f"{number}.jpg"))
            cv2.imwrite(
                large[-1], cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
            )
        times = times_ms(command, large)
        peak = max(peak_mb(command, large[at]) for at in np.argsort(times)[-WEIGHED:])
    print(f"12 MP: median {np.median(times):.0f} ms, most {max(times):.0f}; {peak:.0f} MB")
    print(f"{sum(ms <= GOAL_MS for ms in times)} of {len(times)} within {GOAL_MS} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    usual = config.PHOTOS.most_products / 1e9
    parser.add_argument("--limits", nargs="+", type=float, default=[usual], metavar="BILLIONS")
    args = parser.parse_args()
    for folder in args.folders:
        print(folder)
        print_boards(folder, args.limits)
        print_costs(labelled_pictures([folder]))


if __name__ == "__main__":
    main()
