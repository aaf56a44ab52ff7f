#!/usr/bin/env python3
"""An output validator: validate.py INPUT ANSWER FEEDBACK/ [OPTION...] [COMPARISON...] < OUTPUT

It compares the output with the answer, or asks programs that speak testlib's protocol.
"""
from __future__ import annotations

import argparse
import re
import subprocess
import sys
import tempfile
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from pathlib import Path
from typing import NoReturn

ACCEPTED, REJECTED = 42, 43
NUMBER = re.compile(rb"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,15})?")
INTEGER = re.compile(rb"[-+]?[0-9]+")
CRASH = re.compile(r"^(Traceback \(most recent|panic: |Exception in thread |thread .* panicked|Node\.js v)", re.M)

parser = argparse.ArgumentParser(description=__doc__)
for name in ("input", "answer", "feedback"):
    parser.add_argument(name)
parser.add_argument("--interactor", help="a script beside this file, which speaks testlib's protocol")
parser.add_argument("--checker", help="the same")
parser.add_argument("--kattis", help="such a script that speaks this file's own protocol")
parser.add_argument("--polygon", action="store_true", help="_pc(N) counts to 200, not to 100")
parser.add_argument("--full-marks", type=float, help="the N of a quitp(N) that is a right answer")
parser.add_argument("--partial", action="store_true", help="less than that earns a part of the score")
parser.add_argument("--worth", type=float, help="the case's score, for a judge that reads only score.txt")
options, comparison = parser.parse_known_args()
feedback = Path(options.feedback)


def finish(part: float, message: str = "") -> NoReturn:
    """Gives the case that part of its score."""
    (feedback / "judgemessage.txt").write_text(message, errors="replace")
    if part > 1 + 1e-6:
        sys.exit("the checker gave more than full marks")
    if part <= 0 or part < 1 - 1e-6 and not options.partial:
        sys.exit(REJECTED)
    if options.worth is not None:
        (feedback / "score.txt").write_text(f"{min(part, 1) * options.worth}\n")
    elif options.partial and part < 1:
        (feedback / "score_multiplier.txt").write_text(f"{part}\n")
    sys.exit(ACCEPTED)


def ask(script: str, output: Path, interacts: bool) -> tuple[float, str]:
    """Returns the part of the score that a program of testlib's gives, and its message."""
    command = [str(Path(__file__).parent / script), options.input, str(output), options.answer]
    ended = subprocess.run(["sh", *command], stderr=subprocess.PIPE)
    status, said = ended.returncode, ended.stderr.decode(errors="replace")
    percent = re.search(r"^partially correct \((\d+)\)", said, re.M)
    points = re.search(r"^points (\S+)", said, re.M)
    if status != 0 and CRASH.search(said) and not interacts:  # an interactor may crash at an early end of its input
        sys.exit(f"{script} crashed: {said}")
    if percent:
        part = int(percent[1]) / (200 if options.polygon else 100)
        return part if options.full_marks is not None or options.polygon else 0, said
    if status == 7 and points and options.full_marks is not None:
        return float(points[1]) / options.full_marks if options.full_marks else float(float(points[1]) > 0), said
    if status not in (0, 1, 2, 7, 8):
        sys.exit(f"{script} failed with status {status}: {said}")
    return float(status == 0), said


def is_close(got: bytes, want: bytes, tolerances: dict[str, str]) -> bool:
    """Compares the decimals as they are written."""
    if not NUMBER.fullmatch(got) or not NUMBER.fullmatch(want):
        return False
    if "exact-ints" in comparison and INTEGER.fullmatch(want):
        return False
    with localcontext() as context:
        context.prec, context.Emax, context.Emin = 2000 + len(want), MAX_EMAX, MIN_EMIN
        wanted = Decimal(want.decode())
        miss = abs(Decimal(got.decode()) - wanted)
        limit = max(Decimal(tolerances.get("abs", 0)), Decimal(tolerances.get("rel", 0)) * abs(wanted))
    return miss == 0 or miss < limit or miss == limit and "strict" not in comparison


def sorted_deeply(words: list[bytes]) -> list[bytes]:
    """What stands between the words [ and ] is sorted too, and stays together."""
    levels: list[list[bytes]] = [[]]
    for word in words + [b"]"] * max(0, words.count(b"[") - words.count(b"]")):
        if word == b"[":
            levels.append([])
        elif word == b"]" and len(levels) > 1:
            inner = sorted(levels.pop())
            levels[-1].append(b" ".join([b"[", *inner, b"]"]))
        else:
            levels[-1].append(word)
    return sorted(word for level in levels for word in level)


def items(text: bytes) -> list[bytes]:
    """Splits a text into what the comparison takes one by one."""
    if "exact" in comparison:
        return [text]
    if "lines" in comparison:
        return [line.rstrip() for line in text.rstrip().split(b"\n")]
    if "unordered" in comparison:
        lines = [line.split() for line in text.split(b"\n") if line.strip()]
        return sorted(b" ".join(sorted_deeply(words) if "deep" in comparison else words) for words in lines)
    return (text.lower() if "nocase" in comparison else text).split()


def compare(output: bytes, answer: bytes) -> tuple[float, str]:
    tolerances = dict(word.split("=") for word in comparison if "=" in word) or {"abs": "1e-6", "rel": "1e-6"}
    gots, wants = items(output), items(answer)
    for i, (got, want) in enumerate(zip(gots, wants), 1):
        if got != want and not ("float" in comparison and is_close(got, want, tolerances)):
            return 0, f"item {i}: expected {want[:60]!r}, got {got[:60]!r}"
    if len(gots) != len(wants):
        return 0, f"expected {len(wants)} items, got {len(gots)}"
    return 1, ""


def main(output: Path) -> NoReturn:
    answer = Path(options.answer).read_bytes()
    if options.interactor:
        output.touch()
        part, said = ask(options.interactor, output, interacts=True)
        is_left_to_check = options.checker or options.kattis or output.stat().st_size and answer.strip()
        if part < 1 or not is_left_to_check:
            finish(part, said)
    elif not options.kattis:
        output.write_bytes(sys.stdin.buffer.read())
    if options.kattis:
        command = ["sh", str(Path(__file__).parent / options.kattis), options.input, options.answer, options.feedback]
        sys.exit(subprocess.call(command, stdin=output.open("rb") if options.interactor else None))
    finish(*ask(options.checker, output, interacts=False) if options.checker else compare(output.read_bytes(), answer))


with tempfile.TemporaryDirectory(dir=feedback) as scratch:
    main(Path(scratch) / "output")
