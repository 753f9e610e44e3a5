"""A program written against a release's sockets is still sent all that it was."""

import pytest

from tests.released import closings, conversation, shapes
from tests.released.kept import assert_none, differences, each_release_with, read


@pytest.fixture(scope="module")
def slow_site(tmp_path_factory):
    with conversation.new_server(tmp_path_factory.mktemp("sockets")) as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="module")
def messages(slow_site):
    return conversation.messages_of(slow_site)


@each_release_with("messages.json")
def test_its_messages_keep_their_fields_and_types(release, messages):
    assert_none(shapes.faults(read(release / "messages.json"), messages))


@each_release_with("closings.json")
def test_sockets_close_with_the_same_codes(release, slow_site):
    assert_none(differences(read(release / "closings.json"), closings.closings_of(slow_site)))
