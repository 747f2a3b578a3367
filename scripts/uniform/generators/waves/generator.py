"""Builds a program's control flow from a seed.

Without convergence tokens LLVM may move a block that leads only to a loop's exit out of the
loop, and lanes that ran it in different iterations then run it together. So in a loop that
lanes can leave at different times, cross-lane operations go only where every iteration passes.
The idioms of loops.py and the graphs of graphs.py are the exceptions.
"""

import random
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from . import idioms, loops
from .expressions import arithmetic, condition, secretly_uniform
from .graphs import build_graph
from .kernel import IN, OUT, Edge, Kernel, Target, Value, constant, incoming

TARGETS = [
    Target("gfx900", 9, 64),
    Target("gfx1030", 10, 32),
    Target("gfx1100", 11, 64),
    Target("gfx1200", 12, 64),
]
GROUPS = [
    (256, 1),
    (256, 1),
    (64, 1),
    (128, 2),
    (128, 2),
    (96, 1),
    (100, 1),
    (65, 2),
    (32, 4),
    None,
]
IDIOMS = {idiom.__name__: idiom for idiom in idioms.WITHIN_LANE + idioms.CROSS_LANE + loops.IDIOMS}
WEIGHTS = {"readanylane": 4, "ballot": 2, "assume": 2, "shuffle": 2, "bpermute": 2}
WEIGHTS |= {"fixed_pattern": 2}
MAX_DEPTH = 3
GRAPH_SHARE = 0.15
# These are among the graphs.
SHUFFLE_GRAPH_SHARE = 0.1

PRELUDE = """target triple = "amdgcn-amd-amdhsa"

define internal i32 @mix(i32 %x) nounwind {
  %y = mul i32 %x, 5
  ret i32 %y
}

define internal i32 @mix.opaque(i32 %x) noinline nodivergencesource nounwind {
  %y = xor i32 %x, 9
  ret i32 %y
}

"""


@dataclass
class Loop:
    exit: str
    divergent: bool
    exits: list[Edge] = field(default_factory=list)
    # What is in scope at the first way out, and so at all of them.
    surviving: list[Value] | None = None


