"""HDR video as an ordinary screen would have shown it. FFmpeg's scaler leaves it grey."""

from functools import cache
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from freecell_vision.frame import Pixels

PQ, HLG = 16, 18
"""The transfer characteristics, as ITU-T H.273 numbers them."""

_WHITE_SIGNAL = {PQ: 0.58, HLG: 0.75}
"""Where ITU-R BT.2408 puts the white of paper and of a desktop. What is brighter is clipped."""
_BT2020_TO_BT709_BGR = np.array(
    [[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]]
)
_BT2020_LUMINANCE_BGR = np.array([[0.0593, 0.6780, 0.2627]])
_HLG_SYSTEM_GAMMA, _DISPLAY_GAMMA = 1.2, 2.2


def tone_mapped(bgr: Pixels, transfer: int) -> Pixels:
    """Pixels in BT.2020's primaries with a PQ or HLG curve, as sRGB."""
    light = cv2.LUT(bgr, _light(transfer))
    if transfer == HLG:
        gain = cv2.pow(cv2.transform(light, _BT2020_LUMINANCE_BGR), _HLG_SYSTEM_GAMMA - 1)
        light = light * gain[..., None]
    light = cv2.transform(light, _BT2020_TO_BT709_BGR)
    shown = cv2.pow(np.clip(light, 0, 1, light), 1 / _DISPLAY_GAMMA)
    return cast(Pixels, cv2.convertScaleAbs(shown, alpha=255))


@cache
def _light(transfer: int) -> NDArray[np.float32]:
    """The light of each of the 256 levels, with white as 1. The curves are those of BT.2100."""
    signal = np.append(np.arange(256) / 255, _WHITE_SIGNAL[transfer])
    if transfer == PQ:
        root = signal ** (1 / 78.84375)
        light = (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593018)
    else:
        upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        light = np.where(signal <= 0.5, signal**2 / 3, upper)
    return cast(NDArray[np.float32], (light[:-1] / light[-1]).astype(np.float32))
