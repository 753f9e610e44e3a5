"""Settings that are on or off."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.environment import switch


def test_a_switch_takes_the_usual_words_and_no_others(monkeypatch):
    def read(typed):
        monkeypatch.setenv("MINI101_PUSH", typed)
        return switch("MINI101_PUSH", default=True)

    assert all(read(typed) for typed in ("", "1", "true", "ON", "'Yes'"))
    assert not any(read(typed) for typed in ("0", "False", "off", " no "))
    for typed in ("2", "-1", "0.5", "maybe"):
        with pytest.raises(ImproperlyConfigured, match="MINI101_PUSH is a switch"):
            read(typed)
