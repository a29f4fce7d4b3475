"""Hatch's hook that puts the compiled search into the wheel, an editable one too."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SearchHook(BuildHookInterface):  # type: ignore[type-arg]
    """Builds for this computer, or for the target that FREECELL_LENS_TARGET names."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = self.root, str(Path(self.root, "engine"))
        # Optimising each kernel is wasted time, as the whole is optimised for its target.
        os.environ.update(NUMBA_OPT="0", NUMBA_DISABLE_JIT="0")
        from freecell_engine.solver.loader import LIBRARY_FOLDER
        from shipping.targets import chosen_target

        target = chosen_target()
        try:
            from shipping.search_library import build_search
        except ImportError as error:
            raise RuntimeError(
                f"Numba, which compiles the solver, does not load ({error}). On Windows it needs "
                "Microsoft's Visual C++ Redistributable; the installer and the wheels do not."
            ) from error
        self._scratch = tempfile.TemporaryDirectory()
        library = build_search(target, Path(self._scratch.name))
        included = "force_include_editable" if version == "editable" else "force_include"
        build_data[included][str(library)] = f"{LIBRARY_FOLDER}/{library.name}"
        build_data.update(pure_python=False, tag=f"py3-none-{target.wheel_tag}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
