"""Static counts of AMDGPU assembly."""

import re
from dataclasses import dataclass

# These only wait or steer the issue of other instructions.
NOT_COUNTED = r"s_(wait|nop|clause|delay_alu|code_end)"
FUNCTION = re.compile(r"; -- Begin function (\S+)\n(.*?)(?=; -- Begin function |\Z)", re.DOTALL)
# A loop that serves one distinct value after another, and disables the lanes that it served.
LANES_OFF = r"s_xor_b\d\d exec|s_\w+_wrexec"
WATERFALL = re.compile(
    rf"^(\.LBB\w+):.*\n(?:[^.].*\n)*?\t(?:{LANES_OFF}).*\n(?:[^.].*\n)*?\ts_cbranch_execnz \1$",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Counts:
    instructions: int
    vgprs: int
    occupancy: int
    scratch: int
    scalar_loads: int
    vector_loads: int
    flat_accesses: int
    permutes: int
    swizzles: int
    exec_changes: int
    waterfalls: int
    waits: int
    nops: int


def count_function(body: str) -> Counts:
    code = body.partition(".Lfunc_end")[0]
    lines = re.findall(r"^\t([a-z].*)", code, re.MULTILINE)

    def matching(pattern: str) -> int:
        return sum(bool(re.match(pattern, line)) for line in lines)

    def reported(name: str) -> int:
        """Return 0 for a figure that is missing, or that depends on a callee."""
        match = re.search(rf"^; {name}: (\d+)$", body, re.MULTILINE)
        return int(match[1]) if match else 0

    return Counts(
        instructions=len(lines) - matching(NOT_COUNTED),
        vgprs=reported("NumVgprs"),
        occupancy=reported("Occupancy"),
        scratch=reported("ScratchSize"),
        scalar_loads=matching(r"s_(buffer_)?load"),
        vector_loads=matching(r"(global|flat|buffer|scratch)_load"),
        flat_accesses=matching(r"flat_"),
        permutes=matching(r"ds_b?permute"),
        swizzles=matching(r"ds_swizzle"),
        exec_changes=matching(r"s_\w+_(save|wr)exec|s_(?!bitcmp|cmp)\w+ exec|v_cmpx"),
        waterfalls=len(WATERFALL.findall(code)),
        waits=matching(r"s_wait"),
        nops=matching(r"s_nop"),
    )


def count(assembly: str) -> dict[str, Counts]:
    return {name: count_function(body) for name, body in FUNCTION.findall(assembly)}
