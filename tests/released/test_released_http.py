"""A program written against a release's routes, operations and refusals goes on working."""

from tests.released import operations, refusals, routes
from tests.released.kept import assert_none, each_release_with, read


@each_release_with("routes.json")
def test_its_routes_resolve_and_reverse(release):
    assert_none(routes.faults(read(release / "routes.json")))


@each_release_with("operations.json")
def test_its_operations_take_and_answer_what_they_did(release):
    assert_none(operations.faults(read(release / "operations.json"), operations.record()))


@each_release_with("refusals.json")
def test_its_refusals_keep_a_message_and_their_status(release):
    assert_none(refusals.faults(read(release / "refusals.json")))
