"""Run by the worker, once it has written the engine's files. Its value answers the app's calls."""

import gc
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from pathlib import Path


class CompiledModules:
    """Finds the modules that cannot be imported from an archive."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        file = f"/engine/{name}.wasm"
        if "._" not in name or not Path(file).exists():
            return None
        spec = ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec


gc.disable()  # nothing that the imports make is garbage
sys.meta_path.insert(0, CompiledModules)
sys.path[:0] = ["/engine/upcard.zip", "/engine/libraries.zip"]

from notation.text.grammar import parser  # noqa: E402
from replay.web.engine.calls import answer, call_named  # noqa: E402

call_named("apply")
parser()
gc.freeze()
gc.enable()
answer  # noqa: B018
