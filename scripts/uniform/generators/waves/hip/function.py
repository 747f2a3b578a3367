"""The source of one function under construction, and its expressions."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..kernel import Target

# Each function has these. Any statement may assign the last two.
PARAMETERS = "uint *row, const uint *in, uint a, uint b, uint x, uint y"
INLINING = ("", "", "__attribute__((always_inline)) ", "__attribute__((noinline)) ")


@dataclass(frozen=True)
class Scope:
    """What holds at the insertion point."""

    # The statement that leaves the function.
    leave: str
    # Constants that are equal in all lanes that are active here, and those that need not be.
    uniform: tuple[str, ...] = ("a", "b")
    varying: tuple[str, ...] = ("lane",)
    # The statements that may jump from here. With none, all lanes reach the end of the block.
    jumps: tuple[str, ...] = ()
    may_leave: bool = True
    depth: int = 0
    loops: int = 0


class Function:
    def __init__(
        self, name: str, rng: random.Random, target: Target, nest: Callable[["Function"], None]
    ) -> None:
        """`nest` writes some statements, with which an idiom fills its blocks."""
        self.name = name
        self.rng = rng
        self.target = target
        self.nest = nest
        self.scope = Scope(leave="return;")
        self.lines: list[str] = []
        self.helpers: list[str] = []
        self.indent = 1
        self.names = 0
        self.slots = 0

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def line(self, text: str) -> None:
        self.lines.append("  " * self.indent + text)

    @contextmanager
    def block(self, head: str = "", tail: str = "") -> Iterator[None]:
        outer = self.scope
        self.line(f"{head} {{".lstrip())
        self.scope = replace(outer, depth=outer.depth + 1)
        self.indent += 1
        yield
        self.indent -= 1
        self.scope = outer
        self.line(f"}} {tail}".rstrip())

    @contextmanager
    def loop(self, head: str, jumps: Sequence[str], tail: str = "") -> Iterator[None]:
        """A loop whose body may use these jumps, and any `goto` that was allowed before."""
        gotos = [jump for jump in self.scope.jumps if jump.startswith("goto")]
        if self.chance(0.3):
            self.line("#pragma nounroll")
        with self.block(head, tail):
            self.scope = replace(self.scope, jumps=(*jumps, *gotos), loops=self.scope.loops + 1)
            yield

    def offer(self, name: str, uniform: bool) -> str:
        """Let later statements of the block use a constant."""
        if uniform:
            self.scope = replace(self.scope, uniform=(*self.scope.uniform, name))
        else:
            self.scope = replace(self.scope, varying=(*self.scope.varying, name))
        return name

    def let(self, value: str, uniform: bool = False) -> str:
        name = self.fresh("v")
        self.line(f"const uint {name} = {value};")
        return self.offer(name, uniform)

    def outline(self, body: Callable[[], str], x: str, y: str, may_leave: bool = True) -> str:
        """Write a function whose statements and result `body` gives, and return a call of it."""
        name, caller = self.fresh(f"{self.name}_helper"), (self.lines, self.indent, self.scope)
        self.lines, self.indent = [], 1
        self.scope = Scope(
            "return x;", may_leave=may_leave, depth=self.scope.depth, loops=self.scope.loops
        )
        self.line("const uint lane = lane_id();")
        self.line(f"return {body()};")
        head = f"DEVICE {self.rng.choice(INLINING)}uint {name}({PARAMETERS}) {{"
        self.helpers.append("\n".join([head, *self.lines, "}\n"]))
        self.lines, self.indent, self.scope = caller
        return f"{name}(row, in, a, b, {x}, {y})"

    def slot(self) -> str:
        """A place in the output where only this lane writes."""
        self.slots += 1
        return f"row[{self.slots}]"

    def show(self, value: str) -> None:
        """Make the output depend on a value."""
        place = self.rng.choice(("x", "y")) if self.chance(0.3) else self.slot()
        if self.scope.loops and self.chance(0.6) or place in ("x", "y"):
            value = f"{place} * 5 + ({value})"
        self.line(f"{place} = {value};")

    def small(self) -> str:
        return f"{self.rng.choice((0, 1, 2, 3, 5, 7, 15, 31, 32, 63))}u"

    def value(self, uniform: bool = False) -> str:
        names = self.scope.uniform if uniform else ("x", "y", *self.scope.varying)
        name = self.rng.choice(names)
        match self.rng.randrange(6):
            case 0:
                return f"in[({name} + {self.rng.choice(self.scope.uniform)}) & 255]"
            case 1:
                other = self.small() if self.chance(0.5) else self.rng.choice(names)
                return f"({name} {self.rng.choice('+-^*')} {other})"
        return name

    def condition(self, uniform: bool = False) -> str:
        value = self.value(uniform)
        match self.rng.randrange(6):
            case 0:
                return f"({value} & {self.rng.choice((1, 2))}) != 0"
            case 1:
                return f"({value} & 3) == ({self.value(True)} & 3)"
            case 2 if not uniform:
                return f"lane {self.rng.choice(('<', '>=', '!='))} {self.small()}"
            case 3:
                both = self.rng.choice(("&&", "||"))
                return f"({self.condition(uniform)} {both} ({value} & 1) == 0)"
        return f"({value} & 7) {self.rng.choice(('<', '>', '!='))} {self.rng.randrange(1, 6)}"
