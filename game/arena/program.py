"""An outside bot's process: one line in, one line out, within a time and a size."""

import asyncio
import os
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress

LONGEST_ANSWER = 65_536  # bytes
_ERRORS_KEPT = 1500  # the last bytes of its standard error
_SECONDS_TO_EXIT = 1.0
_SECONDS_TO_DIE = 10.0
_SECONDS_FOR_LAST_WORDS = 0.2
_STDIN, _STDOUT = 0, 1

_running: set[int] = set()
_starting = threading.Lock()


class CannotStart(Exception):
    pass


class Breakdown(Exception):
    """After it, nobody can say which question the process would answer next."""

    def __init__(self, code: str, words: str) -> None:
        self.code, self.words = code, words


class Program(asyncio.SubprocessProtocol):
    """Its loop runs only while it is waited for. Otherwise its pipes fill, and hold it back."""

    def __init__(self, command: Sequence[str]) -> None:
        self._output = self._errors = b""
        self._has_ended = False
        self._news, self._exited = asyncio.Event(), asyncio.Event()
        self._loop = asyncio.new_event_loop()
        # In a session of its own, so that whatever it starts can be killed with it.
        start = self._loop.subprocess_exec(lambda: self, *command, start_new_session=True)
        with _starting:
            try:
                self._process, _ = self._loop.run_until_complete(start)
            except OSError as error:
                self._loop.close()
                raise CannotStart(f"cannot start {command[0]!r}: {error.strerror}") from None
            _running.add(self._process.get_pid())
        stdin = self._process.get_pipe_transport(_STDIN)
        self._stdin: asyncio.WriteTransport = stdin  # type: ignore[assignment]

    @property
    def errors(self) -> str:
        """The end of its standard error, safe to show on a terminal."""
        text = self._errors.decode(errors="replace").replace("\r\n", "\n")
        return "".join(c if c.isprintable() or c == "\n" else " " for c in text).strip()

    def ask(self, question: bytes, seconds: float) -> bytes:
        return self._loop.run_until_complete(self._ask(question, seconds))

    async def _ask(self, question: bytes, seconds: float) -> bytes:
        await asyncio.sleep(0)  # Twice: a pipe is read in one round and handed over in the next.
        await asyncio.sleep(0)
        if self._output.strip():
            raise Breakdown("extra_output", f"wrote {quoted(self._output)} without being asked")
        if not self._stdin.is_closing():
            self._stdin.write(question + b"\n")
        try:
            async with asyncio.timeout(seconds):
                while not self._is_answered():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            seen = self._unfinished() or " (is its output flushed?)"
            raise Breakdown("late", f"did not answer in time{seen}") from None
        line, is_whole, rest = self._output.lstrip().partition(b"\n")
        if len(self._output) > LONGEST_ANSWER:
            raise Breakdown("flood", f"wrote over {LONGEST_ANSWER} bytes: {quoted(self._output)}")
        if not is_whole:
            await self._wait_for_exit(_SECONDS_TO_EXIT)
            raise Breakdown("crashed", self._ending() + self._unfinished())
        if rest.strip():
            raise Breakdown("extra_output", f"wrote more than one line: {quoted(self._output)}")
        self._output = b""
        return line

    def _is_answered(self) -> bool:
        output = self._output
        return self._has_ended or b"\n" in output.lstrip() or len(output) > LONGEST_ANSWER

    def _unfinished(self) -> str:
        return f", leaving {quoted(self._output)} without a newline" if self._output.strip() else ""

    def _ending(self) -> str:
        status = self._process.get_returncode()
        if status is None:
            return "closed its standard output"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def finish(self) -> None:
        """Ends its input, and gives it a moment to save what it wants to."""
        self._stdin.close()
        self._loop.run_until_complete(self._wait_for_exit(_SECONDS_TO_EXIT))
        self.kill()

    def kill(self) -> None:
        _kill(self._process.get_pid())
        _running.discard(self._process.get_pid())
        self._loop.run_until_complete(self._wait_for_exit(_SECONDS_TO_DIE))
        self._process.close()
        self._loop.run_until_complete(asyncio.sleep(0))
        self._loop.close()

    async def _wait_for_exit(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._exited.wait()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd != _STDOUT:
            self._errors = (self._errors + data)[-_ERRORS_KEPT:]
        elif len(self._output) <= LONGEST_ANSWER:
            self._output += data
            self._news.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == _STDOUT:
            self._end()

    def process_exited(self) -> None:
        self._exited.set()
        # A child of its own may still hold its output open.
        self._loop.call_later(_SECONDS_FOR_LAST_WORDS, self._end)

    def _end(self) -> None:
        self._has_ended = True
        self._news.set()


def quoted(output: bytes) -> str:
    text = output.strip()
    return repr(text[:120])[1:] + ("..." if len(text) > 120 else "")


def kill_all() -> None:
    """For a process that is about to exit, from any thread. No program starts afterwards."""
    _starting.acquire()
    for pid in list(_running):
        _kill(pid)


def _kill(pid: int) -> None:
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(pid, signal.SIGKILL)
        else:
            os.kill(pid, signal.SIGTERM)
