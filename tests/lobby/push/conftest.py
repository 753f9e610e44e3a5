import json

import pytest


class Outbox:
    """In place of `dispatch`, so that nothing is sent unless a test says so."""

    def __init__(self):
        self.waiting = []

    def __call__(self, task, *args, after):
        self.waiting.append((task, json.dumps(args), after))

    def send(self):
        """Runs the tasks that wait, and those that they start. Returns the delays asked for."""
        delays = []
        while self.waiting:
            task, args, after = self.waiting.pop(0)
            delays.append(after)
            task(*json.loads(args))
        return delays


@pytest.fixture(autouse=True)
def outbox(monkeypatch, settings, push_service):
    settings.PUSH_ORIGINS = [push_service.origin]
    outbox = Outbox()
    for module in ("receivers", "tasks"):
        monkeypatch.setattr(f"lobby.push.{module}.dispatch", outbox)
    return outbox


@pytest.fixture
def subscribe(push_service):
    def subscribe(visitor, *answers):
        device = push_service.new_device(*answers)
        answer = visitor.post("/api/push/subscribe/", **device.subscription)
        assert answer.status_code == 200, answer.content
        return device

    return subscribe
