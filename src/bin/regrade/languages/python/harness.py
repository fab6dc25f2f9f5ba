"""Calls a function or a class, and writes the results. call/wire.rs describes both formats."""

from __future__ import annotations

import sys
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

IMPORTS = str.split("@@imports@@")
CLASSES = str.split("@@classes@@")
PLAN = "@@plan@@"
OWN_NODE_CLASS = "@@node@@"
# A right tree may use a subtree twice, but one that repeats more nodes than this goes in a circle.
MOST_REPEATS = 10_000
DEEPEST_LIST = 60


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


# The file's own take their place, if it has any.
NODES: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
SPACES = str.maketrans("\x01\x02\x03\x04", " \n\t\r")
ESCAPES = {code: f"\\u{code:04x}" for code in [*range(32), ord('"'), ord("\\")]}


class NoValue(Exception):
    """Words for a result that cannot be written out."""


def refuse(why: str) -> NoReturn:
    sys.exit(f"regrade cannot make the call: {why}")


def text(token: bytes) -> str:
    return token[token.startswith(b'"') :].decode().translate(SPACES)


CONVERTERS: dict[str, Callable[[bytes], object]] = {
    "integer": int,
    "bigint": int,
    "real": float,
    "text": text,
    "characters": lambda token: list(text(token)),
    "boolean": lambda token: text(token).lower() in ("1", "true"),
}


def read_nodes(tokens: Iterator[bytes], kind: str, links: tuple[str, ...]) -> Any:
    """A list is read as a tree whose nodes have one child."""
    make = NODES[kind]
    try:
        nodes = [None if token == b"null" else make(int(token)) for token in tokens]
        children = iter(nodes[1:])
        for parent in nodes:
            for link in () if parent is None else links:
                setattr(parent, link, next(children, None))
    except (TypeError, AttributeError) as error:
        refuse(f"a {kind} cannot be made from one integer: {error}")
    return nodes[0] if nodes else None


def read(tokens: Iterator[bytes], depth: int, conversion: str) -> Any:
    convert = CONVERTERS.get(conversion)
    if convert and depth == 0:
        return convert(next(tokens))
    count = int(next(tokens))
    if convert and depth == 1:
        return list(map(convert, islice(tokens, count)))
    if depth > 0:
        return [read(tokens, depth - 1, conversion) for _ in range(count)]
    if conversion == "list":
        return read_nodes(islice(tokens, count), "ListNode", ("next",))
    return read_nodes(islice(tokens, count), "TreeNode", ("left", "right"))


def value_of(node: Any) -> Any:
    """A file's own nodes may have another name for it."""
    for name in ("val", "value", "data", "key"):
        if hasattr(node, name):
            return getattr(node, name)
    raise NoValue(f"a {type(node).__name__} with no val")


def list_values(node: Any) -> list[Any]:
    values, seen = [], set()
    while node is not None:
        if id(node) in seen:
            raise NoValue("a list with a cycle")
        seen.add(id(node))
        values.append(value_of(node))
        node = getattr(node, "next", None)
    return values


def tree_values(root: Any) -> list[Any]:
    nodes, seen, count = [root], set(), 0
    for node in nodes:
        if node is not None:
            seen.add(id(node))
            count += 1
            if count - len(seen) > MOST_REPEATS:
                raise NoValue("a tree with a cycle")
            nodes += getattr(node, "left", None), getattr(node, "right", None)
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else value_of(node) for node in nodes]


def written(value: Any, null: str, depth: int) -> str:
    if value is None:
        return null
    if isinstance(value, str):
        return f'"{value.translate(ESCAPES)}"'
    # NumPy has booleans and numbers of its own.
    if type(value).__name__ in ("bool", "bool_"):
        return "true" if value else "false"
    if hasattr(value, "left") and hasattr(value, "right"):
        value, null = tree_values(value), "null"
    elif hasattr(value, "next"):
        value, null = list_values(value), "null"
    elif hasattr(value, "__iter__") and not isinstance(value, dict):
        value = list(value)
    elif hasattr(value, "__index__"):
        return str(int(value))
    elif hasattr(value, "__float__") and not isinstance(value, complex):
        return repr(float(value)).replace("nan", "NaN").replace("inf", "Infinity")
    else:
        raise NoValue(f"a {type(value).__name__}")
    if set(map(type, value)) == {int}:
        return f"[{','.join(map(str, value))}]"
    if depth > DEEPEST_LIST:
        raise NoValue("a list that holds itself")
    return f"[{','.join([written(item, null, depth + 1) for item in value])}]"


