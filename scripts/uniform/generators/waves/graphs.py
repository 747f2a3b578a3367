"""Unstructured control flow, to test where the analysis finds joins and temporal divergence.

Any forward edge is allowed, and a back edge may go to any dominator, so the graph is reducible.
A back edge before the loop's last block is a `continue`, after which lanes pass the same block in
different iterations. Some graphs have shuffles, whose results show which lanes were there.

LLVM may remove an edge that no lane takes, even if that takes a block out of its loop. So in a
graph with shuffles, no branch has a condition that LLVM can decide.
"""

from dataclasses import dataclass, field

from .expressions import comparison
from .kernel import IN, Edge, Kernel, Scope, Value, constant, incoming

# Each multiplies the number of steps.
MOST_LOOPS = 3


@dataclass(eq=False)
class Block:
    name: str
    # Its dominators, from the outermost to itself.
    dominators: list["Block"] = field(default_factory=list)
    entries: list[Edge] = field(default_factory=list)
    back_edges: list[Edge] = field(default_factory=list)
    # Where its phis go once all its edges are known.
    line: int = 0
    scope: Scope = field(default_factory=Scope)
    # Whether it has a phi that is `%a` on some edges and poison on the others.
    is_partly_set: bool = False

    @property
    def count(self) -> Value:
        return Value(f"%{self.name}.count", uniform=True)

    def phis(self, k: Kernel) -> list[str]:
        counts = [Edge(edge.block, constant(0)) for edge in self.entries]
        counts += [Edge(edge.block, Value(f"%{self.name}.next")) for edge in self.back_edges]
        phis = [
            f"  %{self.name}.phi = phi i32 {incoming(self.entries + self.back_edges)}",
            f"  {self.count.name} = phi i32 {incoming(counts)}",
        ]
        if self.is_partly_set:
            parts = [Edge(edge.block, Value(k.rng.choice(("%a", "poison")))) for edge in counts]
            phis.append(f"  %{self.name}.part = phi i32 {incoming(parts)}")
        return phis


def outcome(k: Kernel) -> Edge:
    return Edge(k.block, k.small() if k.chance(0.7) else k.pick(True))


def go_forward(k: Kernel, source: Block, target: Block) -> str:
    common = [block for block in source.dominators if block in target.dominators]
    target.dominators = common if target.entries else list(source.dominators)
    target.entries.append(outcome(k))
    return f"label %{target.name}"


def unknown(k: Kernel, block: Block, uniform: bool) -> Value:
    """Two bits that may change in each iteration. LLVM cannot tell that the others are clear."""
    index = k.binary("add", k.rng.choice(block.dominators).count, k.rng.randrange(128))
    index = k.binary("and", index if uniform else k.binary("add", index, k.lane), 255)
    address = k.emit(IN.type, f"getelementptr i32, {IN}, {index}")
    word = k.emit("i32", f"load volatile i32, {address}", uniform)
    # No square is 5 modulo 8.
    never = k.binary("icmp eq", k.binary("and", k.binary("mul", word, word), 7), 5)
    return k.binary("or", k.binary("and", word, 3), k.cast("sext", never, "i32"))


def shuffle(k: Kernel, block: Block) -> None:
    """One that is simplified if all lanes are active, or if all came by the same edge."""
    match k.rng.randrange(5):
        case 0 | 1:
            address = constant(4 * k.rng.choice((0, 0, 1, 7)))
            k.show(k.call("i32", "llvm.amdgcn.ds.bpermute", address, k.binary("add", k.lane, 1)))
        case 2 | 3:
            address = k.binary("shl", k.binary("xor", k.lane, k.rng.choice((1, 5))), 2)
            data = k.binary("or", Value("%b"), 1)
            k.show(k.call("i32", "llvm.amdgcn.ds.bpermute", address, data))
        case _:
            block.is_partly_set = True
            first = k.call("i32", "llvm.amdgcn.readfirstlane.i32", k.lane)
            k.show(k.call("i32", "llvm.amdgcn.readlane.i32", f"i32 %{block.name}.part", first))


def branch(
    k: Kernel, block: Block, later: list[Block], headers: set[Block], has_shuffles: bool
) -> None:
    def two_bits() -> Value:
        uniform = k.chance(0.7)
        return unknown(k, block, uniform) if has_shuffles else k.binary("and", k.pick(uniform), 3)

    # The next block has to be reached from somewhere.
    first = k.rng.choice(later[:3]) if later[0].entries else later[0]
    others = [other for other in later if other is not first]
    if has_shuffles:
        test = k.binary("icmp ult", two_bits(), k.rng.randrange(1, 4))
    else:
        test = comparison(k, k.rng.choice((True, True, True, False)))
    # Prefer loops of several blocks, and several back edges to one header.
    outer = block.dominators[:-1] or [block]
    header = k.rng.choice(outer + [other for other in block.dominators if other in headers])
    if k.chance(0.45) and len(headers | {header}) <= MOST_LOOPS:
        headers.add(header)
        header.back_edges.append(outcome(k))
        again = k.binary("icmp ult", header.count, two_bits())
        k.line(f"br {again}, label %{header.name}, {go_forward(k, block, first)}")
    elif len(others) >= 2 and k.chance(0.15):
        a, b, c = (go_forward(k, block, to) for to in (first, *k.rng.sample(others, 2)))
        k.line(f"switch {two_bits()}, {a} [ i32 0, {b} i32 1, {c} ]")
    elif others and k.chance(0.85):
        second = k.rng.choice(others if k.chance(0.5) else others[:2])
        k.line(f"br {test}, {go_forward(k, block, first)}, {go_forward(k, block, second)}")
    else:
        k.line(f"br {go_forward(k, block, first)}")


def build_graph(k: Kernel, has_shuffles: bool) -> None:
    """Here `uniform` is only a guess, which steers the choice of operands."""
    blocks = [Block(k.fresh("node")) for _ in range(k.rng.randrange(4, 13))]
    headers: set[Block] = set()
    start = Block(k.block, scope=k.scope)
    k.line(f"br {go_forward(k, start, blocks[0])}")
    for index, block in enumerate(blocks):
        k.scope = block.scope = (block.dominators or [start])[-1].scope.copy()
        block.dominators.append(block)
        k.begin(block.name)
        block.line = len(k.lines)
        k.line(f"%{block.name}.next = add {block.count}, 1")
        earlier = k.rng.choice(block.dominators).count
        # If most branches used phis, nearly everything would be divergent.
        joined = k.binary("add", earlier, Value(f"%{block.name}.phi", uniform=True))
        k.keep(joined if k.chance(0.2) else k.binary("xor", earlier, k.pick(True)))
        if k.chance(0.3):
            k.keep(k.binary("add", k.pick(False), earlier))
        if k.chance(0.4):
            k.show(joined)
        if has_shuffles and k.chance(0.6):
            shuffle(k, block)
        if later := blocks[index + 1 :]:
            branch(k, block, later, headers, has_shuffles)
    for block in reversed(blocks):
        k.lines[block.line : block.line] = block.phis(k)
