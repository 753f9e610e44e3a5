"""Holds the code to a release's Python names, as a program that imports them would.

Nothing here looks at where a name is defined, so it may move, be inherited or become a property.
A fact is under `module`, `module:name` or `module:Class.name`, and may have:

    takes     the signature of a function or a constructor, or of a method without `self`
    has       a class's other attributes
    fields    those of a NamedTuple or a dataclass, in order
    members   an enum's values, by name
    keywords  the fields that a model's constructor takes
"""

import dataclasses
import dis
import inspect
import sys
from importlib import import_module
from itertools import pairwise

from tests.released.signatures import signature_faults, signature_of


def check(facts):
    """Needs a process of its own, since importing config.server installs Twisted's reactor."""
    import django

    django.setup()
    return list(faults(facts))


def faults(facts):
    for path, fact in facts.items():
        try:
            yield from (f"{path} {fault}" for fault in _faults_of(path, fact))
        except Exception as error:
            yield f"{path} is gone: {error!r}"


def first_to_load_django(paths):
    for path in paths:
        try:
            find(path)
        finally:
            if "django" in sys.modules:
                return path  # noqa: B012 - Django's own complaint says less.
    return None


def find(path):
    """What the path names, and what that is an attribute of."""
    module, _, names = path.partition(":")
    found, owner = import_module(module), None
    for name in filter(None, names.split(".")):
        found, owner = getattr(found, name), found
    return found, owner


def takes(path):
    found, owner = find(path)
    name = path.rpartition(".")[2]
    is_static = isinstance(inspect.getattr_static(owner, name, None), staticmethod)
    is_bound = inspect.ismethod(found) or inspect.isclass(found)
    if hasattr(found, "apply_async"):  # a Celery task
        found = found.run
    return signature_of(found, skip_self=inspect.isclass(owner) and not (is_static or is_bound))


def fields_of(cls):
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return list(getattr(cls, "_fields", ()))


def has(cls, name):
    """Also true of what only its instances have."""
    return hasattr(cls, name) or any(
        name in inspect.get_annotations(base) or name in set_by_methods(base)
        for base in cls.__mro__
    )


def set_by_methods(cls):
    """The attributes that the class's own methods set on `self`."""
    names = set()
    for method in filter(inspect.isfunction, cls.__dict__.values()):
        steps = dis.get_instructions(inspect.unwrap(method))
        for before, step in pairwise(steps):
            loaded = before.argval[-1:] if isinstance(before.argval, tuple) else (before.argval,)
            if step.opname == "STORE_ATTR" and loaded == ("self",):
                names.add(step.argval)
    return names


def _faults_of(path, fact):
    found, _ = find(path)
    if "has" in fact and not inspect.isclass(found):
        yield "is no longer a class"
        return
    if "takes" in fact:
        now = takes(path)
        yield from (f"{fault}: it takes {now}" for fault in signature_faults(fact["takes"], now))
    yield from (f"has lost `{name}`" for name in fact.get("has", ()) if not has(found, name))
    if (old := fact.get("fields")) and fields_of(found)[: len(old)] != old:
        yield f"had the fields {old}, and has {fields_of(found)}"
    for name, value in fact.get("members", {}).items():
        if name not in found.__members__ or found[name].value != value:
            yield f"has lost its member {name} = {value!r}"
    for name in fact.get("keywords", ()):
        try:
            found(**{name: getattr(found(), name, None)})
        except (TypeError, AttributeError):
            yield f"no longer takes the keyword `{name}`"
