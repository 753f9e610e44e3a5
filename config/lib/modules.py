"""Which of the browser's modules a script brings with it."""

import posixpath
import re

from config.lib import static_files

_AT_ONCE = re.compile(r'\bfrom "(\.[^"]+)"')
# A type in a comment may match too, and at worst adds a module.
_EVER = re.compile(r'\b(?:from |import |import\()"(\.[^"]+)"')


def source_of(module: str) -> str:
    return static_files.files()[module].content.decode()


def with_imports(*scripts: str, later_too: bool = False) -> list[str]:
    """These static files, and all that they import. `later_too` follows `import()` as well."""
    modules = list(scripts)
    for module in modules:
        names = (_EVER if later_too else _AT_ONCE).findall(source_of(module))
        folder = posixpath.dirname(module)
        imported = dict.fromkeys(posixpath.normpath(f"{folder}/{name}") for name in names)
        modules += [path for path in imported if path not in modules]
    return modules
