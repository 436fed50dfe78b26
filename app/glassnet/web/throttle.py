"""Slows the guessing of class codes without locking out a class that shares one address."""

from time import monotonic

from glassnet.messages import Problem

# Wrong guesses allowed at once, and then per second. One browser runs out long before its address does.
BROWSER, ADDRESS = (8, 0.1), (300, 5.0)
MOST_REMEMBERED = 10_000


class Guesses:
    def __init__(self) -> None:
        self._clear_at: dict[str, float] = {}  # when each guesser's wrong guesses will all be forgiven

    def check(self, owner: str, address: str) -> None:
        for key, (burst, rate) in ((owner, BROWSER), (address, ADDRESS)):
            if (self._clear_at.get(key, 0) - monotonic()) * rate > burst - 1:
                raise Problem("too_many_guesses")

    def note_wrong(self, owner: str, address: str) -> None:
        now = monotonic()
        if len(self._clear_at) > MOST_REMEMBERED:
            self._clear_at = {key: time for key, time in self._clear_at.items() if time > now}
        for key, (_, rate) in ((owner, BROWSER), (address, ADDRESS)):
            self._clear_at[key] = max(now, self._clear_at.get(key, 0)) + 1 / rate
