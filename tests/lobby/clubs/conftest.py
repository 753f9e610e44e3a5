import pytest

from tests.support.clubs import Circle


@pytest.fixture
def club(four):
    """Ayşe owns it, and the other three are members."""
    return Circle(*four)


@pytest.fixture
def stranger(visitor):
    return visitor("Emre")
