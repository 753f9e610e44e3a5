"""How `--dist loadgroup` shares the tests out among its workers."""

from collections import Counter

import pytest

# These start services of their own, and take longest.
FIRST = ("tests/cluster", "tests/hosting", "tests/released")


def _group(item):
    """A file, or all of tests/cluster, so that its cluster is started once."""
    path = item.nodeid.partition("::")[0]
    return FIRST[0] if path.startswith(FIRST[0]) else path


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not hasattr(config, "workerinput"):
        return
    sizes = Counter(map(_group, items))

    def place(item):
        # A file of many tests is a quick one. With those last, the workers end together.
        group = _group(item)
        return group != FIRST[0], not group.startswith(FIRST), sizes[group], group

    items.sort(key=place)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group(item)))
