"""The installer under Wine and the package in a clean Debian. Run by scripts/test-installers.sh."""

import json
import os
import shutil
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import av
import lief
import pillow_heif
import pytest
from PIL import Image

from freecell_engine.text.parser.board_text import parse_board
from freecell_lens._storage.running_app import LOOPBACK, Address
from shipping.binaries import binaries_in, exports, needs
from shipping.bundle import install
from shipping.stand_ins import write_stand_in
from shipping.targets import TARGETS
from tests.support.app import FIXTURES, call
from tests.support.desktop import Desktop, wait_for
from tests.support.referee import wins
from tests.support.watcher import shows_hint
from tests.systems.scene import Program, statuses
from tests.systems.wine import OVERRIDES, SLOW_S, run, wine_desktop

DIST = Path(os.environ["INSTALLERS"])
PICTURE = FIXTURES / "pictures/kpat-fresh.png"
CODECS = "libx264", "libx265", "libvpx-vp9", "libsvtav1"


class Windows:
    """A fresh prefix with no Python, in which Wine's own Visual C++ runtime is turned off."""

    def __init__(self, desktop, scratch):
        self.desktop, self.prefix = desktop, Path(desktop.env["WINEPREFIX"])
        del desktop.env["FREECELL_LENS_HOME"]
        (self.user,) = (
            each for each in self.prefix.glob("drive_c/users/*") if each.name != "Public"
        )
        self.folder = self.user / "AppData/Local/Programs/FreeCell Lens"
        self.home = self.user / "AppData/Local/freecell-lens"
        self.entry = self.user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"
        self.entry /= "FreeCell Lens.lnk"
        self.lens = "wine", self.folder / "program/Scripts/freecell-lens.exe"
        self.from_the_menu = "wine", "start", "/unix", self.entry
        self.files, self.files_inside = scratch / "Мои файлы", f"Z:{scratch}/Мои файлы"
        runtime = "msvcp140,msvcp140_1,msvcp140_2,vcruntime140,vcruntime140_1,concrt140"
        desktop.env["WINEDLLOVERRIDES"] = f"{OVERRIDES};mscms=n;{runtime}=n"
        self._system = self.prefix / "drive_c/windows/system32"
        install(scratch / "ucrt", "--platform=win-64", "ucrt")
        shutil.copy(scratch / "ucrt/ucrtbase.dll", self._system)

    def install(self):
        (installer,) = DIST.glob("*-setup.exe")
        run(self.desktop, "wine", installer, "/S")
        self._add_what_wine_8_lacks()

    def uninstall(self):
        run(self.desktop, "wine", self.folder / "uninstall.exe", "/S")

    def _add_what_wine_8_lacks(self):
        """Two libraries of Windows 10 that Qt imports; and Qt aborts on asking for the theme."""
        qt = [path for path in binaries_in(self.folder) if "PySide6" in path.parts]
        for name in ("icuuc.dll", "mscms.dll"):
            users = [lief.parse(path) for path in qt if name in needs(path)]
            imports = [each for user in users for each in user.imports if each.name.lower() == name]
            names = {entry.name for each in imports for entry in each.entries}
            write_stand_in(TARGETS["windows-x64"], sorted(names), self._system / name)
        program = self.folder / "program"
        shutil.copy(
            Path(__file__).with_name("wine_sitecustomize.py"), program / "Lib/sitecustomize.py"
        )
        with next(program.glob("*._pth")).open("a") as paths:
            paths.write("import site\n")


class Debian:
    """The least root that debootstrap makes, which has no Python. It draws on our desktop."""

    def __init__(self, desktop, scratch):
        self.desktop, self.root = desktop, scratch / "root"
        self.folder = self.root / "opt/freecell-lens"
        self.home = self.root / "root/.local/share/freecell-lens"
        self.entry = self.root / "usr/share/applications/freecell-lens.desktop"
        self.files, self.files_inside = self.root / "root/Мои файлы", "/root/Мои файлы"
        run(desktop, "debootstrap", "--variant=minbase", "bookworm", self.root)
        # The display is reached through its abstract socket, which no root hides.
        variables = f"DISPLAY={desktop.env['DISPLAY']}", "HOME=/root", "LANG=C.UTF-8"
        self._inside = "chroot", self.root, "env", "-i", "PATH=/usr/sbin:/usr/bin", *variables
        self.lens = *self._inside, "freecell-lens"

    @property
    def from_the_menu(self):
        line = next(line for line in self.entry.read_text().splitlines() if "Exec=" in line)
        return *self._inside, line.removeprefix("Exec=").strip('"')

    def install(self):
        (package,) = DIST.glob("*.deb")
        shutil.copy(package, self.root / "tmp/lens.deb")
        self._apt("install", "--reinstall", "--no-install-recommends", "/tmp/lens.deb")
        assert not (self.root / "usr/bin/python3").exists()

    def uninstall(self):
        self._apt("purge", "freecell-lens")

    def _apt(self, *words):
        run(self.desktop, *self._inside, "DEBIAN_FRONTEND=noninteractive", "apt-get", "-y", *words)


