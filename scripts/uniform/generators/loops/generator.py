"""Writes C loops in which some values are the same for a block of iterations.

A loop depends on its seed alone, and has defined behaviour on the inputs of harness.c: integers
are added as unsigned, divisors are checked, and floating-point operations are never reordered.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from .blocks import INTEGERS, BlockLoop

FLOATS = ("f32", "f64")
TYPES = INTEGERS + FLOATS
ARITHMETIC = ("u32", "u64", *FLOATS)
BLOCKS = (2, 4, 4, 8, 8, 16, 16, 16, 32, 64, 256, 3, 12, 24)


@dataclass(frozen=True)
class Value:
    code: str
    type: str

    def to(self, type: str) -> str:
        if self.type in FLOATS and type not in FLOATS:
            # The limits also replace a NaN.
            return f"({type})(i32)__builtin_fmax(__builtin_fmin({self.code}, 1e6), -1e6)"
        return f"({type})({self.code})"


class Loop:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = Random(seed)
        self.o, self.x, self.p, self.t = (self.pick(*TYPES) for _ in range(4))
        if self.chance(0.6):
            self.x = self.o
        self.restrict = self.chance(0.7)
        self.index = self.pick("u64", "u64", "i64", "i32", "u32")
        if self.chance(0.1):
            self.index = self.pick("u8", "u16", "i16")
        self.block = self.pick(*BLOCKS)
        # A regular loop has one block size and plain subscripts, and leaves the width to the
        # cost model. It is the kind in which most is computed once.
        self.regular = self.chance(0.35)
        # Whether the code being written runs only when c[i] is set, and so may divide by d.
        self.conditional = False
        self.count = f"({self.index})n"
        if self.chance(0.15):
            self.count = self.pick(16, 64, 100, 255 if self.index == "u8" else 256)
        self.counts_down = self.chance(0.15)
        self.start = self.pick(1, 4, 16, "m") if self.chance(0.15) else "0"

    def pick(self, *choices: str | int) -> str:
        return str(self.random.choice(choices))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def offset(self) -> str:
        """An invariant quotient or remainder, at most 100."""
        divisor = "d" if self.conditional and self.chance(0.85) else "e"
        type = self.pick("u64", "u64", "u32", "i32", "u8")
        return f"({type})m {self.pick('/', '/', '%')} ({type}){divisor}"

    def block_number(self) -> str:
        if self.regular:
            return f"i / {self.block}"
        block = self.block if self.chance(0.85) else self.pick(*BLOCKS)
        skew = self.pick(1, 4, block) if self.chance(0.1) else 0
        return f"(i + {skew}) / {block}"

    def subscript(self, usual: str) -> str:
        if self.regular or self.chance(0.4 if self.conditional else 0.85):
            return usual
        offset, block = self.offset(), self.block_number()
        return self.pick(
            f"i + {offset}",
            f"i + {offset}",
            f"400 - i + {offset}",
            f"(u32)(i + {offset})",
            f"2 * i + {offset}",
            offset,
            f"{block} + {offset}",
            f"m / ({block} + e)",
            f"i % {self.block}",
            self.pick("(u8)(i + m)", "(u32)i + (u32)m"),
        )

    def fenced_subscript(self) -> str:
        """A block number that is far out of bounds for a vector with no active lane."""
        block = f"i / {self.block}"
        # d is 0 only if no c[i] is set.
        skipped = "d == 0" if self.conditional else f"{block} * {self.block} >= {self.count}"
        return f"{block} + ((u64)({skipped}) << 40)"

    def uniform(self, depth: int) -> Value:
        if depth > 0:
            other = self.uniform(self.random.randrange(depth))
            return self.operation(self.uniform(depth - 1), other)
        if self.chance(0.35 if self.conditional else 0.05):
            return Value(f"p[{self.fenced_subscript()}]", self.p)
        if self.chance(0.7):
            return Value(f"p[{self.subscript(self.block_number())}]", self.p)
        if self.chance(0.6):
            return Value(self.block_number(), self.index)
        return Value(self.pick("m", "e", self.offset()), "u64")

    def varying(self) -> Value:
        element = Value(f"x[{self.subscript('i')}]", self.x)
        if self.chance(0.15):
            element = self.operation(element, Value("i", self.index))
        shared = Value("s", self.p) if self.chance(0.1) else Value("v", "u32")
        if self.chance(0.6):
            shared = self.uniform(self.random.randrange(4))
        type = self.o if self.o in ARITHMETIC else self.pick("u32", "u32", *ARITHMETIC)
        if self.regular:
            shared = self.operation(shared, self.uniform(1))
        if self.chance(0.25):
            return self.operation(element, shared)
        return Value(f"{element.to(type)} {self.pick('+', '*', '-')} {shared.to(type)}", type)

    def operation(self, left: Value, right: Value) -> Value:
        type = self.pick(*ARITHMETIC)
        a, b = left.to(type), right.to(type)
        if self.chance(0.1):
            return Value(f"t[{left.to('u8')}]", self.t)
        if self.chance(0.1):
            narrow = self.pick(*TYPES)
            return Value(left.to(narrow), narrow)
        shared = (f"{a} + {b}", f"{a} * {b}", f"-{a}", f"{a} < {b} ? {a} : {b}")
        if type in FLOATS:
            suffix = "f" if type == "f32" else ""
            call = f"__builtin_{self.pick('exp', 'sqrt', 'floor', 'tanh', 'fabs')}{suffix}"
            return Value(self.pick(*shared, f"{a} / {b}", f"{call}({a})", f"{call}({a})"), type)
        divide = self.pick("/", "%")
        code = self.pick(
            *shared,
            f"{a} ^ {b} >> 3",
            f"{a} << ({b} & 15)",
            f"{a} * 8",
            f"{a} {divide} ({b} | 1)",
            f"{b} ? {a} {divide} {b} : 7",
            f"(i32){a} {divide} (i32)e",
            f"(i16){b} ? (i16){a} {divide} (i16){b} : 0",
            f"__builtin_popcountll({a})",
        )
        return Value(f"({type})({code})", type)

    def statement(self) -> str:
        value = self.varying()
        kind = self.random.random()
        if kind < 0.65:
            return f"o[{self.subscript('i')}] = {value.to(self.o)};"
        if kind < 0.7:
            second = self.uniform(1).to(self.o)
            pair = f"{self.o} *q = o + {self.offset()} + 2 * i;"
            return f"{{ {pair} q[0] = {value.to(self.o)}; q[1] = {second}; }}"
        if kind < 0.75:
            return f"o[{self.subscript('i')}] = {self.uniform(2).to(self.o)};"
        return f"sum {self.pick('+', '+', '^')}= {value.to('u32')};"

    def body(self) -> list[str]:
        lines = [
            f"{self.p} s = p[{self.block_number()}];",
            f"u32 v = {self.uniform(self.random.randrange(3)).to('u32')};",
        ]
        condition = self.pick("", "", "", "", "c[i]", "c[i]", "c[i]", "v & 1", "c[i] && v & 2")
        self.conditional = condition.startswith("c[i]")
        lines.append((f"if ({condition}) " if condition else "") + self.statement())
        self.conditional = False
        if condition and self.chance(0.15):
            lines.append("else " + self.statement())
        if self.chance(0.1):
            lines.append(f"sum += last ^ {self.varying().to('u32')};")
        if self.chance(0.2):
            lines.append("last = v;")
        if not self.counts_down and self.chance(0.12):
            lines += self.early_exit()
        return lines

    def early_exit(self) -> list[str]:
        """An exit that the first iteration takes if d is 0, and code that relies on that."""
        element = Value("x[j]", self.x).to(self.o)
        after = self.pick(
            f"o[1100 + i] = {element}; j += 12 / d;",
            f"o[1100 + i] = ({self.o})j; j += m / d;",
            "if (i == 100 + m % d) break;",
            "if (v == 3) break;",
            "sum += v;",
        )
        return [f"if (i == ({self.index})({self.start} + 30 * d)) break;", after]

    def hints(self) -> str:
        hints = []
        if self.chance(0.15 if self.regular else 0.7):
            hints.append(f"vectorize_width({self.pick(1, 2, 2, 4, 4, 4, 8, 8, 16)})")
        if self.chance(0.6):
            hints.append(f"interleave_count({self.pick(1, 1, 2, 2, 3, 4)})")
        if self.chance(0.2) and "vectorize_width(1)" not in hints:
            hints.append("vectorize_predicate(enable)")
        return f"#pragma clang loop {' '.join(hints)}\n" if hints else ""

    def header(self) -> str:
        if self.counts_down:
            return f"for ({self.index} i = {self.count}; i-- > 0;)"
        return f"for ({self.index} i = {self.start}; i < {self.count}; i++)"

    def straight_line(self) -> str:
        """A loop of conversions that is unrolled, and so is left to the SLP vectorizer."""
        if self.chance(0.8):
            return ""
        value = Value("x[k]", self.x)
        for type in (self.pick("u64", "u64", "i64", *TYPES), self.pick(*FLOATS, *TYPES)):
            value = Value(value.to(type), type)
        if self.chance(0.3):
            value = self.operation(value, Value("p[k]", self.p))
        count = self.pick(4, 8, 8)
        return f"  for (int k = 0; k < {count}; k++)\n    o[1500 + k] = {value.to(self.o)};\n"

    def function(self) -> str:
        level = self.pick("", "-v3", "-v3", "-v3", "-v4", "-v4")
        restrict = "restrict " if self.restrict else ""
        body = "".join(f"    {line}\n" for line in self.body())
        return (
            f'TUNED_FOR("arch=x86-64{level}")\n'
            f"u64 loop{self.seed}(void *{restrict}o_, const void *x_, const void *restrict p_,\n"
            "    const void *restrict t_, const i32 *c, u64 m, u64 d, u64 e, u64 n) {\n"
            f"  {self.o} *o = o_;\n"
            f"  const {self.x} *x = x_;\n"
            f"  const {self.p} *p = p_;\n"
            f"  const {self.t} *t = t_;\n"
            "  u32 sum = 0, last = 1;\n"
            "  u64 j = 0;\n"
            f"{self.hints()}  {self.header()} {{\n{body}  }}\n"
            f"{self.straight_line()}"
            "  return (u64)last << 32 | sum;\n"
            "}\n\n"
        )

    def entry(self) -> str:
        types = ", ".join(f"T_{type}" for type in (self.o, self.x, self.p, self.t))
        may_overlap = not self.restrict and self.o == self.x
        return f"  {{{self.seed}, loop{self.seed}, {types}, {int(may_overlap)}}},\n"


def generate(seeds: Iterable[int]) -> str:
    """Return a C file with the loop of each seed. Even seeds are for the splitting pass."""
    loops: list[Loop | BlockLoop] = [Loop(s) if s % 2 else BlockLoop(s) for s in seeds]
    functions = "".join(loop.function() for loop in loops)
    entries = "".join(loop.entry() for loop in loops)
    return (
        f'#include "harness.h"\n\n{functions}const struct loop loops[] = {{\n{entries}  {{0}}}};\n'
    )
