from unittest.mock import MagicMock
from uuid import uuid4

import numpy as np
import pytest

pytest.importorskip("jeepney", reason="the desktop portal exists only on Linux")

from freecell_lens._storage.screen_consent import _SavedConsent
from freecell_vision.sources.screen import cast
from freecell_vision.sources.screen.source import CaptureError


class Portal:
    """Keeps the rules of ScreenCast: it asks unless it gets its last token, which serves once."""

    def __init__(self, **properties):
        self.asked, self.has_closed, self._token, self._properties = 0, False, None, properties
        self.call = MagicMock()

    def request(self, method, *_, options):
        if method.endswith("SelectSources"):
            self.asked += options.get("restore_token", ("s", ""))[1] != self._token
            self._token = str(uuid4()) if options.get("persist_mode") == ("u", 2) else None
        streams = [(42, self._properties)]
        return {"session_handle": "/", "streams": streams, "restore_token": self._token}

    def session_has_closed(self):
        return self.has_closed


@pytest.fixture
def stream(monkeypatch, home):
    monkeypatch.setattr(cast, "_Stream", stream := MagicMock())
    stream.return_value.newest.return_value = np.zeros((2, 3, 4), np.uint8)
    return stream


def test_the_desktop_asks_once_and_again_only_after_the_sharing_was_stopped(stream):
    portal = Portal()
    for _ in range(3):
        (source := cast.CastSource(portal, _SavedConsent())).monitors()
    assert portal.asked == 1
    portal.has_closed = True
    with pytest.raises(CaptureError, match="has stopped"):
        source.monitors()
    portal.has_closed = False
    cast.CastSource(portal, _SavedConsent()).monitors()
    assert portal.asked == 2


@pytest.mark.parametrize(
    ("properties", "target"), [({}, "path=42"), ({"pipewire-serial": ("t", 7)}, "target-object=7")]
)
def test_a_stream_is_found_by_its_serial_where_the_portal_gives_one(stream, properties, target):
    cast.CastSource(Portal(**properties)).monitors()
    assert stream.call_args.args[1] == target
