"""Slow work, in a process that can be killed. rustworkx holds the GIL, so a thread would stall the bot.

A plain subprocess, since multiprocessing would run the host program's main script again in it.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar, cast

from bot.turns import Turns
from core.errors import Refusal
from core.language import say, speak, spoken

P = ParamSpec("P")
T = TypeVar("T")
Process = subprocess.Popen[bytes]

_idle: list[Process] = []  # at most one, kept because starting takes longer than most jobs
_LONG_JOB = 1  # seconds; after one the process ends, to give its memory back


class WorkerFailed(Refusal):
    pass


class Worker:
    def __init__(self, time_limit: float = 120, at_once: int = 2) -> None:
        self.time_limit = time_limit
        self.turns = Turns(at_once)
        self._running: set[Process] = set()

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        answer = await self.turns.run(self._supervise, (spoken(), function, args, kwargs))
        if isinstance(answer, Exception):
            raise answer
        return cast(T, answer)

    def close(self) -> None:
        self.turns.repeats.cancel()
        for process in list(self._running):
            process.kill()

    def _supervise(self, job: object) -> object:
        began = time.perf_counter()
        process = _take()
        assert process.stdin and process.stdout
        self._running.add(process)
        timer = threading.Timer(self.time_limit, process.kill)
        timer.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            _end(process)
            overdue = time.perf_counter() - began >= self.time_limit
            if overdue:
                limit = f"{self.time_limit:g}"
                raise WorkerFailed(
                    say("The worker process took over {seconds} seconds and was stopped.", seconds=limit)
                ) from None
            raise WorkerFailed(say("The worker process died.")) from None
        finally:
            timer.cancel()
            self._running.discard(process)
        if _idle or time.perf_counter() - began > _LONG_JOB:
            _end(process)
        else:
            _idle.append(process)
        return answer


def _take() -> Process:
    with suppress(IndexError):
        process = _idle.pop()
        if process.poll() is None:
            return process
        _end(process)
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("DISCORD_TOKEN", None)
    try:
        # In a session of its own, so that Ctrl-C reaches only the bot.
        command = [sys.executable, "-P", "-c", "from bot.worker import serve; serve()"]
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment, start_new_session=True
        )
    except OSError as error:
        raise WorkerFailed(
            say("The worker process could not start: {strerror}.", strerror=error.strerror)
        ) from None


def _end(process: Process) -> None:
    with suppress(OSError), process:
        process.kill()


@atexit.register
def _end_idle() -> None:
    while _idle:
        _end(_idle.pop())


def serve() -> None:
    """The worker's side. It ends when the bot does."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            language, function, args, kwargs = pickle.load(sys.stdin.buffer)
            speak(language)
            try:
                answer = function(*args, **kwargs)
            except Exception as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()
