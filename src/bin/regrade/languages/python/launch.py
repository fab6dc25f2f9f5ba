"""Runs a script as __main__, with the names and modules that it has on its judge."""

import sys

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
exec(compile(source, path, "exec"), vars(script))  # noqa: S102
