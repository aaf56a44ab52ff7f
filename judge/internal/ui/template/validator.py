#!/usr/bin/env python3
"""Validates an input, strictly: exits with 42 if it is valid, and with 43 if not. The rules are at the end."""
from __future__ import annotations

import json
import math
import re
import sys
from contextlib import contextmanager
from typing import Callable, Hashable, Iterable, Iterator, Sequence, TypeVar

T = TypeVar("T")


class Invalid(Exception):
    """The input breaks a rule."""


def require(holds: object, rule: str) -> None:
    if not holds:
        raise Invalid(rule)


class Reader:
    """Reads values with one space between them, in lines that end with a newline."""

    WORD = re.compile(r"[^\x00- ]*")
    QUOTED = re.compile(r'"(?:\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}|[^"\\\x00-\x1f])*"|[^\x00- ]*')
    INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
    REAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")

    def __init__(self, text: str) -> None:
        self.text, self.at, self.mid_line = text, 0, False
        self.values: list[int | float | str] = []
        self.totals: dict[str, int] = {}
        self.misfits: list[tuple[int, str]] = []

    def token(self, name: str, pattern: re.Pattern[str] = WORD) -> str:
        if self.mid_line:
            require(self.text.startswith(" ", self.at), "want a space, and then " + name)
            self.at += 1
        found = pattern.match(self.text, self.at)
        if not found or not found[0]:
            raise Invalid("want " + name)
        self.at, self.mid_line = found.end(), True
        return found[0]

    def at_line_end(self) -> bool:
        return self.text[self.at:self.at + 1] in ("", "\n")

    def end_line(self) -> None:
        """A line with no values may be left out."""
        if self.text.startswith("\n", self.at):
            self.at += 1
        else:
            require(not self.mid_line, "want the end of the line")
        self.mid_line = False

    def integer(self, name: str, low: int, high: int, unlike: Sequence[int] = (), parity: int | None = None) -> int:
        word = self.token(name)
        if not self.INTEGER.fullmatch(word):
            raise Invalid(f"{name} = {word[:30]!r} is not a plain integer")
        value = int(word)
        if not low <= value <= high:
            raise Invalid(f"{name} = {value} is not in {low}..{high}")
        if value in unlike or parity == 1 - value % 2:
            raise Invalid(f"{name} may not be {value}")
        self.values.append(value)
        return value

    def real(self, name: str, low: float, high: float, decimals: int) -> float:
        """Later rules see the value rounded to so many decimals."""
        word = self.token(name)
        require(self.REAL.fullmatch(word), f"{name} = {word[:30]!r} is not a plain decimal")
        value, scale = float(word), 10.0 ** decimals
        require(low <= value <= high, f"{name} = {word[:30]} is not in {low}..{high}")
        value = math.copysign(math.floor(abs(value) * scale + 0.5), value) / scale
        self.values.append(value)
        return value

    def word(self, name: str, *choices: str) -> str:
        word = self.token(name)
        require(word in choices, f"want {' or '.join(choices)}, not {word[:30]!r}")
        self.values.append(word)
        return word

    def string(self, name: str, least: int, most: int, alphabet: str, quoted: bool = False) -> str:
        word = ""
        if quoted or most > 0 and (least > 0 or not self.at_line_end()):
            word = self.token(name, self.QUOTED if quoted else self.WORD)
        if quoted and word.startswith('"'):
            word = json.loads(word)
        require(least <= len(word) <= most, f"{name} has {len(word)} characters, not {least}..{most}")
        require(set(word) <= set(alphabet), f"{name} has a character that is not in {alphabet}")
        self.values.append(word)
        return word

    def add(self, total: str, term: int, most: int) -> None:
        self.totals[total] = self.totals.get(total, 0) + term
        require(self.totals[total] <= most, f"the sum of {total} passes {most}")

    def rest_of_line(self, least: int, most: int) -> Iterator[int]:
        for i in times(most):
            if i > least and self.at_line_end():
                return
            yield i

    def until(self, closing: str, least: int, most: int) -> Iterator[int]:
        """Counts repetitions from 1, until the input ends or has its closing line."""
        i = 0
        while self.at < len(self.text) and not (closing and self.text.startswith(closing + "\n", self.at)):
            i += 1
            require(i <= most, f"there are more than {most} repetitions")
            yield i
        require(i >= least, f"there are fewer than {least} repetitions")

    def distinct(self, rows: Iterable[int]) -> Iterator[int]:
        seen = set()
        for i in rows:
            start = len(self.values)
            yield i
            seen.add(tuple(self.values[start:]))
            require(len(seen) == i, f"repetition {i} equals an earlier one")

    def edges(self, rows: Iterable[int], vertices: int, *options: str) -> Iterator[int]:
        """Checks the graph whose edges are the first two values of each row."""
        edges: list[tuple[int, int]] = []
        for i in rows:
            start = len(self.values)
            yield i
            u, v = map(int, self.values[start:start + 2])
            require(u != v or "loops" in options, "the edge is a loop")
            require(u <= v or "ordered" not in options, "the edge does not have the smaller vertex first")
            edges.append((u, v))
        plain = edges if "directed" in options else [(min(edge), max(edge)) for edge in edges]
        require("multi" in options or is_distinct(plain), "an edge is there twice")
        require("connected" not in options or joins(edges) >= vertices - 1, "the graph is not connected")
        require("dag" not in options or is_acyclic(edges), "the edges make a cycle")

    def forms(self, count: int) -> Iterator[int]:
        """Gives the forms of a line, from 1, until an attempt at one fits."""
        self.misfits.clear()
        for form in times(count):
            yield form
            if len(self.misfits) < form:
                return
        self.at, furthest = max(self.misfits)
        raise Invalid("the line fits no form: " + furthest)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        at, read, totals = self.at, len(self.values), dict(self.totals)
        try:
            yield
        except Invalid as why:
            self.misfits.append((self.at, str(why)))
            self.at, self.mid_line, self.totals = at, False, totals
            del self.values[read:]


