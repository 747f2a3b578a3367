"""Statements without a loop. Each is defined whichever lanes are active."""

from collections.abc import Callable

from .function import Function

# Clang is slow on HIP's headers, so these stand in. A stock Clang lacks the builtin.
PRELUDE = """typedef unsigned uint;
#define DEVICE static __attribute__((device))
#define KERNEL extern "C" __attribute__((global))
#define UNSET __attribute__((maybe_undef))
#define first __builtin_amdgcn_readfirstlane
#define readlane __builtin_amdgcn_readlane
#define bpermute(index, value) (uint)__builtin_amdgcn_ds_bpermute((index) << 2, value)
#define lane_id() __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
#define ballot __builtin_amdgcn_ballot_w64
#define first_active() (uint)__builtin_ctzll(ballot(true))
#if __has_builtin(__builtin_amdgcn_readanylane)
#define promise __builtin_amdgcn_readanylane
#else
__attribute__((device, const)) uint promise(uint) __asm("llvm.amdgcn.readanylane.i32");
#endif

DEVICE uint digest(unsigned long long mask) { return mask + (mask >> 32) * 3; }
DEVICE uint shfl(UNSET uint value, int source, int width) {
  int self = lane_id();
  return bpermute((source & (width - 1)) + (self & -width), value);
}
DEVICE uint shfl_up(UNSET uint value, uint delta, int width) {
  int self = lane_id(), source = self - delta;
  return bpermute(source < (self & -width) ? self : source, value);
}
DEVICE uint shfl_down(UNSET uint value, uint delta, int width) {
  int self = lane_id(), source = self + delta;
  return bpermute((int)((self & (width - 1)) + delta) >= width ? self : source, value);
}
DEVICE uint shfl_xor(UNSET uint value, int mask, int width) {
  int self = lane_id(), source = self ^ mask;
  return bpermute(source >= ((self + width) & -width) ? self : source, value);
}

"""


def read_from(f: Function, value: str, leader: str | None) -> str:
    """The value in the first active lane, whose number `leader` is if there is one."""
    if leader is None:
        return f"(uint)first({value})"
    if f.chance(0.6) and not f.target.permutes_halves:
        return f"shfl({value}, {leader}, {f.target.wave})"
    return f"(uint)readlane({value}, {leader})"


def wave_sum(f: Function) -> str:
    operation = f.rng.choice(("add_u32", "min_u32", "max_u32", "xor_b32", "or_b32"))
    return f"__builtin_amdgcn_wave_reduce_{operation}({f.value(f.chance(0.3))}, 0)"


def witness(f: Function) -> None:
    """Store a result that depends on which lanes are here."""
    match f.rng.randrange(4):
        case 0:
            f.show(wave_sum(f))
        case 1:
            f.show(read_from(f, f.value(), "first_active()" if f.chance(0.5) else None))
        case _:
            f.show("digest(ballot(true))")


def compute(f: Function) -> None:
    f.show(f.let(f.value()))


def wave_index(f: Function) -> None:
    size = f.rng.choice((f.target.wave, 32, 64))
    start = f.rng.choice(("", "__builtin_amdgcn_workgroup_id_x() * 256 + "))
    f.show(f"in[({start}__builtin_amdgcn_workitem_id_x()) / {size} & 255]")


def bpermute(f: Function) -> None:
    """A shuffle from any lane, which gives 0 if that is inactive."""
    source = f.rng.choice(("0", f.small(), f.value(True), f.value(True), f.value()))
    width = f.rng.choice((f.target.wave, f.target.wave, f.target.wave, 32, 16))
    value = f.small() if f.chance(0.1) else f.value(f.chance(0.2))
    f.show(f.let(f"shfl({value}, {source}, {width})"))


def fixed_pattern(f: Function) -> None:
    width = f.rng.choice([n for n in (2, 4, 8, 16, 32, 32, 64, 64) if n <= f.target.wave])
    name = f.rng.choice(("shfl_xor", "shfl_xor", "shfl_up", "shfl_down", "shfl"))
    if f.chance(0.7):
        offset = f.rng.choice((1 << f.rng.randrange(6), f.rng.randrange(width + 1)))
        f.show(f.let(f"{name}({f.value()}, {offset}, {width})"))
        return
    # A reduction or a scan, whose offsets are constant once it is unrolled.
    step = f.fresh("step")
    f.line(f"for (int {step} = {width // 2}; {step} > 0; {step} /= 2)")
    f.line(f"  x += {name}(x, {step}, {width});")


def reduce(f: Function) -> None:
    f.show(f.let(wave_sum(f), uniform=True))


def read_lane(f: Function) -> None:
    leader = "first_active()" if f.chance(0.5) else None
    f.show(f.let(read_from(f, f.value(), leader), uniform=True))


def ballot(f: Function) -> None:
    f.show(f.let(f"digest(ballot({f.condition(f.chance(0.2))}))", uniform=True))


def readanylane(f: Function) -> None:
    f.show(f"in[promise({f.value(True)}) & 255]")


def partly_set(f: Function) -> None:
    """A variable that only some lanes set to a uniform value, and that all read from one."""
    variable, leader = f.fresh("unset"), f.let("first_active()", uniform=True)
    f.line(f"uint {variable};")
    with f.block(f"if (lane == {leader} || {f.condition()})"):
        f.line(f"{variable} = in[{f.value(True)} & 255] * 3;")
    f.show(f.let(read_from(f, variable, leader), uniform=True))


Idiom = Callable[[Function], None]
IDIOMS: list[Idiom] = [
    compute,
    wave_index,
    bpermute,
    fixed_pattern,
    reduce,
    read_lane,
    ballot,
    readanylane,
    partly_set,
]
