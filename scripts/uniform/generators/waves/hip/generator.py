"""Builds a kernel's statements from a seed. Cross-lane operations may stand anywhere."""

import random
from collections.abc import Collection, Iterable
from dataclasses import replace

from ..kernel import Target
from . import idioms, loops
from .function import Function

IDIOMS = {idiom.__name__: idiom for idiom in idioms.IDIOMS + loops.IDIOMS}
WEIGHTS = {"waterfall": 3, "leader": 3, "work_queue": 2, "bpermute": 2, "fixed_pattern": 2}
GROUP_SIZES = ((64, 64), (256, 256), (1, 256), (100, 100))
MAX_DEPTH = 5
MAX_LOOPS = 2

ENTRY = """\
KERNEL __attribute__((amdgpu_flat_work_group_size{sizes})) void
{name}(uint *__restrict out, const uint *in, uint a, uint b) {{
  const uint lane = lane_id();
  uint *const row = out + 128 * lane, x = in[lane], y = in[lane + 64];"""


class Generator:
    def __init__(self, seed: int, target: Target, without: Collection[str]) -> None:
        rng = random.Random(seed)
        self.f = Function(f"p{seed}", rng, target, lambda _: self.statements(2))
        self.budget = rng.randrange(3, 8)
        names = [name for name in IDIOMS if name not in without] or ["compute"]
        chosen = rng.choices(names, [WEIGHTS.get(name, 1) for name in names], k=3)
        self.idioms = [IDIOMS[name] for name in chosen]
        self.calls = "call" not in without

    def kernel(self) -> str:
        f = self.f
        entry = ENTRY.format(name=f.name, sizes=f.rng.choice(GROUP_SIZES))
        f.scope = replace(f.scope, leave="{ row[0] = x ^ y; return; }")
        while self.budget > 0:
            self.statement()
        f.line("row[0] = x + y * 7;")
        return "\n".join([*f.helpers, entry, *f.lines, "}\n"])

    def statements(self, most: int) -> None:
        for _ in range(self.f.rng.randint(1, most)):
            if self.budget > 0:
                self.statement()

    def statement(self) -> None:
        f = self.f
        self.budget -= 1
        roll, nests = f.rng.random(), f.scope.depth < MAX_DEPTH
        may_loop = nests and f.scope.loops < MAX_LOOPS
        if roll < (0.3 if f.scope.loops else 0.02) and (f.scope.jumps or f.scope.may_leave):
            self.jump()
        elif nests and 0.3 < roll < 0.42:
            self.branch()
        elif nests and 0.42 < roll < 0.45:
            self.switch()
        elif may_loop and 0.45 < roll < 0.6:
            self.loop()
        elif nests and self.calls and 0.6 < roll < 0.65:
            f.show(f.outline(self.helper, f.value(), f.value()))
        else:
            idiom = f.rng.choice(self.idioms)
            (idiom if may_loop or idiom not in loops.IDIOMS else idioms.witness)(f)

    def helper(self) -> str:
        self.statements(3)
        return "x + y"

    def test(self) -> str:
        f = self.f
        if f.chance(0.15):
            return f"ballot({f.condition()}) {f.rng.choice(('== 0', '!= 0', '== ballot(true)'))}"
        return f.condition(f.chance(0.25))

    def jump(self) -> None:
        f = self.f
        jumps = [*f.scope.jumps, *([f.scope.leave] if f.scope.may_leave else [])]
        with f.block(f"if ({self.test()})"):
            if f.chance(0.7):
                idioms.witness(f)
            if f.chance(0.2):
                self.statements(1)
            f.line(f.rng.choice(jumps))

    def branch(self) -> None:
        f = self.f
        # A flag invites a transform to thread lanes past the point where they meet.
        flag = f.fresh("flag") if f.chance(0.4) else None
        if flag:
            f.line(f"bool {flag} = false;")
        with f.block(f"if ({self.test()})"):
            self.statements(2)
            if flag:
                f.line(f"{flag} = true;")
        if f.chance(0.4):
            with f.block("else"):
                self.statements(2)
        if flag:
            if f.chance(0.5):
                idioms.witness(f)
            with f.block(f"if ({f.rng.choice(('', '!'))}{flag})"):
                idioms.witness(f)
                if f.scope.jumps and f.chance(0.6):
                    f.line(f.rng.choice(f.scope.jumps))

    def switch(self) -> None:
        f = self.f
        with f.block(f"switch ({f.value(f.chance(0.25))} & 3)"):
            for label in ("case 0:", "case 1:", "default:"):
                with f.block(label, "break;" if f.chance(0.7) else ""):
                    idioms.witness(f)
                    self.statements(1)

    def loop(self) -> None:
        f = self.f
        count, label = f.fresh("i"), f.fresh("after")
        bound = f.let(f.rng.choice(("2", "3", f"{f.value(True)} & 3", f"{f.value()} & 3")))
        jumps = ["break;", "break;", "continue;", f"goto {label};"]
        form = f.rng.choice(("for", "for", "while", "do", "break"))
        head, tail = {
            "for": (f"for (uint {count} = 0; {count} < {bound}; {count}++)", ""),
            "while": (f"while ({count}++ < {bound})", ""),
            "do": ("do", f"while ({count}++ < {bound});"),
            "break": ("for (;;)", ""),
        }[form]
        if form != "for":
            f.line(f"uint {count} = 0;")
        with f.loop(head, jumps, tail):
            if form == "break":
                f.line(f"if ({count}++ >= {bound}) break;")
            f.offer(count, uniform=True)
            self.statements(3)
            if f.chance(0.5):
                idioms.witness(f)
        if any(f"goto {label};" in line for line in f.lines):
            with f.block():
                idioms.witness(f)
            f.line(f"{label}:;")


def generate(seeds: Iterable[int], target: Target, without: Collection[str] = ()) -> str:
    """A file with a kernel pSEED for each seed."""
    return idioms.PRELUDE + "\n".join(Generator(seed, target, without).kernel() for seed in seeds)
