"""Unstructured control flow, to test where the analysis finds joins and temporal divergence.

Any forward edge is allowed, and a back edge may go to any dominator, so the graph is reducible.
There is no cross-lane operation, so reconvergence cannot change the result.
"""

from dataclasses import dataclass, field

from .expressions import comparison
from .kernel import Edge, Kernel, Scope, Value, constant, incoming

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

    @property
    def count(self) -> Value:
        return Value(f"%{self.name}.count", uniform=True)

    def phis(self) -> list[str]:
        counts = [Edge(edge.block, constant(0)) for edge in self.entries]
        counts += [Edge(edge.block, Value(f"%{self.name}.next")) for edge in self.back_edges]
        return [
            f"  %{self.name}.phi = phi i32 {incoming(self.entries + self.back_edges)}",
            f"  {self.count.name} = phi i32 {incoming(counts)}",
        ]


def outcome(k: Kernel) -> Edge:
    return Edge(k.block, k.small() if k.chance(0.7) else k.pick(True))


def go_forward(k: Kernel, source: Block, target: Block) -> str:
    common = [block for block in source.dominators if block in target.dominators]
    target.dominators = common if target.entries else list(source.dominators)
    target.entries.append(outcome(k))
    return f"label %{target.name}"


def branch(k: Kernel, block: Block, later: list[Block], headers: set[Block]) -> None:
    # The next block has to be reached from somewhere.
    first = k.rng.choice(later[:3]) if later[0].entries else later[0]
    others = [other for other in later if other is not first]
    test = comparison(k, k.rng.choice((True, True, True, False)))
    # Prefer loops of several blocks, and several back edges to one header.
    outer = block.dominators[:-1] or [block]
    header = k.rng.choice(outer + [other for other in block.dominators if other in headers])
    if k.chance(0.45) and len(headers | {header}) <= MOST_LOOPS:
        headers.add(header)
        header.back_edges.append(outcome(k))
        bound = k.binary("and", k.pick(k.chance(0.7)), 3)
        again = k.binary("icmp ult", header.count, bound)
        k.line(f"br {again}, label %{header.name}, {go_forward(k, block, first)}")
    elif len(others) >= 2 and k.chance(0.15):
        a, b, c = (go_forward(k, block, to) for to in (first, *k.rng.sample(others, 2)))
        k.line(f"switch {k.binary('and', k.pick(k.chance(0.7)), 3)}, {a} [ i32 0, {b} i32 1, {c} ]")
    elif others and k.chance(0.85):
        second = k.rng.choice(others if k.chance(0.5) else others[:2])
        k.line(f"br {test}, {go_forward(k, block, first)}, {go_forward(k, block, second)}")
    else:
        k.line(f"br {go_forward(k, block, first)}")


def build_graph(k: Kernel) -> None:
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
        if later := blocks[index + 1 :]:
            branch(k, block, later, headers)
    for block in reversed(blocks):
        k.lines[block.line : block.line] = block.phis()
