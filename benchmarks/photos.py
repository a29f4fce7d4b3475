"""Reads folders of labelled photos: boards, time, and how even their fans are. Linux only.

    python -m benchmarks.photos FOLDER...

The evenness of screens' fans and of hand-laid ones chooses `even` and `by_hand` in paper/config.py.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from benchmarks.labelled import labelled_pictures, outcome
from benchmarks.reader_cost import peak_mb, times_ms
from freecell_vision.reader.any_picture import read_any
from freecell_vision.reader.paper.view import view_cards
from freecell_vision.sources.pictures import load_picture

PHONE_SIDE_PX = 4000
TIMED = 40
GOAL_MS = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    command = Path(sys.executable).with_name("freecell-lens")
    for folder in parser.parse_args().folders:
        labelled, counts, uneven = labelled_pictures([folder]), Counter[str](), []
        for path, board in labelled.items():
            bgr = load_picture(path)
            counts[outcome(read_any(bgr).reading, board)] += 1
            if (view := view_cards(bgr)) and view.unevenness < np.inf:
                uneven.append(view.unevenness)
        print(
            folder, dict(counts), "unevenness", np.percentile(uneven, [0, 10, 50, 90, 100]).round(2)
        )
        with tempfile.TemporaryDirectory() as scratch:
            large = [Path(scratch, f"{number}.jpg") for number in range(min(TIMED, len(labelled)))]
            for path, copy in zip(
                list(labelled)[:: len(labelled) // len(large)], large, strict=False
            ):
                scale = PHONE_SIDE_PX / max((bgr := load_picture(path)).shape)
                cv2.imwrite(
                    copy, cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
                )
            times, peak = times_ms(command, large), peak_mb(command, large[0])
        print(f"  12 MP: median {np.median(times):.0f} ms, most {max(times):.0f}; {peak:.0f} MB")
        print(f"  {sum(ms <= GOAL_MS for ms in times)} of {len(times)} within {GOAL_MS} ms")


if __name__ == "__main__":
    main()
