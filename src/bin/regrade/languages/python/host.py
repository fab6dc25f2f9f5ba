"""Forks a warm interpreter for each run of a script. run/warm/host.rs describes the messages."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys

FILES = (io.FileIO, io.BufferedReader, io.BufferedWriter, io.BufferedRandom, io.TextIOWrapper)
LIBRARY = os.path.dirname(os.__file__) + os.sep
# Importing these does something that a run could see.
NEVER_PRELOADED = ("__main__", "this", "antigravity", "site", "readline", "multiprocessing")


def serve() -> int | None:
    """Returns in each child. The first is given a pipe on which to list the modules it used."""
    requests, replies = map(int, os.environ.pop("REGRADE_PIPES").split())
    names_in, names_out = os.pipe()
    is_first = True
    settle()
    os.write(replies, b"\n")
    while os.read(requests, 1):
        child = os.fork()
        if child == 0:
            os.close(requests)
            os.close(replies)
            return names_out if is_first else None
        reply = ending_of(child)
        if is_first:
            os.write(names_out, b" ")
            preload(os.read(names_in, 1 << 16).decode().split())
            is_first = False
        os.write(replies, reply)
    os._exit(0)


def ending_of(child: int) -> bytes:
    _, status, usage = os.wait4(child, 0)
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return b"%d %d %d\n" % (status, (usage.ru_utime + usage.ru_stime) * 1e6, peak)
    # A process that the run left behind is now our child, and could disturb the next run.
    os._exit(1)


def standard_modules() -> list[str]:
    def is_standard(name: str, path: str) -> bool:
        is_in_library = path.startswith(LIBRARY) and "-packages" not in path
        return (is_in_library or name in sys.builtin_module_names) and name.split(".")[
            0
        ] not in NEVER_PRELOADED

    modules = list(sys.modules.items())
    return [name for name, module in modules if is_standard(name, file_of(module))]


def file_of(module: object) -> str:
    return str(getattr(module, "__file__", ""))


def preload(names: list[str]) -> None:
    for name in names:
        if name not in sys.modules:
            __import__(name)
    settle()


def settle() -> None:
    """Hides today's objects from the collector, which would copy their pages in every child."""
    if hasattr(gc, "freeze"):
        gc.freeze()


def outputs() -> list[io.TextIOWrapper]:
    """Never kept in a global: it would outlive the shutdown, and so miss its last flush."""
    return [stream for stream in (sys.__stdout__, sys.__stderr__) if stream]


def needs_finalizing(callbacks: int) -> bool:
    """Whether the interpreter's shutdown, which takes longer than a small run, could be seen."""
    if callbacks < 0 or exit_callbacks() != callbacks or sys.modules["_thread"]._count():
        return True
    if sys.stdout not in outputs() or sys.stderr not in outputs():
        return True
    objects = gc.get_objects()
    kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    return bool(kinds) and not all(is_settled_file(one) for one in objects if type(one) in kinds)


def exit_callbacks() -> int:
    return atexit._ncallbacks() if sys.implementation.name == "cpython" else -1


def is_settled_file(file: object) -> bool:
    if not isinstance(file, io.IOBase) or type(file) not in FILES:
        return False
    try:
        return not file.writable()
    except ValueError:
        return True  # It is closed.


def main() -> None:
    del sys.argv[0]
    path = sys.argv[0]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    names_out = serve()
    # A script whose folder would hide a standard module is run through launch.py.
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        sys.path[0] = os.path.dirname(os.path.realpath(path))

    # Made in the child, since what was frozen is never finalized.
    script = sys.modules["__main__"] = type(sys)("__main__")
    vars(script).update(__file__=path, __cached__=None, __builtins__=sys.modules["builtins"])
    callbacks = exit_callbacks()
    try:
        exec(code, vars(script))  # noqa: S102
    except SystemExit as ending:
        if ending.code is not None and (ending.code != 0 or not isinstance(ending.code, int)):
            raise
    finally:
        if names_out is not None:
            os.write(names_out, " ".join(standard_modules()).encode())
    if not needs_finalizing(callbacks):
        for stream in outputs():
            if not stream.closed:
                stream.flush()
        os._exit(0)


main()