class Generator:
    def __init__(self, seed: int, without: Collection[str]) -> None:
        rng = random.Random(seed)
        target, group = rng.choice(TARGETS), rng.choice(GROUPS)
        self.k = Kernel(f"p{seed}", rng, target, group, whole_groups=rng.random() < 0.6)
        self.loops: list[Loop] = []
        self.budget = rng.randrange(4, 10)
        # A few idioms to a program, so that they meet each other often.
        names = [name for name in IDIOMS if name not in without] or ["compute"]
        chosen = rng.choices(names, [WEIGHTS.get(name, 1) for name in names], k=3)
        self.idioms = [IDIOMS[name] for name in chosen]
        self.may_shuffle = "bpermute" in names

    def function(self) -> str:
        k = self.k
        is_kernel = k.chance(0.8)
        k.scope.values += [Value("%a", uniform=True), Value("%b", uniform=True)]
        k.keep(k.load(k.lane) if is_kernel else Value("%x"))
        if k.group and k.whole_groups and is_kernel:
            k.scope.whole_wave = k.group[0] * k.group[1] % k.target.wave == 0
        if (roll := k.rng.random()) < GRAPH_SHARE:
            build_graph(k, has_shuffles=self.may_shuffle and roll < SHUFFLE_GRAPH_SHARE)
        else:
            while self.budget > 0:
                self.statement(0)
        k.show(k.pick())
        k.line("ret void")

        if is_kernel:
            head = f"amdgpu_kernel void @{k.name}"
            parameters = f"{OUT.type} noalias %out, {IN.type} %in, i32 %a, i32 %b"
        else:
            head = f"void @{k.name}"
            parameters = (
                f"{OUT.type} inreg %out, {IN.type} inreg %in, i32 inreg %a, i32 inreg %b, i32 %x"
            )
        attributes = k.target.attributes + ' "uniform-work-group-size"' * k.whole_groups
        if k.group:
            x, y = k.group
            attributes += (
                f' "amdgpu-flat-work-group-size"="{x * y},{x * y}"'
                f" !reqd_work_group_size !{{i32 {x}, i32 {y}, i32 1}}"
            )
        body = "\n".join(["entry:", *k.allocas, *k.lines])
        return "\n".join([f"define {head}({parameters}) {attributes} {{\n{body}\n}}\n", *k.helpers])

    def statements(self, depth: int, most: int) -> None:
        for _ in range(self.k.rng.randint(1, most)):
            if self.budget > 0:
                self.statement(depth)

    def statement(self, depth: int) -> None:
        k = self.k
        self.budget -= 1
        roll = k.rng.random()
        if self.loops and self.loops[-1].divergent and roll < 0.25:
            self.leave_loop()
        elif depth < MAX_DEPTH and 0.25 < roll < 0.45:
            self.branch(depth + 1)
        elif depth < MAX_DEPTH and len(self.loops) < 2 and 0.45 < roll < 0.62:
            if self.allows(idioms.readanylane):
                k.keep(secretly_uniform(k))
            header = k.fresh("loop")
            k.line(f"br label %{header}")
            self.loop(depth + 1, header, [Edge(k.block, k.pick())])
        elif depth == 0 and roll < 0.02:
            self.early_return()
        else:
            if k.chance(0.4):
                k.keep(arithmetic(k, k.rng.choice((True, None))))
            idiom = k.rng.choice(self.idioms)
            (idiom if self.allows(idiom) else idioms.compute)(k)

    def allows(self, idiom: idioms.Idiom) -> bool:
        return idiom in self.idioms and (self.k.scope.settled or idiom in idioms.WITHIN_LANE)

    def outcome(self) -> Value:
        return self.k.small() if self.k.chance(0.5) else self.k.pick()

    def early_return(self) -> None:
        k = self.k
        test, done, rest = condition(k), k.fresh("done"), k.fresh("rest")
        k.line(f"br {test}, label %{done}, label %{rest}")
        k.begin(done)
        k.show(k.pick())
        k.line("ret void")
        k.begin(rest)
        k.scope.whole_wave &= test.uniform

    def branch(self, depth: int) -> None:
        k = self.k
        narrowed = None
        if (self.allows(idioms.ballot) or self.allows(idioms.assume)) and k.chance(0.7):
            test = idioms.vote_test(k)
        elif self.allows(idioms.readanylane) and k.chance(0.5):
            # A value that is uniform in one arm only.
            narrowed = k.keep(k.binary("and", k.pick(False), 3))
            test = k.binary("icmp eq", narrowed, k.binary("and", k.pick(True), 3))
        elif self.allows(idioms.read_lane) and k.chance(0.5):
            # One round of a waterfall loop.
            value = k.pick(False)
            first = k.call("i32", "llvm.amdgcn.readfirstlane.i32", value, uniform=True)
            test = k.binary("icmp eq", value, k.keep(first))
        else:
            test = condition(k, k.rng.choice((True, False, False)))

        join = k.fresh("join")
        arms = [k.fresh("then"), k.fresh("else") if k.chance(0.6) else join]
        edges = [Edge(k.block, self.outcome())] if join in arms else []
        k.line(f"br {test}, label %{arms[0]}, label %{arms[1]}")
        outer, exits = k.scope, self.count_exits()
        settled = outer.settled and not any(loop.divergent for loop in self.loops)
        for arm in arms[: 2 - len(edges)]:
            k.begin(arm)
            k.scope = outer.copy()
            k.scope.whole_wave &= test.uniform
            k.scope.settled = settled
            idioms.show_parts(k, test)
            if narrowed and arm == arms[0] and settled:
                k.keep(idioms.promise(k, narrowed, k.chance(0.8)))
                k.show(k.keep(replace(narrowed, uniform=True)))
            self.statements(depth, 2)
            edges.append(Edge(k.block, self.outcome()))
            k.line(f"br label %{join}")
        k.begin(join)
        k.scope = outer
        uniform = test.uniform and all(edge.value.uniform for edge in edges)
        self.rejoin(has_left=exits != self.count_exits())
        idioms.exercise(k, k.emit("i32", f"phi i32 {incoming(edges)}", uniform))
        if k.chance(0.3):
            idioms.show_parts(k, test)

    def record_exit(self, loop: Loop) -> None:
        k = self.k
        loop.exits.append(Edge(k.block, self.outcome()))
        earlier = k.scope.values if loop.surviving is None else loop.surviving
        loop.surviving = [value for value in earlier if value in k.scope.values]

    def leave_loop(self) -> None:
        """Break out of one loop or of two."""
        k = self.k
        loop = k.rng.choice(self.loops) if self.loops[0].divergent else self.loops[-1]
        test, rest = condition(k, k.rng.choice((True, False))), k.fresh("stay")
        self.record_exit(loop)
        k.line(f"br {test}, label %{loop.exit}, label %{rest}")
        k.begin(rest)
        self.rejoin(has_left=True)

    def count_exits(self) -> int:
        return sum(len(loop.exits) for loop in self.loops)

    def rejoin(self, has_left: bool) -> None:
        """After a way out of an inner loop, not every iteration of the outer one passes here."""
        if has_left and any(loop.divergent for loop in self.loops[:-1]):
            self.k.scope.settled = False

    def loop(self, depth: int, header: str, entries: list[Edge]) -> None:
        k = self.k
        outer, before = k.scope, len(k.scope.values)
        loop = Loop(k.fresh("exit"), divergent=k.chance(0.65))
        k.scope = outer.copy()
        k.scope.whole_wave &= not loop.divergent
        k.begin(header)
        phis = len(k.lines)
        count = k.keep(Value(k.fresh("%i"), uniform=True))
        carried = k.keep(Value(k.fresh("%carried")))
        if self.allows(idioms.readanylane) and k.chance(0.7):
            invariant = [v for v in outer.values if v.uniform and v.type == "i32"][-1]
            k.show(k.keep(idioms.promise(k, invariant, k.chance(0.8))))

        self.loops.append(loop)
        self.statements(depth, 3)
        self.loops.pop()

        bound = k.binary("and", k.pick(None if loop.divergent else True), 3)
        following, result = k.binary("add", count, 1), k.binary("add", carried, k.pick())
        again = k.binary("icmp ult", count, bound)
        self.record_exit(loop)
        # Most loops have to survive unrolling, or -O3 would leave nothing of them.
        hint = ", !llvm.loop !0" if k.chance(0.8) else ""
        k.line(f"br {again}, label %{header}, label %{loop.exit}{hint}")
        starts = [Edge(edge.block, constant(0)) for edge in entries]
        k.lines[phis:phis] = [
            f"  {count.name} = phi i32 {incoming([*starts, Edge(k.block, following)])}",
            f"  {carried.name} = phi i32 {incoming([*entries, Edge(k.block, result)])}",
        ]

        made = (loop.surviving or [])[before:]
        outer.values += [value.varying() for value in made] if loop.divergent else made
        k.scope = outer
        if len(self.loops) < 2 and self.budget > 0 and k.chance(0.15):
            # The way out of this loop is the way into the next.
            self.budget -= 1
            self.loop(depth, loop.exit, loop.exits)
            return
        k.begin(loop.exit)
        idioms.exercise(k, k.emit("i32", f"phi i32 {incoming(loop.exits)}"))
        k.show(k.pick())


def generate(seeds: Iterable[int], without: Collection[str] = ()) -> str:
    """A module with a function @pSEED for each seed, which depends on that seed alone."""
    functions = [Generator(seed, without).function() for seed in seeds]
    declarations = [
        f"declare {type} @llvm.amdgcn.readanylane.{suffix}({type}) "
        "convergent nounwind willreturn memory(none)"
        for type, suffix in idioms.PROMISE_TYPES.items()
    ]
    metadata = ["!0 = distinct !{!0, !1}", '!1 = !{!"llvm.loop.unroll.disable"}\n']
    return PRELUDE + "\n".join(functions + declarations + metadata)
