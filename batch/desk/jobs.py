"""The desk's work, done one piece at a time, away from the requests that wait for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from flask import Response

#: Finished work is remembered, so that a form that is sent again is not acted on again.
_MOST_REMEMBERED = 2000


class SentBack(Response):
    """It leads back to a form that was refused, and may be sent again."""


class Job:
    def __init__(self) -> None:
        self.doing = "Working"
        self.done = 0
        self.total = 0
        self.answer: Future[Response] = Future()

    def progress(self, doing: str, done: int, total: int) -> None:
        self.doing = doing
        self.done = done
        self.total = total

    def has_failed(self) -> bool:
        answer = self.answer
        if not answer.done():
            return False
        if answer.exception():
            return True
        return answer.result().status_code >= 400 or isinstance(answer.result(), SentBack)


class Jobs:
    """With one worker, two tabs never write at once."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1)
        self._lock = Lock()
        self._by_name: dict[str, Job] = {}

    def start(self, name: str, work: Callable[[Job], Response]) -> Job:
        """The job of this name. It is started only if it is new, or has failed."""
        with self._lock:
            job = self._by_name.get(name)
            if job is None or job.has_failed():
                job = self._by_name[name] = Job()
                job.answer = self._worker.submit(work, job)
            if len(self._by_name) > _MOST_REMEMBERED:
                del self._by_name[next(iter(self._by_name))]
            return job

    def get(self, name: str) -> Job | None:
        return self._by_name.get(name)

    def forget(self, name: str) -> None:
        with self._lock:
            self._by_name.pop(name, None)

    def finish(self) -> None:
        """Wait for the work in hand, and drop what has not begun."""
        self._worker.shutdown(cancel_futures=True)
