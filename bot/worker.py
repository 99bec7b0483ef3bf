"""Slow work, in a process that can be killed. rustworkx holds the GIL, so a thread would stall the bot."""

import asyncio
import multiprocessing
import signal
import threading
from collections.abc import Callable
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from core.errors import Refusal

T = TypeVar("T")


class WorkerFailed(Refusal):
    pass


def _context() -> Any:
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    # Each job gets a process of its own, forked from a server that has done the slow imports once.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["bot.worker", "core.pairing", "rustworkx"])
    return context


def warm_up() -> None:
    """Start the fork server deaf to Ctrl-C, which would otherwise make it print a traceback."""
    if _context().get_start_method() == "forkserver":
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        forkserver.ensure_running()
        signal.signal(signal.SIGINT, handler)


class Worker:
    def __init__(self, time_limit: float = 120, at_once: int = 2) -> None:
        self.time_limit = time_limit
        self._places = asyncio.Semaphore(at_once)
        self._running: set[BaseProcess] = set()

    async def run(self, function: Callable[..., T], *args: object) -> T:
        async with self._places:
            return cast(T, await asyncio.to_thread(self._supervise, function, args))

    def close(self) -> None:
        for process in list(self._running):
            process.kill()

    def _supervise(self, function: Callable[..., object], args: tuple[object, ...]) -> object:
        context = _context()
        answers, sender = context.Pipe(duplex=False)
        process = context.Process(target=_serve, args=(sender, function, args), daemon=True)
        overdue = threading.Event()

        def stop() -> None:
            overdue.set()
            process.kill()

        # Not poll(timeout), which reads a clock that a simulated Discord holds still.
        timer = threading.Timer(self.time_limit, stop)
        try:
            with answers:
                with sender:
                    process.start()
                self._running.add(process)
                timer.start()
                answer = answers.recv()
        except (EOFError, OSError):
            if overdue.is_set():
                raise WorkerFailed(
                    f"The worker process took over {self.time_limit:g} seconds and was stopped."
                ) from None
            raise WorkerFailed("The worker process died, perhaps for lack of memory.") from None
        finally:
            timer.cancel()
            if process in self._running:
                self._running.discard(process)
                process.kill()
                process.join()
        if isinstance(answer, Exception):
            raise answer
        return answer


def _serve(sender: Connection, function: Callable[..., object], args: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    try:
        sender.send(function(*args))
    except Exception as error:
        sender.send(error)
