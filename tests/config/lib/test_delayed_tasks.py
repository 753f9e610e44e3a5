"""Tasks without a broker: one that waits or hangs holds up no other kind."""

import queue
import threading
import time

from config.lib.tasks import dispatch


def as_task(name, function):
    """Not registered with Celery, whose tasks other tests list."""
    function.name = name
    return function


def test_a_task_waits_for_its_commit_and_its_delay_and_holds_up_no_other(
    db, django_capture_on_commit_callbacks
):
    ran, released = queue.Queue(), threading.Event()
    hang = as_task("hang", lambda: ran.put(released.wait(30)))
    note = as_task("note", lambda word: ran.put(word))
    with django_capture_on_commit_callbacks(execute=True):
        dispatch(hang)
        dispatch(note, "never", after=3600)
        dispatch(note, "soon", after=0.1)
        committed = time.monotonic()
    assert ran.get(timeout=30) == "soon"
    assert time.monotonic() - committed >= 0.1
    released.set()
    assert ran.get(timeout=30) is True