def times(count: int) -> range:
    require(count >= 0, f"the length {count} is negative")
    return range(1, count + 1)


def positions(*lists: Sequence[object]) -> range:
    return times(min(map(len, lists)))


def has(values: Sequence[T], i: int) -> bool:
    return 1 <= i <= len(values)


def element(values: Sequence[T], i: int) -> T:
    require(has(values, i), f"a bound depends on element {i} of {len(values)}")
    return values[i - 1]


def at(values: Sequence[T], i: int, outside: T) -> T:
    return values[i - 1] if has(values, i) else outside


def div(a: int, b: int) -> int:
    """Rounds towards zero. To divide by zero sets no bound."""
    return 2 ** 63 - 1 if b == 0 else a // b if a * b >= 0 else -(-a // b)


def ratio(a: float, b: float) -> float:
    return a / b if b else a * math.inf


def mod(a: int, b: int) -> int:
    return a % abs(b) if b else a


def power(a: int, b: int) -> int:
    """Is exact within 64 bits, and quick beyond them."""
    return int(a ** max(0, min(b, 128 + b % 2)))


def minus(a: float, b: float) -> float:
    """Takes a rounding error for no difference."""
    return 0 if abs(a - b) <= 1e-12 * max(1, abs(a)) else a - b


def square(n: int) -> bool:
    return n >= 0 and math.isqrt(n) ** 2 == n


def pow2(n: int) -> bool:
    return n > 0 and n & (n - 1) == 0


def prime(n: int) -> bool:
    """Is the test of Miller and Rabin, with bases that make it exact within 64 bits."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n <= bases[-1]:
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(pow(a, odd, n) == 1 or any(pow(a, odd << k, n) == n - 1 for k in range(twos)) for a in bases)


def is_sorted(values: Sequence[float] | Sequence[str]) -> bool:
    return list(values) == sorted(values)


def is_distinct(values: Sequence[Hashable]) -> bool:
    return len(set(values)) == len(values)


def joins(edges: list[tuple[int, int]]) -> int:
    """Counts the edges of a spanning forest."""
    parent: dict[int, int] = {}

    def root(v: int) -> int:
        while v in parent:
            parent[v] = parent.get(parent[v], parent[v])
            v = parent[v]
        return v

    for u, v in edges:
        if root(u) != root(v):
            parent[root(u)] = root(v)
    return len(parent)


def is_acyclic(edges: list[tuple[int, int]]) -> bool:
    targets: dict[int, list[int]] = {}
    incoming: dict[int, int] = {}
    for u, v in edges:
        targets.setdefault(u, []).append(v)
        incoming[v] = incoming.get(v, 0) + 1
    free = [u for u in targets if u not in incoming]
    while free:
        for v in targets.get(free.pop(), []):
            incoming[v] -= 1
            if incoming[v] == 0:
                free.append(v)
    return not any(incoming.values())


def main(*readings: Callable[[Reader], None]) -> None:
    """Applies the reading that an argument names, or else the first."""
    read = next((r for r in readings if r.__name__ in sys.argv[1:]), readings[0])
    given = Reader(sys.stdin.buffer.read().decode(errors="replace"))
    try:
        read(given)
        require(given.at == len(given.text), "want the end of the input")
    except (Invalid, json.JSONDecodeError) as why:
        print("line", given.text.count("\n", 0, given.at) + 1, "or the one before:", why, file=sys.stderr)
        sys.exit(43)
    sys.exit(42)
