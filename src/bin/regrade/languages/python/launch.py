"""Runs a script as __main__, with the names and modules that it has on its judge."""

import sys


def use_unnamed_locks() -> None:
    """Each lock of multiprocessing's is a file in /dev/shm, which a confined program cannot write.

    Forked processes can share a semaphore in plain memory, so each lock becomes one of those.
    """
    import ctypes
    import mmap
    import multiprocessing.heap

    native, kept = __import__("_multiprocessing"), []
    rebuild = native.SemLock._rebuild

    def lock(kind: int, value: int, most: int, *_: object) -> object:
        kept.append(ctypes.c_char.from_buffer(mmap.mmap(-1, mmap.PAGESIZE)))
        ctypes.CDLL(None).sem_init(ctypes.byref(kept[-1]), 1, value)
        return rebuild(ctypes.addressof(kept[-1]), kind, most, None)

    vars(lock)["SEM_VALUE_MAX"] = native.SemLock.SEM_VALUE_MAX
    vars(native)["SemLock"] = lock
    vars(multiprocessing.heap.Arena).get("_dir_candidates", []).clear()
    usual = multiprocessing.context._default_context
    vars(usual)["_default_context"] = multiprocessing.get_context("fork")


del sys.argv[0]
path = sys.argv[0]
# Its folder follows the standard library, so that a classmate's heapq.py is not taken for heapq.
del sys.path[0]
at = next((at for at, entry in enumerate(sys.path) if "-packages" in entry), len(sys.path))
sys.path.insert(at, path[: max(path.rfind("/"), path.rfind("\\"))])
script = sys.modules["__main__"] = type(sys)("__main__")
# `python -S` leaves these out.
vars(script).update(__file__=path, exit=sys.exit, quit=sys.exit)
with open(path, "rb") as file:
    source = file.read()
if b"fractions" in source:
    # AtCoder long had Python 3.4, whose only gcd was there.
    vars(__import__("fractions")).setdefault("gcd", __import__("math").gcd)
if b"multiprocessing" in source or b"ProcessPoolExecutor" in source:
    try:
        __import__("multiprocessing").get_context("fork").Lock()
    except PermissionError:
        use_unnamed_locks()
    except ValueError:
        pass  # Windows cannot fork, and confines nothing.
exec(compile(source, path, "exec"), vars(script))  # noqa: S102