def shown(value: Any, is_nodes: bool) -> str:
    try:
        return written(value, "[]" if is_nodes else "null", 0)
    except NoValue as words:
        return f"<{words}>"


class Callee:
    """A row of the plan: a function, a constructor or a method."""

    def __init__(self, row: str) -> None:
        self.name, items, slots, self.result = row.split("|")
        pairs = (item.split(":") for item in items.split())
        self.items = [(int(depth), conversion) for depth, conversion in pairs]
        self.slots = list(map(int, slots.split()))

    def call(self, function: Any, tokens: Iterator[bytes]) -> tuple[Any, list[Any]]:
        """The result, and the items that were read for it."""
        items = [read(tokens, depth, conversion) for depth, conversion in self.items]
        arguments = [items[slot] if slot >= 0 else len(items[~slot]) for slot in self.slots]
        result = function(*arguments)
        # LeetCode takes a node or None by its truth, as from `return node and node.is_end`.
        if self.result == "boolean" and not isinstance(result, (int, float, str)):
            result = bool(result)
        return result, items


FIRST, *METHODS = map(Callee, PLAN.split(";"))


def load(path: str) -> Any:
    """Runs the file, and gives the class, or what makes the object that has the function."""
    del sys.path[0]
    with open(path, "rb") as file:
        source = file.read()
    solution = sys.modules["solution"] = type(sys)("solution")
    vars(solution).update(__file__=path, exit=sys.exit, quit=sys.exit)
    vars(solution).update(NODES)
    for module_name, _, name in (dotted.partition(".") for dotted in IMPORTS):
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
        if [*CLASSES, FIRST.name][0] not in vars(solution):
            raise
        print(f"The file's own code stopped early: {error!r}", file=sys.stderr)
    for name in NODES:
        NODES[name] = getattr(solution, OWN_NODE_CLASS, getattr(solution, name))
    owner: Any = solution
    for name in CLASSES:
        owner = getattr(owner, name)
    if CLASSES:
        return owner
    # Methods may be saved without their class.
    code = getattr(getattr(solution, FIRST.name), "__code__", None)
    is_method = code and code.co_varnames[:1] == ("self",)
    return type("Solution", (), vars(solution)) if is_method else lambda: solution


def call_function(owner: Any, tokens: Iterator[bytes], reports: bool) -> list[str]:
    result, items = FIRST.call(getattr(owner(), FIRST.name), tokens)
    parts = [shown(result, FIRST.result == "nodes")]
    for item, (_, conversion) in zip(items if reports else [], FIRST.items):
        parts.append(shown(item, conversion not in CONVERTERS))
    return parts


def call_class(owner: Any, tokens: Iterator[bytes], _reports: bool) -> list[str]:
    made, _ = FIRST.call(owner, tokens)
    results = ["null"]
    for _count in range(int(next(tokens))):
        method = METHODS[int(next(tokens))]
        result, _ = method.call(getattr(made, method.name), tokens)
        is_void = method.result == "void"
        results.append("null" if is_void else shown(result, method.result == "nodes"))
    return [f"[{','.join(results)}]"]


def main(path: str) -> None:
    sys.setrecursionlimit(1_050_000)
    heading = sys.stdin.buffer.readline()
    count, reports = map(int, heading.split())
    tokens = iter(sys.stdin.buffer.read().split())
    # The file may have a driver of its own that reads the input too.
    sys.stdin.seek(len(heading))
    # Whatever the function prints is a remark, not its answer.
    answers, sys.stdout = sys.stdout, sys.stderr
    owner = load(path)
    for _ in range(count):
        parts = (call_class if METHODS else call_function)(owner, tokens, bool(reports))
        answers.buffer.write(f"[{','.join(parts)}]\n".encode(errors="replace"))
        answers.buffer.flush()


try:
    main(sys.argv[1])
except Exception as fault:  # noqa: BLE001
    # The traceback starts in the solution.
    frames = fault.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    if not frames and not isinstance(fault, MemoryError):
        refuse(repr(fault))
    sys.excepthook(type(fault), fault.with_traceback(frames), frames)
    sys.exit(1)
