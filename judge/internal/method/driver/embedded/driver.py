"""Calls a solution's methods. Package method describes what is read and written.

Its arguments are the solution's path and the plan, in JSON. It uses only what
Python 3.8 has, and imports little, since the solution is charged for it all.
"""

from __future__ import annotations

import gc
import json
import os
import sys
from itertools import islice, takewhile
from types import ModuleType, TracebackType
from typing import Any, BinaryIO, Callable, Iterable, TypedDict

MARKER = "\x1ecpjudge-result "
MOST_ITEMS = 5_000_000

# The site imports everything of these, in this order, so that pow is the built-in one.
SITE_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics "
    "itertools functools operator io sys json builtins typing"
).split()
# Loading these takes longer than most solutions, so they wait until a name is missing.
SLOW_MODULES = ("datetime", "random", "statistics")


class Kind(TypedDict):
    name: str
    fields: list[str]
    roles: list[str]
    supplied: bool


class Function(TypedDict):
    name: str
    then: str
    links: list[tuple[int, int, int]]  # a parameter, its kind of node and its depth


class Plan(TypedDict):
    owner: str
    constructor: Function
    functions: list[Function]
    kinds: list[Kind]


class UnwritableError(Exception):
    """The result is nothing that the site could show."""


def names_in(code: Any) -> set[str]:
    """Returns the global names and attributes that compiled code uses."""
    names = set(code.co_names)
    for constant in code.co_consts:
        if hasattr(constant, "co_names"):
            names |= names_in(constant)
    return names


def import_site_names(scope: dict[str, Any], used: set[str]) -> None:
    """Gives the solution the site's imports."""
    slow_names = {
        "datetime": "date datetime time timedelta timezone tzinfo MINYEAR MAXYEAR",
        "random": "random Random randint randrange choice choices shuffle sample seed uniform getrandbits gauss",
        "statistics": "mean fmean median median_low median_high mode multimode stdev pstdev variance pvariance",
    }
    modules = {}
    for name in SITE_MODULES:
        if name not in SLOW_MODULES or name in used or not used.isdisjoint(slow_names[name].split()):
            exec(f"from {name} import *", scope)
            modules[name] = sys.modules[name]
    modules["array"] = __import__("array")
    for name, module in modules.items():
        scope[name] = callable_module(module, scope.get(name))
    if not used.isdisjoint(("SortedList", "SortedDict", "SortedSet", "SortedKeyList", "sortedcontainers")):
        try:
            exec("import sortedcontainers\nfrom sortedcontainers import *", scope)
        except ImportError:
            return  # the judge names the package if a name is then missing


def callable_module(module: ModuleType, namesake: Any) -> Any:
    """Lets bisect(...) and bisect.bisect(...) both work, as solutions are written both ways."""
    if namesake is None or namesake is module or not callable(namesake):
        return module

    class Both(ModuleType):
        def __call__(self, *args: Any, **keywords: Any) -> Any:
            return namesake(*args, **keywords)

    both = Both(module.__name__)
    vars(both).update(vars(module))
    return both


def node_class(kind: Kind) -> type:
    """Makes a node type whose constructor takes any first few of its fields."""
    defaults = {"int": "0", "bool": "False", "link": "None", "links": "None"}
    params = ", ".join(f"{field}={defaults[role]}" for field, role in zip(kind["fields"], kind["roles"]))
    lines = [f"class {kind['name']}:", f" def __init__(self, {params}):"]
    for field, role in zip(kind["fields"], kind["roles"]):
        lines.append(f"  self.{field} = " + (f"[] if {field} is None else {field}" if role == "links" else field))
    scope: dict[str, Any] = {"__name__": "solution"}
    exec("\n".join(lines), scope)
    made: type = scope[kind["name"]]
    return made


