"""Runs a script again and again, each time in a fork of this interpreter. Package proc has the protocol.

The arguments are the script's path and its own. The server runs none of the user's code and reads
no input, so every fork starts from the same state. If it fails in any way, runs are fresh instead.
"""

import os
import sys

SPAWNER = 3  # the socket

# Importing these prints nothing, reads no input, and leaves no state that a fork cannot renew.
PRELOADABLE = b"""array bisect cmath collections copy dataclasses datetime decimal enum fractions functools graphlib
    heapq io itertools json math operator pprint queue random re statistics string threading time typing
    numpy sortedcontainers""".split()


def words_in(path: str) -> "set[bytes]":
    """Returns the words of a source, without those of its comments."""
    with open(path, "rb") as source:
        code = b" ".join(line.partition(b"#")[0] for line in source)
    return set(code.translate(bytes.maketrans(b".,;\"'", b"     ")).split())


def preload(sources: "list[str]") -> None:
    """Imports the modules that the sources name. None may come from a folder of the user's."""
    whole_path, at_start = sys.path[1:], set(sys.modules)
    added = [os.path.abspath(folder) for folder in os.environ.get("PYTHONPATH", "").split(":") if folder]
    sys.path[:] = [folder for folder in whole_path if folder not in added]
    named = {word for source in sources for word in words_in(source)}
    for name in (b"_socket", b"_thread", b"atexit", b"gc", *(name for name in PRELOADABLE if name in named)):
        try:
            __import__(name.decode())
        except ImportError:
            continue  # the script will find that for itself
    folders = [os.path.dirname(os.path.realpath(source)) for source in sources]
    own = {entry.partition(".")[0] for folder in folders + added if os.path.isdir(folder)
           for entry in os.listdir(folder) if entry.endswith((".py", ".pyc", ".so")) or "." not in entry}
    if not own.isdisjoint(set(sys.modules) - at_start):
        sys.exit("a file of the user's hides a module")
    sys.path[:] = [folders[0], *whole_path]


def serve() -> None:
    """Returns only in a fork, once that has the streams and the folder of a run."""
    import _socket
    import gc

    folder, spawner = os.getcwd(), _socket.socket(fileno=SPAWNER)
    room = _socket.CMSG_SPACE(3 * 4)
    os.closerange(0, SPAWNER)  # so that the descriptors which a fork receives become 0, 1 and 2
    gc.collect()
    getattr(gc, "freeze", bool)()  # or each fork's collector would copy every page; PyPy has none
    while True:
        if os.fork() == 0:
            break
        _, status, usage = os.wait3(0)
        os.write(SPAWNER, b"%d %d %d\n" % (status, (usage.ru_utime + usage.ru_stime) * 1e9, usage.ru_maxrss))
    if not spawner.recvmsg(1, room)[0]:
        os._exit(1)
    spawner.close()
    os.chdir(folder)  # it may have been made anew
    if "numpy.random" in sys.modules:  # Python's own random sees to this itself
        sys.modules["numpy.random"].seed()


def leave_early(exit_handlers: int) -> None:
    """Ends a fork that has succeeded without CPython's teardown, unless that would still have work to do."""
    thread, atexit, gc = sys.modules["_thread"], sys.modules["atexit"], sys.modules["gc"]
    if thread._count() > 0 or atexit._ncallbacks() > exit_handlers:
        return
    for made in gc.get_objects():  # the server's own are frozen, and not listed
        if hasattr(type(made), "__del__"):  # such as an open file, which may have more to write
            return
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    os._exit(0)


def main() -> None:
    if sys.path[0] != "" or sys.version_info < (3, 8):
        sys.exit("this interpreter is unusual")
    del sys.argv[0]
    path = sys.argv[0]
    preload([path, *filter(os.path.isfile, sys.argv[1:2])])  # a driver's first argument is the solution
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    script = type(sys)("__main__")
    vars(script).update(__file__=path, __builtins__=sys.modules["builtins"], __annotations__={}, __cached__=None)
    sys.modules["__main__"] = script
    # PyPy cannot list a fork's objects quickly, and has little to tear down.
    exit_handlers = sys.modules["atexit"]._ncallbacks() if sys.implementation.name == "cpython" else None
    serve()
    try:
        exec(code, vars(script))
    except SystemExit as leaving:
        if leaving.code is not None and (type(leaving.code) is not int or leaving.code != 0):
            raise
    if exit_handlers is not None:
        leave_early(exit_handlers)


server = sys.modules["__main__"]  # keeps these globals alive once the script has taken the name
main()
