"""How `roundkeeper erase` asks the running bot, which alone may write: by a file beside the database."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from storage.errors import StorageError


class Request(NamedTuple):
    """An empty file. Its name says it all, so the bot need not be able to read another user's file."""

    database: Path
    account: int
    token: str

    @property
    def path(self) -> Path:
        return Path(f"{self.database.resolve()}-erase-{self.account}-{self.token}")

    @property
    def _answer(self) -> Path:
        return Path(f"{self.database.resolve()}-erased-{self.token}")

    def reply(self, answer: str) -> None:
        try:
            if self.path.exists():
                self._answer.write_text(answer, encoding="utf-8")
        finally:
            self.path.unlink(missing_ok=True)

    def answer(self) -> str | None:
        """The bot removes the request only after it has written the whole answer."""
        if self.path.exists() or not self._answer.exists():
            return None
        return self._answer.read_text("utf-8")

    def withdraw(self) -> None:
        self.path.unlink(missing_ok=True)
        self._answer.unlink(missing_ok=True)


@contextmanager
def asking(database: Path, account: int) -> Iterator[Request]:
    request = Request(database, account, secrets.token_hex(4))
    try:
        request.path.touch()
    except OSError as error:
        raise StorageError(
            f"{request.path.parent} cannot be written to: {error.strerror}. Run this as the bot's user."
        ) from None
    try:
        yield request
    finally:
        request.withdraw()


def waiting(database: Path) -> list[Request]:
    real = database.resolve()
    requests = []
    for path in real.parent.glob("*-erase-*"):
        account, _, token = path.name.removeprefix(f"{real.name}-erase-").partition("-")
        if account.isdecimal():
            requests.append(Request(database, int(account), token))
    return [request for request in requests if request.path.exists()]