@pytest.fixture(scope="module", params=["windows", "debian"])
def system(request, tmp_path_factory):
    scratch = tmp_path_factory.mktemp(request.param)
    is_windows = request.param == "windows"
    with wine_desktop(scratch / "prefix", scratch) if is_windows else Desktop(scratch) as desktop:
        system = (Windows if is_windows else Debian)(desktop, scratch)
        system.files.mkdir()
        system.install()
        yield system


def answers(system, *words):
    return run(system.desktop, *system.lens, *words, "--json").records()


def open_app(system):
    """Starts the app as a click in the menu does."""
    note = system.home / "app.json"
    system.desktop.start(*system.from_the_menu)
    wait_for(note.exists, "the app")
    found = json.loads(note.read_bytes())
    return Address(LOOPBACK, found["port"], found["key"])


def test_it_is_small(system):
    size = sum(path.stat().st_size for path in system.folder.rglob("*") if path.is_file())
    (download,) = DIST.glob("*-setup.exe" if isinstance(system, Windows) else "*.deb")
    print(f"{download.stat().st_size / 1e6:.1f} MB, and {size / 1e6:.1f} MB installed")
    if isinstance(system, Debian):
        pytest.skip("the package has no limit")
    assert download.stat().st_size <= 80e6
    assert size <= 300e6


def test_it_holds_licences_and_no_encoder(system):
    (notices,) = system.folder.glob("**/licences/README.txt")
    assert "PySide6" in notices.read_text()
    assert any(notices.parent.glob("dav1d/*"))
    encoders = [path for path in binaries_in(system.folder) if path.name.startswith("libx26")]
    assert len(encoders) == 3
    assert all(exports(path) and path.stat().st_size < 200_000 for path in encoders)


def test_it_solves_and_explains_itself(system):
    (record,) = answers(system, "solve", "--deal", 1, "--first")
    assert wins(record["board"], record["moves"])
    assert "doctor" in str(run(system.desktop, *system.lens, "--help"))
    assert "No such option" in str(run(system.desktop, *system.lens, "solve", "--x", status=2))


def test_it_reads_screenshots(system):
    names = "1.png", "2.jpg", "3.webp", "4.avif", "5.heic"
    pillow_heif.register_heif_opener()
    for name in names:
        Image.open(PICTURE).convert("RGB").save(system.files / name, quality=90)
    records = answers(system, "read", *(f"{system.files_inside}/{name}" for name in names))
    truth = parse_board(PICTURE.with_suffix(".txt").read_text())
    assert [parse_board(record["board"]) for record in records] == [truth] * len(names)


@pytest.mark.parametrize("codec", CODECS)
def test_it_reviews_a_clip(system, codec):
    clip = f"{codec}.mkv"
    with av.open(FIXTURES / "clips/kpat.mp4") as given, av.open(system.files / clip, "w") as saved:
        source = given.streams.video[0]
        quick = {"preset": "12" if "svt" in codec else "ultrafast", "deadline": "realtime"}
        size = {"width": source.width, "height": source.height, "bit_rate": 3 * 10**6}
        stream = saved.add_stream(codec, source.average_rate, quick, **size)
        for frame in (*given.decode(source), None):
            saved.mux(stream.encode(frame))
    inside = system.files_inside
    (record,) = answers(system, "review", f"{inside}/{clip}", "--out", f"{inside}/{codec}.html")
    assert sum(step["kind"] == "move" for step in record["games"][0]["steps"]) == 4
    assert "<html" in (system.files / f"{codec}.html").read_text()


def test_it_draws_a_hint(system):
    found = statuses(Program(system.desktop, *system.lens, "doctor", "--json"))
    assert (found["libraries"], found["alignment"]) == (["ok"], ["ok"])
    demo = Program(system.desktop, *system.lens, "demo", "--json")
    hint = demo.wait_for_event("hint", 120)
    wait_for(lambda: shows_hint(system.desktop, hint), "the hint")
    system.desktop.run("wmctrl", "-c", "Demo")
    assert demo.finish() == 0, str(demo)


def test_the_menu_opens_the_app_and_its_games_outlive_an_upgrade_and_the_removal(system):
    address = open_app(system)
    assert (
        b"main.js" in build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(address.url).read()
    )
    assert "libraries" in {each["check"] for each in call(address, "doctor")["findings"]}
    call(address, "example", example="recording")
    wait_for(lambda: call(address, "games")["rows"], "the example's game", SLOW_S)

    (stale := next(system.folder.glob("**/site-packages")) / "stale.py").touch()
    system.install()
    if isinstance(system, Windows):
        assert not stale.exists()
    else:  # dpkg minds only its own files, and replaces them under a running program.
        stale.unlink()
        run(system.desktop, *system.lens, "app", "--quit")
    wait_for(lambda: not (system.home / "app.json").exists(), "the app to end")
    address = open_app(system)
    assert call(address, "games")["total"] == 1
    games = {path: path.read_bytes() for path in system.home.glob("games/*.json")}

    if isinstance(system, Debian):
        call(address, "quit")
    system.uninstall()
    wait_for(lambda: not system.folder.exists() and not system.entry.exists(), "the removal")
    assert [json.loads(path.read_bytes())["games"] for path in games] == [
        json.loads(text)["games"] for text in games.values()
    ]
    assert len(games) == 1
