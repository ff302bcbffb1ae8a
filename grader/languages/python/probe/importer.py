"""Imports one part's modules from the file that the grader compiled."""

import importlib
import marshal
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType


class Importer:
    """build.py writes the file.

    It holds the code of each module, the module that is home to each class, the names of the packages, and the other
    names that a module may be imported by.
    """

    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            self.code, self.homes, self.packages, self.aliases = marshal.load(file)
        self.files = {code.co_filename for code in self.code.values()}
        self.names = {*self.code, *self.packages, *self.aliases}

    def forget(self) -> None:
        """The next import runs each module afresh."""
        for name in self.names:
            sys.modules.pop(name, None)

    def run_as_main(self, name: str) -> None:
        module = ModuleType("__main__")
        module.__package__ = name.rpartition(".")[0]
        self.run(name, module)

    def run(self, name: str, module: ModuleType) -> None:
        module.__file__ = self.code[name].co_filename
        exec(self.code[name], vars(module))

    # Python calls the next three, once this object is on sys.meta_path.

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.names:
            return None
        return ModuleSpec(name, self, is_package=name in self.packages)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name in self.aliases:
            sys.modules[name] = importlib.import_module(self.aliases[name])
        elif name in self.code:
            self.run(name, module)
