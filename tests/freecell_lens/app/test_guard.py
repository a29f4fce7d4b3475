"""Only the player gets in, and only to their own folder. All of it over loopback."""

import json
import socket
from urllib.parse import quote

import pytest

from freecell_lens._app import config
from freecell_lens._storage.running_app import KEY_HEADER
from tests.support.app import FIXTURES, call, save_game, send

PICTURE = (FIXTURES / "pictures/kpat-end.png").read_bytes()


def cookie_of(address):
    entry = send(address, "GET", f"/?key={address.secret}")
    assert (entry.status, entry.getheader("Location")) == (303, "/")
    assert "HttpOnly" in entry.getheader("Set-Cookie")
    return {"Cookie": entry.getheader("Set-Cookie").partition(";")[0]}


def test_the_secret_gives_a_cookie_and_the_page_has_a_strict_policy(app):
    page = send(app.address, "GET", "/", headers=cookie_of(app.address))
    policy = page.getheader("Content-Security-Policy")
    assert (page.status, "default-src 'none'" in policy, "unsafe" in policy) == (200, True, False)


@pytest.mark.parametrize("path", ["/", "/?key=", "/?key=%C3%A9", "/main.js", "/api/games", "/none"])
def test_a_request_without_the_secret_is_refused(app, path):
    assert {send(app.address, method, path).status for method in ("GET", "POST")} == {403}


def test_another_host_or_origin_is_refused_even_with_the_secret(app):
    address, cookie = app.address, cookie_of(app.address)
    own = {"Origin": f"http://{address.host}:{address.port}"}
    assert send(address, "POST", "/api/games", "{}", cookie | own).status == 200
    for other in (
        {},
        {"Origin": "null"},
        {"Origin": f"http://{address.host}:{address.port + 1}"},
        own | {"Host": f"rebound.example:{address.port}"},
    ):
        assert send(address, "POST", "/api/games", "{}", cookie | other).status == 403, other
    assert (
        send(address, "GET", f"/?key={address.secret}", None, {"Host": "x.example"}).status == 403
    )
    embedded = cookie | {"Sec-Fetch-Site": "same-site"}
    assert send(address, "GET", "/main.js", None, embedded).status == 403


def test_no_name_reaches_outside_the_players_folder(app, home, tmp_path):
    outside = save_game(tmp_path, "format-1.json", "outside")
    (home / "games").mkdir()
    (home / "games/link.json").symlink_to(outside)
    key = {KEY_HEADER: app.address.secret}
    for name in ("../../games/outside", str(outside.with_suffix("")), "link", "\0"):
        for route in ("game", "game/export", "game/delete", "game/restore"):
            assert "refusal" in call(app.address, route, name=name), (route, name)
        assert "refusal" in call(app.address, "reading", picture=name)
        assert "refusal" in call(app.address, "folder/review", folder=name)
    for name in ("../../../../escaped.png", str(tmp_path / "escaped.png"), "..", "CON", "é" * 500):
        answer = call(app.address, f"upload?name={quote(name)}", PICTURE)
        assert call(app.address, "reading", **answer)["status"] == "ok"
    assert "refusal" in call(app.address, "teach", text=str(outside), **answer)
    assert send(app.address, "GET", "/..%2F..%2Fapp.py", None, key).status == 404
    assert {path.name for path in tmp_path.iterdir()} == {"games", "home"}
    assert outside.exists()


def test_an_upload_past_the_limit_is_refused_before_any_of_it_is_sent(app, home):
    length = {"Content-Length": config.REQUESTS.upload_bytes + 1, KEY_HEADER: app.address.secret}
    refusal = send(app.address, "POST", "/api/upload?name=long.mp4", None, length)
    assert (refusal.status, b"limit of 2 GB" in refusal.data) == (413, True)
    assert list(home.rglob("*.mp4")) == []


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff",
        b'{"text": 1}',
        b'{"text": "Deal 1", "rules": {"cells": 99}}',
        b"[" * 9999,
    ],
)
def test_a_bad_message_gets_its_cause(app, body):
    assert "failed on this" not in call(app.address, "board", body)["refusal"]


def test_a_phone_has_its_own_secret_and_can_only_send_pictures(app, home):
    save_game(home, "format-1.json", "mine")
    own = call(app.address, "upload?name=mine.png", PICTURE)
    assert app.phone.address is None
    phone = app.phone.open()
    assert send(phone, "GET", f"/?key={app.address.secret}").status == 403
    assert send(app.address, "GET", f"/?key={phone.secret}").status == 403
    for route in ("games", "game/delete", "live/start", "news", "teach", "phone", "quit", "text"):
        body, key = json.dumps({"name": "mine"}), {KEY_HEADER: phone.secret}
        assert send(phone, "POST", f"/api/{route}", body, key).status == 404
    assert "refusal" in call(phone, "reading", **own)
    assert "screenshot or a photo" in call(phone, "upload?name=a.txt", b"Deal 1")["refusal"]
    assert call(phone, "reading", **call(phone, "upload?name=a.png", PICTURE))["status"] == "ok"
    app.phone.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(phone[:2])
