"""No regular expression takes more than linear time, so no site's text can hang a crawl.

The patterns are found in the package's source, so a new one is tested without being named here. Each is tried on
texts that begin as a match does, repeat some part of it very often, and then fail to end as it should.
"""

import ast
import random
import re
import signal
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from re import _compiler, _parser
from time import thread_time

import pytest

import crawler
from crawler.parse import relative_times
from tests.support.scripts import SCRIPTS

PACKAGE = Path(crawler.__file__).parent
FOR_TYPED_TEXT = ("settings/", "cli/", "publish/preflight.py", "jobs/many/")  # no site's text reaches these
CALLS = ("compile", "match", "fullmatch", "search", "sub", "subn", "split", "findall", "finditer")
ANCHORED = {"match", "fullmatch"}
SIGNS = "a1 \n-_./%?&=;:,<>\"'"
TEXTS_IN_EACH_SCRIPT = 40
SHORT, LONG = 1_500, 100_000  # characters: to find the slowest text, and to judge by it
# Linear time on a long text is a few hundredths of this, and quadratic time is many times more.
CPU_SECONDS = 1.0


@cache
def trees():
    files = (path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
    return {file: ast.parse((PACKAGE / file).read_bytes()) for file in files if not file.startswith(FOR_TYPED_TEXT)}


@cache
def uses_in(file):
    """Each node of a file, with the node around it."""
    return [(child, node) for node in ast.walk(trees()[file]) for child in ast.iter_child_nodes(node)]


def methods_used_on(call, file):
    """How the pattern of this call is applied. One that is handed to other code may be searched for."""
    if call.func.attr != "compile":
        return {call.func.attr}
    (user,) = (node for child, node in uses_in(file) if child is call)
    if isinstance(user, ast.Attribute):
        return {user.attr}
    if not (isinstance(user, ast.Assign) and isinstance(user.targets[0], ast.Name)):
        return {"search"}
    name = user.targets[0].id
    return {
        getattr(node, "attr", "search")
        for other in ([file] if name.startswith("_") else trees())
        for child, node in uses_in(other)
        if isinstance(child, ast.Name) and child.id == name and isinstance(child.ctx, ast.Load)
    }


class Locals(dict):
    """A word stands in for each local variable that a pattern is built from."""

    def __missing__(self, name):
        return Word("word")


class Word(str):
    def __getattr__(self, name):
        return self


def calls_of_re():
    for file, tree in sorted(trees().items()):
        for node in ast.walk(tree):
            match node:
                case ast.Call(func=ast.Attribute(value=ast.Name(id="re"), attr=name)) if name in CALLS:
                    yield pytest.param(file, node, id=f"{file}:{node.lineno}")


def pattern_of(call, file):
    module = import_module(f"crawler.{file.removesuffix('.py').replace('/', '.')}")
    names = Locals(__builtins__ | vars(module))
    flags = [keyword.value for keyword in call.keywords if keyword.arg == "flags"]
    arguments = [*call.args[: 2 if call.func.attr == "compile" else 1], *flags]
    return re.compile(*(eval(ast.unparse(argument), vars(module), names) for argument in arguments))


def something_like(nodes, letters, dice):
    """A text that the parsed pattern matches, but for its lookarounds and back references."""
    pieces = []
    for kind, value in nodes:
        match kind.name:
            case "LITERAL":
                pieces.append(chr(value))
            case "IN" | "NOT_LITERAL" | "ANY":
                pieces.append(dice.choice(fitting(kind, value, letters)))
            case "BRANCH":
                pieces.append(something_like(dice.choice(value[1]), letters, dice))
            case "SUBPATTERN":
                pieces.append(something_like(value[-1], letters, dice))
            case "ATOMIC_GROUP":
                pieces.append(something_like(value, letters, dice))
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, inner = value
                times = min(most, least + dice.randrange(3), 10)
                pieces += (something_like(inner, letters, dice) for _ in range(times))
    return "".join(pieces)


def fitting(kind, value, letters, known={}):  # noqa: B006  # a cache
    """The characters that a class such as [^/] takes."""
    if (key := (kind, repr(value), letters)) not in known:
        takes = _compiler.compile(_parser.SubPattern(_parser.State(), [(kind, value)])).match
        known[key] = list(filter(takes, letters + SIGNS)) or list(filter(takes, map(chr, range(128)))) or [""]
    return known[key]


def awkward_texts(pattern, write):
    """Each is a start, and a piece to repeat after it."""
    dice, nodes = random.Random(ascii(pattern.pattern)), _parser.parse(pattern.pattern, pattern.flags)
    for _ in range(TEXTS_IN_EACH_SCRIPT):
        example, word = something_like(nodes, write("ab"), dice), write(dice.choice(["a", "ab", "word"]))
        cut = dice.randint(0, len(example))
        part = example[cut : cut + dice.choice([1, 2, 4, len(example)])]
        start = example[:cut]
        yield start, dice.choice([word, word + dice.choice(SIGNS), word + part, part, part, start]) or word


@contextmanager
def cpu_limit(complaint):
    def stop(*_):
        pytest.fail(complaint, pytrace=False)

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def seconds_for(pattern, methods, start, piece, length):
    text = start + piece * (length // len(piece)) + "\0!"
    text = text.encode(errors="replace") if isinstance(pattern.pattern, bytes) else text
    with cpu_limit(f"{pattern.pattern!r:.200} backtracks on {start!r} + {piece!r} * {length // len(piece)}"):
        began = thread_time()
        for method in {method if method in ANCHORED else "findall" for method in methods}:
            getattr(pattern, method)(text)
        return thread_time() - began


def require_linear_time(pattern, methods):
    for write in SCRIPTS.values():
        slowest = max(awkward_texts(pattern, write), key=lambda text: seconds_for(pattern, methods, *text, SHORT))
        seconds_for(pattern, methods, *slowest, LONG)


@pytest.mark.parametrize(("file", "call"), list(calls_of_re()))
def test_a_pattern_takes_linear_time(file, call):
    require_linear_time(pattern_of(call, file), methods_used_on(call, file))


@pytest.mark.parametrize("phrase", ["{0} days ago", "πριν από {0} ημέρες", "{0}일 전", "قبل {0} أيام"])
def test_the_pattern_of_a_relative_time_takes_linear_time(phrase):
    require_linear_time(relative_times._pattern(phrase), {"search"})


@pytest.mark.parametrize(
    ("pattern", "method"),
    [(r"/[^/\d]*(?:%..[^/\d]*)*(?=/[^/])", "match"), (r"(?:\w-?)+@", "search"), (r"<!--.*?-->", "search")],
)
def test_one_that_backtracks_would_be_caught(pattern, method, monkeypatch):
    monkeypatch.setitem(globals(), "CPU_SECONDS", 0.2)
    with pytest.raises(pytest.fail.Exception, match="backtracks"):
        require_linear_time(re.compile(pattern), {method})
