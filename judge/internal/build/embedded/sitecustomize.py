"""Python runs this before a program. It lists the files that the program reads, in "loaded" beside this one."""

import atexit
import os
import sys


def trace() -> None:
    here = os.path.dirname(__file__)
    log = os.open(os.path.join(here, "loaded"), os.O_RDWR | os.O_APPEND)
    known = set(os.read(log, 1 << 20).split(b"\0"))
    # The folder two levels up holds the case's own data, and the other is Python's library.
    passed_over = (os.path.abspath("../..") + "/", os.path.dirname(os.__file__) + "/")

    def record(name: object) -> None:
        if not isinstance(name, (str, bytes, os.PathLike)):
            return
        path = os.path.abspath(os.fsdecode(name))
        if os.fsencode(path) not in known and not path.startswith(passed_over):
            known.add(os.fsencode(path))
            os.write(log, os.fsencode(path) + b"\0")

    def audit(event: str, args: "tuple[object, ...]") -> None:
        if event == "open" and isinstance(args[2], int) and not args[2] & (os.O_WRONLY | os.O_RDWR):
            record(args[0])
        elif event == "exec":  # a module may have come from its bytecode, with its source never opened
            record(getattr(args[0], "co_filename", None))

    def record_modules() -> None:  # for an interpreter that does not audit its imports
        for module in list(sys.modules.values()):
            record(getattr(module, "__file__", None))

    atexit.register(record_modules)
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(audit)

    # This file has hidden any other of its name.
    sys.path.remove(here)
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this


trace()
