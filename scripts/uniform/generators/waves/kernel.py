"""The text of one function under construction, and what is known about its values."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Target:
    cpu: str
    generation: int
    wave: int

    @property
    def mask(self) -> str:
        return f"i{self.wave}"

    @property
    def attributes(self) -> str:
        return (
            f'convergent nounwind "target-cpu"="{self.cpu}" '
            f'"target-features"="+wavefrontsize{self.wave}"'
        )

    @property
    def permutes_halves(self) -> bool:
        return self.wave == 64 and self.generation in (10, 11)


@dataclass(frozen=True)
class Value:
    name: str
    type: str = "i32"
    # The truth, not what LLVM can prove: equal in all lanes that are active at a use.
    uniform: bool = False
    # For a ballot or a compound condition, the conditions that it is made of.
    parts: tuple["Value", ...] = ()

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    def varying(self) -> "Value":
        return replace(self, uniform=False, parts=tuple(part.varying() for part in self.parts))


def constant(number: int, type: str = "i32") -> Value:
    return Value(str(number), type, uniform=True)


TRUE = Value("true", "i1", uniform=True)


@dataclass
class Edge:
    """A way into a block, and the value that it gives to the block's phi."""

    block: str
    value: Value


def incoming(edges: Iterable[Edge]) -> str:
    return ", ".join(f"[ {edge.value.name}, %{edge.block} ]" for edge in edges)


@dataclass
class Scope:
    """What holds at the insertion point."""

    # Values that dominate it. None is poison or a stale register of an inactive lane.
    values: list[Value] = field(default_factory=list)
    whole_wave: bool = False
    # Whether a cross-lane operation here sees the same lanes after any valid transform.
    settled: bool = True

    def copy(self) -> "Scope":
        return replace(self, values=list(self.values))


class Kernel:
    def __init__(
        self,
        name: str,
        rng: random.Random,
        target: Target,
        group: tuple[int, int] | None,
        whole_groups: bool,
    ) -> None:
        self.name = name
        self.rng = rng
        self.target = target
        self.group = group
        # If not, the last work-group of the grid may have shorter rows.
        self.whole_groups = whole_groups
        self.scope = Scope()
        self.allocas: list[str] = []
        self.lines: list[str] = []
        self.helpers: list[str] = []
        self.block = "entry"
        self.names = 0
        self.slots = 0
        self.item = self.keep(self.emit("i32", "call i32 @llvm.amdgcn.workitem.id.x()"))
        self.lane = self.lanes_below(constant(-1), constant(-1))
        owner = self.item if group and group[1] == 1 else self.lane
        self.row = self.emit("ptr addrspace(1)", f"getelementptr [64 x i32], {OUT}, {owner}")

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def line(self, text: str) -> None:
        self.lines.append("  " + text)

    def begin(self, block: str) -> None:
        self.lines.append(f"{block}:")
        self.block = block

    def emit(self, type: str, text: str, uniform: bool = False) -> Value:
        value = Value(self.fresh("%v"), type, uniform)
        self.line(f"{value.name} = {text}")
        return value

    def keep(self, value: Value) -> Value:
        """Offer a value to later statements."""
        self.scope.values.append(value)
        return value

    def binary(self, opcode: str, a: Value, b: Value | int) -> Value:
        b = constant(b, a.type) if isinstance(b, int) else b
        type = "i1" if "cmp" in opcode else a.type
        return self.emit(type, f"{opcode} {a}, {b.name}", a.uniform and b.uniform)

    def cast(self, opcode: str, value: Value, type: str) -> Value:
        return self.emit(type, f"{opcode} {value} to {type}", value.uniform)

    def select(self, condition: Value, a: Value, b: Value) -> Value:
        uniform = condition.uniform and a.uniform and b.uniform
        return self.emit(a.type, f"select {condition}, {a}, {b}", uniform)

    def call(self, type: str, name: str, *arguments: Value | str, uniform: bool = False) -> Value:
        return self.emit(type, f"call {type} @{name}({', '.join(map(str, arguments))})", uniform)

    def lanes_below(self, low: Value, high: Value, base: Value | None = None) -> Value:
        count = self.call("i32", "llvm.amdgcn.mbcnt.lo", low, base or constant(0))
        if self.target.wave == 32 and self.chance(0.5):
            return count
        return self.call("i32", "llvm.amdgcn.mbcnt.hi", high, count)

    def ballot(self, condition: Value, type: str | None = None) -> Value:
        type = type or self.target.mask
        mask = self.call(type, f"llvm.amdgcn.ballot.{type}", condition, uniform=True)
        return replace(mask, parts=(condition,))

    def load(self, index: Value) -> Value:
        offset = self.binary("and", index, 255)
        address = self.emit("ptr addrspace(1)", f"getelementptr i32, {IN}, {offset}")
        return self.emit("i32", f"load i32, {address}", index.uniform)

    def outline(self, body: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
        """Call a new function. Its body may use its two parameters and `show`, and no more."""
        name, caller = self.fresh(f"{self.name}.helper"), (self.lines, self.block)
        self.lines, self.block = ["entry:"], "entry"
        first, second = Value("%first", a.type), Value("%second", b.type)
        result = body(first, second)
        self.line(f"ret {result}")
        head = f"define internal {result.type} @{name}({first}, {second}, {self.row})"
        self.helpers.append("\n".join([f"{head} {self.target.attributes} {{", *self.lines, "}\n"]))
        self.lines, self.block = caller
        return self.call(result.type, name, a, b, self.row)

    def slot(self) -> Value:
        """An address in the output where only this lane writes."""
        self.slots += 1
        return self.emit(self.row.type, f"getelementptr i64, {self.row}, i32 {self.slots % 32}")

    def show(self, value: Value) -> None:
        if value.type == "i1":
            value = self.cast("zext", value, "i32")
        self.line(f"store {value}, {self.slot()}, align 4")

    def recall(self, type: str, uniform: bool | None = None) -> Value | None:
        """An earlier value, most likely a recent one."""
        fit = [v for v in self.scope.values if v.type == type and uniform in (None, v.uniform)]
        return fit[-1 - int(len(fit) * self.rng.random() ** 2)] if fit else None

    def pick(self, uniform: bool | None = None) -> Value:
        value = self.recall("i32", uniform)
        assert value, "the arguments and the work-item id are always in scope"
        return value

    def small(self) -> Value:
        return constant(self.rng.choice((0, 1, 2, 3, 5, 7, 15, 31, 32, 63, 64, -1)))


OUT = Value("%out", "ptr addrspace(1)", uniform=True)
IN = Value("%in", "ptr addrspace(1)", uniform=True)
