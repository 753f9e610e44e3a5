"""A signature as text, such as `async (a, /, b=, *rest, c, **more)`, where `=` marks a default."""

import inspect
from inspect import Parameter

_STARS = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}


def signature_of(function, skip_self=False):
    parameters = list(inspect.signature(function).parameters.values())
    if skip_self and parameters and parameters[0].kind not in _STARS:
        del parameters[0]
    words = [
        _STARS.get(each.kind, "") + each.name + "=" * (each.default is not each.empty)
        for each in parameters
    ]
    kinds = [each.kind for each in parameters]
    if Parameter.KEYWORD_ONLY in kinds and Parameter.VAR_POSITIONAL not in kinds:
        words.insert(kinds.index(Parameter.KEYWORD_ONLY), "*")
    if count := kinds.count(Parameter.POSITIONAL_ONLY):
        words.insert(count, "/")
    return f"{'async ' * inspect.iscoroutinefunction(function)}({', '.join(words)})"


def signature_faults(old, new):
    """How a call that suited `old` could fail with `new`."""
    if old.startswith("async") != new.startswith("async"):
        yield "is no longer async" if old.startswith("async") else "has become async"
    (places, keywords, optional, stars), now = _parse(old), _parse(new)
    new_places, new_keywords, new_optional, new_stars = now
    # An argument that could not be named may be renamed.
    renamed = {a: b for a, b in zip(places, new_places, strict=False) if a not in keywords}
    for place, name in enumerate(places):
        if new_places[place : place + 1] != [renamed.get(name, name)]:
            yield f"no longer takes `{name}` as argument {place + 1}"
    if "*" in stars and len(new_places) > len(places):
        yield f"gives `{new_places[len(places)]}` what went to its `*` arguments"
    for name in sorted(keywords - new_keywords):
        yield f"no longer takes the keyword `{name}`"
    for star in sorted(stars - new_stars):
        yield f"no longer takes `{star}` arguments"
    required = {renamed.get(name, name) for name in {*places, *keywords} - optional}
    for name in sorted({*new_places, *new_keywords} - new_optional - required):
        yield f"now requires `{name}`"


def _parse(text):
    places, keywords, optional, stars = [], set(), set(), set()
    is_positional = True
    for word in filter(None, text.partition("(")[2][:-1].split(", ")):
        name = word.strip("*=")
        if word == "/":
            keywords.clear()
        elif word.startswith("*"):
            is_positional = False
            stars |= {word.removesuffix(name)} if name else set()
        else:
            places += [name] * is_positional
            keywords.add(name)
            optional |= {name} if word.endswith("=") else set()
    return places, keywords, optional, stars
