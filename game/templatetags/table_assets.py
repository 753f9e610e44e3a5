"""The static files of the table, for templates/game/table_head.html."""

import posixpath
import re
from functools import cache

from django import template

from config.lib import static_files

register = template.Library()

_IMPORT = re.compile(r'\bfrom "(\.[^"]+)"')


@register.simple_tag
def table_stylesheets() -> list[str]:
    return ["game/css/all.css"]


@register.simple_tag
@cache
def table_modules() -> list[str]:
    """Every module that the table imports. Named at once, they load in one round trip, not six."""
    modules = ["game/js/table.js"]
    for module in modules:
        names = _IMPORT.findall(static_files.files()[module].content.decode())
        folder = posixpath.dirname(module)
        imported = dict.fromkeys(posixpath.normpath(f"{folder}/{name}") for name in names)
        modules += [path for path in imported if path not in modules]
    return modules
