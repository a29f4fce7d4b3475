import ctypes

import pytest

from shipping.binaries import exports, needs, unmet_needs, with_needs
from shipping.linker import link, zig, zig_target
from shipping.stand_ins import replace_encoders
from shipping.targets import TARGETS, chosen_target

SUFFIXES = {"windows": ".dll", "macos": ".dylib", "linux": ".so"}


def build(target, path, name, code, *libraries):
    source, code_file = path.with_suffix(".c"), path.with_suffix(".obj")
    source.write_text(code)
    zig("cc", zig_target(target), "-c", "-O2", "-fPIC", "-o", code_file, source)
    library = path.with_suffix(SUFFIXES[target.system])
    link(target, [code_file, *libraries], [name], library)
    code_file.unlink()
    return library


@pytest.mark.parametrize("name", ["windows-x64", "macos-arm64", "linux-x64"])
def test_an_encoder_keeps_its_name_and_exports_but_none_of_its_code(tmp_path, name):
    target, code = TARGETS[name], 'const char *open_it(void) { return "its own code"; }'
    encoder = build(target, tmp_path / "libx264-165-ab12", "open_it", code)
    decoder = build(target, tmp_path / "libdav1d", "open_it", code)
    assert replace_encoders(target, tmp_path) == [encoder.name]
    assert "open_it" in exports(encoder)
    assert [b"its own code" in path.read_bytes() for path in (encoder, decoder)] == [False, True]
    if target == chosen_target():
        assert ctypes.CDLL(encoder).open_it() == 0


def test_needs_are_followed_through_other_libraries(tmp_path):
    target = TARGETS["linux-x64"]
    last = build(target, tmp_path / "libC", "c", "int c(void) { return 1; }")
    middle = build(target, tmp_path / "libb", "b", "int c(); int b(void) { return c(); }", last)
    first = build(target, tmp_path / "liba", "a", "int b(); int a(void) { return b(); }", middle)
    spare = build(target, tmp_path / "libd", "d", "int d(void) { return 1; }")
    assert needs(first) == {"libb.so"}
    assert with_needs([first], [middle, last, spare]) == {first, middle, last}
    last.unlink()
    assert unmet_needs(tmp_path) == {"libc.so"}


def test_an_unknown_target_is_refused_with_the_known_ones(monkeypatch):
    monkeypatch.setenv("FREECELL_LENS_TARGET", "amiga")
    with pytest.raises(RuntimeError, match=r"windows-x64.*not for amiga"):
        chosen_target()
