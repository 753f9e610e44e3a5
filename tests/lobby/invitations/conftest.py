import pytest


@pytest.fixture
def befriend():
    def befriend(one, other):
        for asker, asked in (one, other), (other, one):
            assert asker.post(f"/api/friends/{asked.name}/").status_code == 200

    return befriend