class Nodes:
    """The linked nodes of one case, which are known by their kind and number."""

    def __init__(self, kinds: list[Kind], scope: dict[str, Any], tables: list[list[list[Any]]]) -> None:
        self.kinds = kinds
        self.classes = [scope[kind["name"]] for kind in kinds]
        self.tables = [self.make(kind, cls, rows) for kind, cls, rows in zip(kinds, self.classes, tables)]
        self.links: dict[int, str] = {}
        self.reached: dict[int, tuple[int, Any]] = {}
        self.unwritten: list[tuple[int, Any]] = []

    @staticmethod
    def make(kind: Kind, cls: Any, rows: list[list[Any]]) -> list[Any]:
        nodes = [cls.__new__(cls) for _ in rows]  # the constructor may be the user's own
        for column, (field, role) in enumerate(zip(kind["fields"], kind["roles"])):
            for node, row in zip(nodes, rows):
                value = row[column]
                if role == "links":
                    value = [nodes[i] for i in value]
                elif role == "link" and value is not None:
                    value = nodes[value]
                setattr(node, field, value)
        return nodes

    def resolve(self, link: Any, kind: int, depth: int) -> Any:
        if depth > 0:
            return [self.resolve(item, kind, depth - 1) for item in link]
        return None if link is None else self.tables[kind][link]

    def link_to(self, node: Any, kind: int) -> str:
        if not self.links:
            for k, table in enumerate(self.tables):
                self.links.update((id(known), f"\x1e{k}:{i}") for i, known in enumerate(table))
        if id(node) not in self.links:
            self.links[id(node)] = f"\x1e{kind}:{len(self.tables[kind])}"
            self.tables[kind].append(node)
        if id(node) not in self.reached:
            self.reached[id(node)] = (kind, node)
            self.unwritten.append((kind, node))
        return self.links[id(node)]

    def as_json(self, value: Any) -> Any:
        """Stands in for a value that json does not know."""
        for kind, cls in enumerate(self.classes):
            if isinstance(value, cls):
                return self.link_to(value, kind)
        if hasattr(value, "tolist"):  # an array, or one of numpy's
            return value.tolist()
        if not isinstance(value, Iterable):
            raise UnwritableError(f"the result holds a {type(value).__name__}, which is no value of the site's")
        items = list(islice(value, MOST_ITEMS + 1))
        if len(items) > MOST_ITEMS:
            raise UnwritableError("the result is an iterator that does not end")
        return items

    def write(self, result: Any, argument: Any) -> str:
        """Returns a call's item."""
        if not self.kinds and argument is None and (result is None or type(result) is int):
            return f"[{'null' if result is None else result},null,[]]"
        encode = json.JSONEncoder(default=self.as_json, ensure_ascii=False, separators=(",", ":")).encode
        self.reached.clear()
        try:
            if isinstance(result, dict):
                raise UnwritableError("the result is a dict, which is no value of the site's")
            values = encode([result, argument])[:-1]
            rows: list[str] = []
            while self.unwritten and len(rows) <= MOST_ITEMS:
                kind, node = self.unwritten.pop()
                fields = self.kinds[kind]["fields"]
                rows.append(encode([self.links[id(node)], *(getattr(node, field, None) for field in fields)]))
        except UnwritableError as error:
            return json.dumps([f"\x1e!{error}", None, []])
        except ValueError as error:
            if "Circular reference" not in str(error):
                raise
            return json.dumps(["\x1e!the result is a list that holds itself", None, []])
        return f"{values},[{','.join(rows)}]]"


def arguments(line: bytes, functions: list[Function], nodes: Nodes) -> tuple[Function, int, list[Any]]:
    index, observed, *args = json.loads(line)
    function = functions[index]
    for position, kind, depth in function["links"]:
        if position < len(args):
            args[position] = nodes.resolve(args[position], kind, depth)
    return function, observed, args


def load(path: str, plan: Plan) -> dict[str, Any]:
    """Runs the solution's top level as a module, so that its own test stays out of the way."""
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    module = sys.modules["solution"] = ModuleType("solution")
    module.__file__ = path
    scope = vars(module)
    import_site_names(scope, names_in(code))
    scope.update((kind["name"], node_class(kind)) for kind in plan["kinds"] if kind["supplied"])
    sys.path[0] = os.path.dirname(path)
    exec(code, scope)
    return scope


def hide_driver(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    while trace and trace.tb_next and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def run_case(tables: bytes, stdin: BinaryIO, plan: Plan, scope: dict[str, Any]) -> str:
    """Makes the calls of the case that begins with the line of tables, and returns their items."""
    # The collector would only walk the arguments again and again, while they are made and afterwards.
    gc.disable()
    nodes = Nodes(plan["kinds"], scope, json.loads(tables))
    _, _, first_args = arguments(stdin.readline(), [plan["constructor"]], nodes)
    calls = [arguments(line, plan["functions"], nodes) for line in takewhile(b";\n".__ne__, stdin)]
    getattr(gc, "freeze", bool)()  # PyPy has none
    gc.enable()

    find: Callable[[str], Any] = scope.__getitem__
    if plan["owner"]:
        find = scope[plan["owner"]](*first_args).__getattribute__
    items = []
    for function, observed, args in calls:
        result = find(function["name"])(*args)
        argument = args[observed] if observed >= 0 else None
        if function["then"]:
            argument = result is None or isinstance(result, (str, bytes))
            result = find(function["then"])(result)
        items.append(nodes.write(result, argument))
    return ",".join(items)


def main(path: str, plan: Plan) -> None:
    sys.setrecursionlimit(2_000_000)
    sys.excepthook = hide_driver
    stdin = open(0, "rb", closefd=False)
    stdout = open(os.dup(1), "wb")  # the solution may close its own
    scope = load(path, plan)
    for tables in stdin:
        items = run_case(tables, stdin, plan, scope)
        for stream in (sys.stdout, sys.__stdout__):
            if stream is not None and not stream.closed:
                stream.flush()
        stdout.write(f"{MARKER}[{items}]\n".encode("utf-8", "surrogateescape"))
        stdout.flush()


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]))
