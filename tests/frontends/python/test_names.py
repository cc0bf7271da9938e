"""A released name stays for ever, so none may appear or go by accident."""

import dataclasses
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import qek

MADE_ONLY_BY_QEK = (qek.View, qek.Snapshot, qek.Connection)


def arguments_of(thing):
    """A caller may give them by name."""
    if not inspect.isroutine(thing):
        return ""
    return f"({', '.join(name for name in inspect.signature(thing).parameters if name != 'self')})"


def members_of(kind):
    if inspect.isfunction(kind.__init__) and kind not in MADE_ONLY_BY_QEK:
        yield arguments_of(kind.__init__)
        if not dataclasses.is_dataclass(kind):
            yield from re.findall(r"self(\.[a-z]\w*): ", inspect.getsource(kind.__init__))
    fields = getattr(kind, "__dataclass_fields__", ())  # which its arguments have named
    for base in kind.__mro__:
        if base is kind or base.__name__[0] == "_":
            names = (name for name in vars(base) if name[0] != "_" and name not in fields)
            yield from (f".{name}{arguments_of(getattr(kind, name))}" for name in names)


def public_names():
    found = (module.name for module in pkgutil.iter_modules(qek.__path__))
    for path in ["qek", *(f"qek.{name}" for name in found if name[0] != "_" and name != "libqek")]:
        module = importlib.import_module(path)
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"{path}.{name}{arguments_of(thing)}"
            if inspect.isclass(thing):
                yield from (f"{path}.{name}{member}" for member in members_of(thing))


def test_the_public_names_are_the_pinned_ones():
    pinned = Path(__file__).with_name("names.txt").read_text().splitlines()
    assert sorted(public_names()) == pinned
