"""Writes C loops for the pass that splits a loop at the edges of its blocks.

Each is a kernel and a caller that makes the kernel's arrays overlap on some inputs of harness.c.
All data are integers. Floating point comes in only through calls that may set errno, and through
sums that are exact in any order.
"""

from random import Random

INTEGERS = ("i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64")
SIZES = (2, 2, 3, 4, 8, 12, 16, 16, 24, 32, 32, 48, 64, 100, 256)
# The last two are negative or zero for some inputs.
RUNTIME_SIZES = ("m", "m", "e", "e * 8", "1 << (e & 7)", "(i32)m - 30", "d")
# The kernel's pointers are this many elements into their arrays, as subscripts may be negative.
MIDDLE = 500


class BlockLoop:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = Random(seed)
        self.o = self.pick(*INTEGERS)
        self.x, self.p = (self.o if self.chance(0.5) else self.pick(*INTEGERS) for _ in range(2))
        self.t = self.pick(*INTEGERS)
        self.restrict = self.chance(0.35)
        self.index = self.pick("u64", "i64", "i32", "i32", "u32")
        # A counter that wraps cannot be the subscript of the elements, so k is.
        self.wraps = self.chance(0.12)
        if self.wraps:
            self.index = self.pick("u8", "u16", "u32", "u32", "u64")
        self.element = "k" if self.wraps else "i"
        self.start = self.pick_start()
        self.sizes = [self.pick_size() for _ in range(1 + self.chance(0.3))]
        # Whether the kernel reads its pointers and sizes from a struct in each iteration.
        self.reloads = not self.restrict and self.chance(0.2)
        self.sets_errno = self.chance(0.3)
        self.conditional = False

    def pick(self, *choices: str | int) -> str:
        return str(self.random.choice(choices))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick_start(self) -> str:
        if self.wraps:
            return self.pick("-m", "-m", "-64", "m")
        negative = ["-m", "-32"] if self.index.startswith("i") else []
        return self.pick(0, 0, 0, 0, 0, 1, 64, "m", "m", "e * 8", *negative)

    def pick_size(self) -> str:
        return self.pick(*SIZES) if self.chance(0.6) else self.pick(*RUNTIME_SIZES)

    def divide(self, operator: str) -> str:
        """A quotient or a remainder of the counter, of at most 400 either way."""
        number = self.random.randrange(len(self.sizes))
        size = self.sizes[number]
        counter = "i" if self.chance(0.92) else f"({self.index})(i + {self.pick(1, 16, 'e')})"
        if size.isdigit():
            code = f"{counter} {operator} {size}"
        elif size.startswith("1 <<"):
            code = f"{counter} >> (e & 7)" if operator == "/" else f"{counter} & (({size}) - 1)"
        elif size == "d" and not self.conditional:
            code = f"{counter} {operator} ({self.index})e"
        else:
            code = f"{counter} {operator} {'a->' * self.reloads}size{number}"
        unbounded = self.wraps or (size == "(i32)m - 30" and self.index.startswith("u"))
        return f"(({code}) % 200)" if unbounded else f"({code})"

    def array(self, name: str) -> str:
        return f"a->{name}" if self.reloads else name

    def parameter(self) -> str:
        block = self.divide("/")
        subscript = self.pick(
            *[block] * 6,
            f"{block} % (i32)e",
            f"{block} * 2 + 1",
            f"(i64)e - (i64){block}",
            f"(u8)t[{block} & 255]",
        )
        if self.conditional and self.chance(0.4):
            # d is 0 only if no c[i] is set, and then this load would trap.
            subscript = f"{block} + ((i64)(d == 0) << 40)"
        return f"(u32){self.array('p')}[{subscript}]"

    def shared(self, depth: int) -> str:
        if depth == 0:
            return self.parameter() if self.chance(0.85) else f"(u32){self.divide('/')}"
        a, b = self.shared(depth - 1), self.shared(0)
        if self.sets_errno and self.chance(0.6):
            return self.call(a)
        return self.pick(
            f"({a} * {b})",
            f"({a} ^ {b} >> 3)",
            f"({a} / ({b} | 1))",
            f"({b} ? {a} % {b} : 7)",
            f"({b} & 1 ? (u32)t[(u8){a}] : {a} * 3)",
            f"({b} & 2 && {a} & 4 ? 99 / ({a} & 7) : {b})",
        )

    def call(self, argument: str) -> str:
        """A call that sets errno to EDOM, to ERANGE or not at all, by its argument."""
        return f"bits_of(errno_{self.pick('logf', 'sqrtf', 'expf')}((i8){argument}))"

    def varying(self) -> str:
        x, i = self.array("x"), self.element
        element = self.pick(
            *[f"(u32){x}[{i}]"] * 5,
            f"(u32){x}[{self.divide('%')}]",
            f"(u32){self.divide('%')}",
            f"(u32){self.array('o')}[{i}]",
            f"((u32){x}[{i} / 2] >> ({i} & 1) * 4)",
            f"(u32)(i & {self.pick(8, 16, 48, -32)})",
        )
        if self.sizes[0].isdigit() and self.start in ("0", "m") and self.chance(0.2):
            block = f"w[{i} / {self.sizes[0]}]"
            element = f"((u32){block}.codes[{i} % {self.sizes[0]}] * (u32){block}.scale)"
        if self.sets_errno and self.chance(0.08):
            element = self.call(element)
        return f"({element} {self.pick('+', '*', '^')} {self.shared(self.random.randrange(3))})"

    def statement(self) -> str:
        value, o, i = self.varying(), self.array("o"), self.element
        if self.chance(0.6):
            return f"{o}[{i}] = {value};"
        return self.pick(
            f"sum += {value};",
            f"sum += {value};",
            f"total += (i16){value};",
            f"sum ^= {value};",
            f"{{ u32 v = {value}; sum = sum > v ? sum : v; }}",
            f"real += (i8){value};",
            f"{{ sum += last; last = {value}; }}",
            f"{o}[{self.divide(self.pick('/', '%'))}] += {value};",
            f"{o}[(i64){i} + {self.pick(1, 8, -1)}] = {value};",
            f"{self.array('p')}[{self.divide('/')}] = {value};",
        )

    def body(self) -> list[str]:
        condition = ""
        if self.chance(0.4):
            condition = self.pick(
                "c[k]",
                "c[k]",
                f"{self.shared(0)} & 1",
                f"{self.array('x')}[{self.element}] & 3",
                f"c[k] && {self.shared(0)} & 2",
            )
        self.conditional = condition.startswith("c[k]")
        lines = [(f"if ({condition}) " if condition else "") + self.statement()]
        self.conditional = False
        if condition and self.chance(0.25):
            lines.append("else " + self.statement())
        if self.chance(0.25):
            lines.append(self.statement())
        if self.chance(0.1):
            lines.append(f"last = {self.shared(1)};")
        if self.chance(0.04):
            lines.append(f"if ((u8){self.varying()} == 3) break;")
        if self.reloads and self.chance(0.15):
            lines.append(f"if (k == 50) a->size0 = {self.pick(5, 16)};")
        if self.sets_errno and self.chance(0.08):
            lines.append(self.pick("sum += errno;", "if (k == 70) errno = 0;"))
        return lines

    def hints(self) -> str:
        hint = self.pick(
            *[""] * 12,
            "vectorize_width(4)",
            "vectorize_width(2) interleave_count(2)",
            "interleave_count(4)",
            "vectorize_predicate(enable)",
        )
        return f"#pragma clang loop {hint}\n" if hint else ""

    def header(self) -> str:
        first = f"  {self.index} i = {self.start};\n{self.hints()}"
        if self.wraps or self.chance(0.3):
            return f"{first}  for (i64 k = 0; k < (i64)n; k++, i++)"
        return f"{first}  for (i64 k = 0; i < ({self.index})n; k++, i++)"

    def kernel(self, pointers: list[str]) -> str:
        level = self.pick("", "-v3", "-v3", "-v3", "-v4")
        codes = self.sizes[0] if self.sizes[0].isdigit() else 1
        restrict = "restrict " if self.restrict else ""
        parameters = ", ".join(pointer.replace("*", f"*{restrict}") for pointer in pointers)
        body = "".join(f"    {line}\n" for line in self.body())
        return (
            f'TUNED_FOR("arch=x86-64{level}") __attribute__((noinline))\n'
            f"u64 kernel{self.seed}({parameters}, struct arguments{self.seed} *a,\n"
            f"    const {self.t} *restrict t, const i32 *c, u64 m, u64 d, u64 e, u64 n) {{\n"
            "#pragma clang fp reassociate(on)\n"
            f"  const struct {{ {self.x} scale, codes[{codes}]; }} *w = (void *)x;\n"
            f"  {self.index} size0 = a->size0, size1 = a->size1;\n"
            "  u32 sum = 0, last = 1;\n  i32 total = 0;\n  f32 real = 0;\n"
            f"{self.header()} {{\n{body}  }}\n"
            "  return (u64)(last + total + (i32)real) << 32 | sum;\n"
            "}\n"
        )

    def overlaps(self) -> list[str]:
        """Statements that move a.x or a.p into the output, each for one value of e."""
        moves = []
        if not self.restrict and self.x == self.o:
            moves += ["if (e == 3) a.x = a.o;", "if (e == 5) a.x = a.o + 1 - (i32)(n & 2);"]
            moves += [f"if (e == 9) a.x = a.o + {self.pick(-1, -18, -19, 18, 19)};"]
        if not self.restrict and self.p in (self.o, "u8"):
            offset = self.pick(0, 1, 5, -3, 100, 130)
            moves += [f"if (e == 11) a.p = (void *)(a.o + {offset});"]
        return moves

    def function(self) -> str:
        pointers = [f"{self.o} *o", f"const {self.x} *x", f"{self.p} *p"]
        fields = "".join(f"{field}; " for field in (*pointers, f"{self.index} size0, size1"))
        sizes = ", ".join(self.sizes)
        # The kernel may store into its parameters, so it gets a copy that is part of the result.
        return (
            f"struct arguments{self.seed} {{ {fields}}};\n{self.kernel(pointers)}"
            f"u64 loop{self.seed}(void *o, const void *x, const void *p, const void *t,\n"
            "    const i32 *c, u64 m, u64 d, u64 e, u64 n) {\n"
            f"  struct arguments{self.seed} a = {{({self.o} *)o + {MIDDLE}, "
            f"({self.x} *)x + {MIDDLE},\n"
            f"      ({self.p} *)copy_parameters(p) + {MIDDLE}, {sizes}}};\n"
            + "".join(f"  {move}\n" for move in self.overlaps())
            + "  errno = 0;\n"
            f"  u64 result = kernel{self.seed}(a.o, a.x, a.p, &a, t, c, m, d, e, n);\n"
            "  return result + errno * 1001 + hash_parameters();\n"
            "}\n\n"
        )

    def entry(self) -> str:
        types = ", ".join(f"T_{type}" for type in (self.o, self.x, self.p, self.t))
        return f"  {{{self.seed}, loop{self.seed}, {types}, 0}},\n"
