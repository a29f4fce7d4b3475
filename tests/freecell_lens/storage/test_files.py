import os
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import Mock

import pytest

from freecell_engine.core.errors import BadInputError
from freecell_lens._storage.files import can_write_in, home_folder, replacing, write_atomically


def test_the_home_folder_can_be_moved_and_is_not_made_by_asking(tmp_path, monkeypatch):
    monkeypatch.setenv("FREECELL_LENS_HOME", str(tmp_path / "дом"))
    assert home_folder() == tmp_path / "дом"
    assert not home_folder().exists()


def test_an_empty_variable_means_the_usual_home_folder(monkeypatch):
    monkeypatch.setenv("FREECELL_LENS_HOME", "")
    assert home_folder().name == "freecell-lens"


def test_text_is_written_as_utf_8_into_new_folders(tmp_path):
    path = tmp_path / "new" / "folder" / ("long" * 30 + ".txt")
    write_atomically(path, "A♠\n")
    assert path.read_bytes() == "A♠\n".encode()
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "game.json"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_place_that_cannot_hold_the_file_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInputError, match="it is a folder"):
        write_atomically(tmp_path, "text")
    with pytest.raises(BadInputError, match="file is not a folder"):
        write_atomically(tmp_path / "file" / "report.html", "text")


@pytest.mark.skipif(os.name == "nt", reason="needs links, pipes and modes")
class TestSpecialFiles:
    def test_a_link_stays_a_link(self, tmp_path):
        (tmp_path / "link").symlink_to("target")
        write_atomically(tmp_path / "link", "text")
        assert (tmp_path / "link").is_symlink()
        assert (tmp_path / "target").read_text() == "text"

    def test_a_pipe_is_not_replaced(self, tmp_path):
        os.mkfifo(tmp_path / "pipe")
        with pytest.raises(BadInputError, match="not an ordinary file"):
            write_atomically(tmp_path / "pipe", "text")
        assert (tmp_path / "pipe").is_fifo()

    def test_a_private_file_stays_private(self, tmp_path):
        (tmp_path / "report").touch(mode=0o600)
        write_atomically(tmp_path / "report", "text")
        assert (tmp_path / "report").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("holds", "text"), [(2, "new"), (99, "old")])
def test_a_file_that_a_scanner_holds_is_waited_for_a_while(tmp_path, monkeypatch, holds, text):
    (path := tmp_path / "game.json").write_text("old")
    tries, replace = iter(range(100)), Path.replace

    def held(source, target):
        if next(tries) < holds:
            error = PermissionError(13, "Access is denied")
            error.winerror = 5
            raise error
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(BadInputError, match="denied") if text == "old" else nullcontext():
        write_atomically(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == [text]


def test_a_folder_is_tried_and_not_taken_at_its_word(tmp_path, monkeypatch):
    assert can_write_in(tmp_path / "new")
    assert not any(tmp_path.iterdir())
    monkeypatch.setattr(Path, "touch", Mock(side_effect=PermissionError))
    assert not can_write_in(tmp_path)
