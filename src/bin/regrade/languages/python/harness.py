"""Reads arguments, calls a function or a method, and prints the result as contest text."""

from __future__ import annotations

import sys
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

IMPORTS = "@@imports@@"
CLASSES = "@@classes@@"
NAME = "@@name@@"
DEPTHS = "@@depths@@"
CONVERSIONS = "@@conversions@@"
SLOTS = "@@slots@@"
RESULT = "@@result@@"


def text(token: bytes) -> str:
    return token[token.startswith(b'"') :].decode().replace("\x01", " ")


CONVERTERS: dict[str, Callable[[bytes], object]] = {
    "integer": int,
    "bigint": int,
    "text": text,
    "characters": lambda token: list(text(token)),
    "boolean": lambda token: text(token).lower() in ("1", "true"),
}


def read(tokens: Iterator[bytes], depth: int, convert: Callable[[bytes], object]) -> Any:
    if depth == 0:
        return convert(next(tokens))
    count = int(next(tokens))
    if depth == 1:
        return list(map(convert, islice(tokens, count)))
    return [read(tokens, depth - 1, convert) for _ in range(count)]


def listed(items: str) -> list[str]:
    return items.replace(",", " ").split()


def read_arguments() -> list[Any]:
    tokens = iter(sys.stdin.buffer.read().split())
    # The file may have a driver of its own that reads the input too.
    sys.stdin.seek(0)
    plan = zip(listed(DEPTHS), listed(CONVERSIONS))
    items = [read(tokens, int(depth), CONVERTERS[conversion]) for depth, conversion in plan]
    return [items[slot] if slot >= 0 else len(items[~slot]) for slot in map(int, listed(SLOTS))]


def load(path: str) -> Any:
    del sys.path[0]
    with open(path, "rb") as file:
        source = file.read()
    solution = sys.modules["solution"] = type(sys)("solution")
    vars(solution).update(__file__=path, exit=sys.exit, quit=sys.exit)
    for module_name, _, name in (dotted.partition(".") for dotted in listed(IMPORTS)):
        try:
            module = __import__(module_name)
        except ImportError:
            # The solution may define the name itself, or never reach it.
            continue
        setattr(solution, name or module_name, getattr(module, name) if name else module)
    # Its folder follows the standard library, as in launch.py.
    at = next((at for at, entry in enumerate(sys.path) if "-packages" in entry), len(sys.path))
    sys.path.insert(at, path[: max(path.rfind("/"), path.rfind("\\"))])
    try:
        # The solution inherits this file's unevaluated annotations, so `List` needs no import.
        exec(compile(source, path, "exec"), vars(solution))  # noqa: S102
    except (Exception, SystemExit) as error:
        # A driver under the function may want another input, or exit. It is not what is judged.
        if [*listed(CLASSES), NAME][0] not in vars(solution):
            raise
        print(f"The file's own code stopped early: {error!r}", file=sys.stderr)
    owner: Any = solution
    for name in listed(CLASSES):
        owner = getattr(owner, name)
    if CLASSES:
        return getattr(owner(), NAME)
    # Methods may be saved without their class.
    code = getattr(getattr(solution, NAME), "__code__", None)
    is_method = code and code.co_varnames[:1] == ("self",)
    return getattr(type("Solution", (), vars(solution))() if is_method else solution, NAME)


def is_list(value: object) -> bool:
    return hasattr(value, "__iter__") and not isinstance(value, str)


def shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if not is_list(value):
        return str(value)
    items = list(value)
    return ("\n" if items and is_list(items[0]) else " ").join(map(shown, items))


def main(path: str) -> None:
    sys.setrecursionlimit(1_050_000)
    arguments = read_arguments()
    # Whatever the function prints is a remark, not its answer.
    answer, sys.stdout = sys.stdout, sys.stderr
    result = load(path)(*arguments)
    if result is None and RESULT != "required":
        result = next(filter(is_list, arguments), None)
    print(shown(result), file=answer, flush=True)


try:
    main(sys.argv[1])
except Exception as fault:  # noqa: BLE001
    # The traceback starts in the solution.
    frames = fault.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    sys.excepthook(type(fault), fault.with_traceback(frames), frames)
    sys.exit(1)
