"""A program that imports a release's Python names goes on working."""

from tests.released import names
from tests.released.kept import apart, assert_none, each_release_with, read


@each_release_with("names.json")
def test_its_names_import_and_take_their_arguments(release):
    assert_none(apart(names.check, read(release / "names.json")))


@each_release_with("without_django.json")
def test_what_loaded_no_django_still_loads_none(release):
    modules = read(release / "without_django.json")
    paths = [f"{module}:{name}" for module, own in modules.items() for name in ["", *own]]
    culprit = apart(names.first_to_load_django, paths)
    assert culprit is None, f"{culprit} loads Django"
