"""Lists the public Python names from the source, as the facts that names.py checks."""

import ast
import enum
import inspect
import logging
from importlib import import_module
from typing import Protocol

from tests.released import names
from tests.released.kept import ROOT, apart

PACKAGES = ("config", "game", "lobby", "ratings")
_CONSTRUCTORS = {"__init__", "__new__"}


def record():
    return apart(public_names)


def record_without_django():
    """For each module that loads no Django, the names to fetch from it."""
    facts = record()
    return {
        module: [name for name in _names_in(module, facts) if "." not in name]
        for module in facts
        if ":" not in module and not apart(names.first_to_load_django, [module])
    }


def _names_in(module, facts):
    return [path.partition(":")[2] for path in facts if path.startswith(f"{module}:")]


def public_names():
    import django

    django.setup()
    facts = {}
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        parts = file.relative_to(ROOT).with_suffix("").parts
        path = ".".join(parts).removesuffix(".__init__")
        if "migrations" in parts or "._" in path:
            continue
        module, facts[path] = import_module(path), {}
        defined = dict(_defined(ast.parse(file.read_text())))
        for name, node in (dict.fromkeys(getattr(module, "__all__", ())) | defined).items():
            if hasattr(module, name) and not isinstance(getattr(module, name), logging.Logger):
                facts |= _facts_of(f"{path}:{name}", node)
    return facts


def _defined(scope):
    """The public names that a module or a class binds, other than by importing."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            if not node.name.startswith("_"):
                yield node.name, node
        elif isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Store) and not node.id.startswith("_"):
                yield node.id, None
        elif not isinstance(node, ast.comprehension | ast.Lambda):
            yield from _defined(node)


def _facts_of(path, node):
    found, _ = names.find(path)
    if isinstance(node, ast.ClassDef):
        return _class_facts(path, found, node)
    is_function = inspect.isfunction(found) or (node is not None and callable(found))
    return {path: {"takes": names.takes(path)} if is_function else {}}


def _class_facts(path, cls, node):
    fact, inner = {}, {}
    ours = [base for base in cls.__mro__ if base.__module__.partition(".")[0] in PACKAGES]
    attributes = {name for name in names.set_by_methods(cls) if not name.startswith("_")}
    if issubclass(cls, enum.Enum):
        fact["members"] = {name: member.value for name, member in cls.__members__.items()}
    elif Protocol not in cls.__bases__ and any(_CONSTRUCTORS & set(vars(base)) for base in ours):
        fact["takes"] = names.takes(path)
    if fields := names.fields_of(cls):
        fact["fields"] = fields
    if hasattr(cls, "DoesNotExist"):
        columns, links = cls._meta.concrete_fields, cls._meta.related_objects
        fact["keywords"] = sorted({name for f in columns for name in (f.name, f.attname)})
        attributes |= {*fact["keywords"], *(f.get_accessor_name() for f in links if not f.hidden)}
    for name, child in _defined(node):
        found = getattr(cls, name, None)
        if child is not None and callable(found) and name != "Meta":
            inner |= _facts_of(f"{path}.{name}", child)
        elif name != "Meta" and names.has(cls, name):
            attributes.add(name)
    fact["has"] = sorted(attributes - {*fields, *fact.get("members", ())})
    return {path: fact} | inner
