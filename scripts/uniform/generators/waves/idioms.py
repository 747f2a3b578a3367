"""Statements that the series has a rule or a fold for, each with its near misses."""

from collections.abc import Callable
from dataclasses import replace

from .expressions import arithmetic, combine, condition, secretly, secretly_uniform
from .kernel import IN, TRUE, Edge, Kernel, Value, constant, incoming

# The type suffixes of llvm.amdgcn.readanylane, which a stock LLVM needs to see declared.
PROMISE_TYPES = {
    "i32": "i32",
    "i64": "i64",
    "float": "f32",
    "<2 x i16>": "v2i16",
    "ptr": "p0",
}


def exercise(k: Kernel, value: Value) -> None:
    """Store a value, and at times use it in a way that relies on its uniformity or its bits."""
    k.show(k.keep(value))
    match k.rng.randrange(6):
        case 0 if k.scope.settled:
            first = k.call("i32", "llvm.amdgcn.readfirstlane.i32", k.lane)
            k.show(k.call("i32", "llvm.amdgcn.readlane.i32", value, first))
        case 1:
            k.show(k.binary("lshr", value, k.rng.randrange(3, 8)))
        case 2:
            k.show(k.binary("icmp ult", value, k.rng.choice((16, 31, 32, 33, 63, 64, 65))))


def wave_index(k: Kernel) -> None:
    """The number of the wave, from the work-item id."""
    wave, rng = k.target.wave, k.rng
    width = k.group[0] if k.group else 256
    rows_align = k.group is not None and k.whole_groups and width % wave == 0
    item, aligned = k.item, rows_align or (k.group is not None and k.group[1] == 1)
    if k.chance(0.6):
        group = k.call("i32", "llvm.amdgcn.workgroup.id.x", uniform=True)
        stride = rng.choice((width, width, 256, 48))
        base = k.binary(rng.choice(("mul", "mul nuw")), group, stride)
        item, aligned = k.binary("add", base, item), aligned and stride % wave == 0
    if k.chance(0.15):
        offset = rng.choice((1, 32, 64))
        item, aligned = k.binary("add", item, offset), aligned and offset % wave == 0
    size = rng.choice((wave, wave, 64, 128, wave // 2))
    match rng.randrange(4):
        case 0:
            index = k.binary(rng.choice(("udiv", "sdiv")), item, size)
        case 1:
            index = k.binary("lshr", item, size.bit_length() - 1)
        case 2:
            index = k.binary("and", item, -size)
        case _:
            mask = k.binary("shl", k.pick(), size.bit_length() - 1)
            index, aligned = k.binary("and", item, mask), aligned and mask.uniform
    exercise(k, replace(index, uniform=aligned and size >= wave))


def lane_count(k: Kernel) -> None:
    """mbcnt, whose range depends on its mask, its base and the wave size."""
    low, high = (constant(-1) if k.chance(0.6) else k.pick() for _ in range(2))
    base = k.rng.choice((constant(0), constant(0), k.small(), k.pick()))
    if k.chance(0.3):
        exercise(k, k.call("i32", f"llvm.amdgcn.mbcnt.{k.rng.choice(('lo', 'hi'))}", low, base))
    else:
        exercise(k, k.lanes_below(low, high, base))


def first_active(k: Kernel) -> Value:
    type = k.target.mask
    first = k.call(type, f"llvm.cttz.{type}", k.ballot(TRUE), "i1 true", uniform=True)
    return first if type == "i32" else k.cast("trunc", first, "i32")


def source_lane(k: Kernel) -> tuple[Value, bool]:
    """A lane to read from, and whether it is sure to be active."""
    match k.rng.randrange(7):
        case 0:
            return k.call("i32", "llvm.amdgcn.readfirstlane.i32", k.lane, uniform=True), True
        case 1:
            return first_active(k), True
        case 2:
            # As HIP's __shfl computes it.
            width = k.rng.choice((k.target.wave, k.target.wave, 64, 32, 16))
            within = k.binary("and", k.pick(True), width - 1)
            index = k.binary("add", within, k.binary("and", k.lane, -width))
            return replace(index, uniform=width >= k.target.wave), k.scope.whole_wave
        case 3:
            return k.small(), k.scope.whole_wave
        case 4:
            return k.pick(False), k.scope.whole_wave
        case _:
            return k.pick(True), k.scope.whole_wave


def shuffle(k: Kernel) -> None:
    value = k.pick(k.chance(0.3))
    index, active = source_lane(k)
    result = k.call("i32", "llvm.amdgcn.wave.shuffle.i32", value, index)
    if active:
        exercise(k, replace(result, uniform=value.uniform or index.uniform))
    else:
        k.show(result)


def bpermute(k: Kernel) -> None:
    value = k.pick(k.chance(0.2))
    index, active = source_lane(k)
    address = k.binary("shl", index, 2)
    if k.chance(0.15):
        address = k.binary("or", address, k.binary("and", k.pick(), 3))
    fetch = ".fi.b32" if k.target.generation >= 12 and k.chance(0.3) else ""
    result = k.call("i32", f"llvm.amdgcn.ds.bpermute{fetch}", address, value)
    spans_wave = not k.target.permutes_halves
    active = k.scope.whole_wave or (active and spans_wave)
    # An inactive lane gives 0, unless the instruction fetches it.
    if active or not fetch:
        uniform = (value.uniform and active) or (index.uniform and spans_wave)
        exercise(k, replace(result, uniform=uniform))
    else:
        k.show(result)


def hip_index(k: Kernel) -> Value:
    """The lane that one of HIP's shuffles reads, for a constant offset and width."""
    rng, lane = k.rng, k.lane
    width = rng.choice([n for n in (2, 4, 8, 16, 32, 32, 64, 64) if n <= k.target.wave])
    offset = rng.choice((1 << rng.randrange(6), rng.randrange(width + 1)))
    match rng.choice(("xor", "xor", "up", "down", "index")):
        case "xor":
            index = k.binary("xor", lane, offset)
            end = k.binary("and", k.binary("add", lane, width), -width)
            outside = k.binary("icmp sge", index, end)
        case "up":
            index = k.binary("sub", lane, offset)
            outside = k.binary("icmp slt", index, k.binary("and", lane, -width))
        case "down":
            index = k.binary("add", lane, offset)
            place = k.binary("add", k.binary("and", lane, width - 1), offset)
            outside = k.binary("icmp sge", place, width)
        case _:
            return k.binary("add", k.binary("and", lane, -width), offset % width)
    return k.select(outside, lane, index)


def fixed_pattern(k: Kernel) -> None:
    """A shuffle by a function of the lane's number, which may become DPP, permlane or a swizzle."""
    rng, wave = k.rng, k.target.wave
    if k.chance(0.5):
        index = hip_index(k)
    elif k.chance(0.4):
        index = k.binary("xor", k.lane, rng.choice((1, 3, 5, 7, 15, 16, 17, 31, wave // 2)))
    else:
        width = rng.choice((4, 8, 16, 16, 32, wave))
        moved = k.binary(rng.choice(("add", "add", "mul", "or")), k.lane, rng.randrange(1, width))
        index = k.binary("or", k.binary("and", k.lane, -width), k.binary("and", moved, width - 1))
    value = k.pick(False)
    if k.chance(0.6):
        exercise(k, k.call("i32", "llvm.amdgcn.ds.bpermute", k.binary("shl", index, 2), value))
        return
    result = k.call("i32", "llvm.amdgcn.wave.shuffle.i32", value, index)
    if k.scope.whole_wave:
        exercise(k, result)
    else:
        k.show(result)


def permute(k: Kernel) -> None:
    address = k.binary("shl", k.pick(), 2)
    exercise(k, k.call("i32", "llvm.amdgcn.ds.permute", address, k.pick()))


def reduce(k: Kernel) -> None:
    operation = k.rng.choice(("add", "sub", "min", "umin", "max", "umax", "and", "or", "xor"))
    value = k.small() if k.chance(0.2) else k.pick()
    name = f"llvm.amdgcn.wave.reduce.{operation}.i32"
    exercise(k, k.call("i32", name, value, "i32 0", uniform=True))


def row_move(k: Kernel) -> None:
    """DPP and permlane16, mostly of a uniform source."""
    rng = k.rng
    source = k.pick(k.chance(0.8))
    old = rng.choice((source, source, Value("poison"), k.pick()))
    fetch, bound = k.chance(0.15), k.chance(0.2)
    if k.target.generation >= 10 and k.chance(0.5):
        name = f"llvm.amdgcn.{rng.choice(('permlane16', 'permlanex16'))}.i32"
        selectors = [rng.choice((k.pick(True), constant(rng.getrandbits(31)))) for _ in range(2)]
        controls = [*selectors, constant(int(fetch), "i1")]
    else:
        name, fetch = "llvm.amdgcn.update.dpp.i32", False
        special = (0x130, 0x13C, 0x142, 0x143) if k.target.generation < 10 else (0x153, 0x165)
        control = rng.choice((0x1B, 0xB1, 0x101, 0x111, 0x114, 0x128, 0x140, 0x141, *special))
        rows, banks = rng.choices((15, 15, 15, 10, 3), k=2)
        # A broadcast does not say what the rows before its source get.
        rows &= {0x142: 0b1110, 0x143: 0b1100}.get(control, 0b1111)
        controls = [constant(n) for n in (control, rows, banks)]
    result = k.call("i32", name, old, source, *controls, constant(int(bound), "i1"))
    if old.name == "poison" or fetch:
        k.show(result)
    else:
        exercise(k, replace(result, uniform=source.uniform and old == source and not bound))


def read_lane(k: Kernel) -> None:
    if k.chance(0.5):
        exercise(k, k.call("i32", "llvm.amdgcn.readfirstlane.i32", k.pick(), uniform=True))
        return
    index, active = source_lane(k)
    if not index.uniform:
        index, active = k.pick(True), k.scope.whole_wave
    result = k.call("i32", "llvm.amdgcn.readlane.i32", k.pick(), index, uniform=True)
    if active:
        exercise(k, result)
    else:
        k.show(result)


def partly_set(k: Kernel) -> None:
    """A variable that only some lanes set to a uniform value, and that all read from one."""
    first = k.call("i32", "llvm.amdgcn.readfirstlane.i32", k.lane, uniform=True)
    test = k.binary("or", k.binary("icmp eq", k.lane, first), k.binary("icmp ult", k.pick(), 9))
    then, join = k.fresh("then"), k.fresh("join")
    unset = Edge(k.block, Value("poison"))
    k.line(f"br {test}, label %{then}, label %{join}")
    k.begin(then)
    # Computed in the branch, so that the phi cannot simply be replaced by it.
    value = k.load(k.pick(True))
    k.line(f"br label %{join}")
    k.begin(join)
    variable = k.emit("i32", f"phi i32 {incoming([unset, Edge(then, value)])}")
    name = k.rng.choice(("readlane", "wave.shuffle"))
    exercise(k, k.call("i32", f"llvm.amdgcn.{name}.i32", variable, first, uniform=True))


def promise(k: Kernel, value: Value, noundef: bool) -> Value:
    callee = f"{value.type} @llvm.amdgcn.readanylane.{PROMISE_TYPES[value.type]}"
    return k.emit(value.type, f"call {'noundef ' * noundef}{callee}({value})", uniform=True)


def readanylane(k: Kernel) -> None:
    value, noundef = k.pick(True), k.chance(0.7)
    match k.rng.randrange(12):
        case 0:
            value = k.small()
        case 1:
            value = promise(k, secretly_uniform(k), k.chance(0.5))
        case 2:
            value = k.binary("and", secretly_uniform(k), k.rng.choice((15, 31, -8)))
        case 3:
            type = k.rng.choice(("i64", "float", "<2 x i16>"))
            cast = k.cast("zext" if type == "i64" else "bitcast", secretly_uniform(k), type)
            k.show(promise(k, cast, noundef))
            k.show(cast)
            return
        case 4 | 9:
            offset = k.binary("and", secretly_uniform(k), 255)
            address = k.emit(IN.type, f"getelementptr i32, {IN}, {offset}")
            # Only inferring its address space makes this a promise about a global pointer.
            address = k.cast("addrspacecast", address, "ptr")
            exercise(k, k.emit("i32", f"load i32, {promise(k, address, noundef)}", uniform=True))
            return
        case 5:
            # Without noundef a false promise makes only its own result poison.
            value = k.pick(False)
            k.show(promise(k, value, noundef=False))
            k.show(k.binary("add", value, 1))
            return
        case 6 | 7 | 8:
            value = k.keep(secretly_uniform(k))
    exercise(k, promise(k, value, noundef))
    if k.chance(0.3):
        k.show(promise(k, value, k.chance(0.5)))
    if k.chance(0.5):
        k.show(k.binary("xor", value, k.pick()))


def vote(k: Kernel, subject: Value | None = None) -> Value:
    """A ballot in one of its spellings. Only a given subject is sure to get all its lanes."""
    type = k.target.mask
    if k.chance(0.25):
        name = f"llvm.amdgcn.icmp.{type}.i32"
        if subject:
            wide = k.cast("zext", subject, "i32")
            mask = k.call(type, name, wide, "i32 0", "i32 33", uniform=True)
            return replace(mask, parts=(subject,))
        a, b = k.pick(), k.pick()
        test, code = k.rng.choice((("icmp eq", 32), ("icmp ult", 36), ("icmp sge", 39)))
        if k.chance(0.4):
            a, b = k.cast("bitcast", a, "float"), k.cast("bitcast", b, "float")
            name = f"llvm.amdgcn.fcmp.{type}.f32"
            test, code = k.rng.choice((("fcmp olt", 4), ("fcmp uge", 11), ("fcmp une", 14)))
        mask = k.call(type, name, a, b, constant(code), uniform=True)
        return replace(mask, parts=(k.binary(test, a, b),))

    if subject is None and k.target.wave == 64 and k.chance(0.15):
        # Half a ballot, of a condition on which the other half disagrees.
        half = k.binary(k.rng.choice(("icmp ult", "icmp uge")), k.lane, 32)
        return k.ballot(k.binary("xor", half, secretly(k, False)), "i32")
    mask = k.ballot(subject or condition(k), "i64" if subject is None and k.chance(0.2) else type)
    if subject is None and k.chance(0.2):
        cast = ("zext", "i64") if mask.type == "i32" else ("trunc", "i32")
        return replace(k.cast(cast[0], mask, cast[1]), parts=mask.parts)
    return mask


def show_parts(k: Kernel, value: Value) -> None:
    """Use the conditions behind a ballot, so that a fact about them has something to fold."""
    for part in value.parts:
        if part.type == "i1" and k.chance(0.8):
            k.show(part if k.chance(0.6) else k.select(part, k.pick(), k.pick()))
        show_parts(k, part)


def vote_test(k: Kernel) -> Value:
    """A branch condition that compares a ballot, which may come from further up."""
    mask = k.recall(k.target.mask) if k.chance(0.3) else None
    if not mask or not mask.parts:
        mask = k.keep(vote(k))
    other = k.rng.choice((0, 0, 0, -1, -1, None, None, None, 1, 0xFFFFFFFF))
    if other is None and mask.type == "i32" != k.target.mask:
        # Instruction selection has no i32 ballot on wave64, and stock folds take it to be whole.
        other = -1
    if other is None:
        operand = k.ballot(TRUE if k.chance(0.85) else condition(k), mask.type)
    else:
        operand = constant(-1 if other > 1 and mask.type == "i32" else other, mask.type)
    test = k.binary(k.rng.choice(("icmp eq", "icmp eq", "icmp ne")), mask, operand)
    return k.keep(replace(test, parts=mask.parts))


def ballot(k: Kernel) -> None:
    k.show(vote_test(k))


def assume(k: Kernel) -> None:
    """A true assumption about a ballot."""
    truth = k.chance(0.6)
    subject = secretly(k, truth)
    if k.chance(0.25):
        subject = combine(k, "and" if truth else "or", subject, secretly(k, truth))
    elif k.chance(0.3):
        # This says nothing about either part.
        subject = combine(k, "or" if truth else "and", subject, condition(k))
    mask = vote(k, subject)
    expected = constant(-1 if truth else 0, mask.type)
    if truth and not (k.scope.whole_wave and k.chance(0.6)):
        expected = k.ballot(TRUE)
    if k.chance(0.15):
        # Nor does this: a ballot is known to differ.
        holds = k.binary("icmp ne", mask, 0 if truth else -1)
    else:
        holds = k.binary("icmp eq", mask, expected)
    k.line(f"call void @llvm.assume({holds})")
    show_parts(k, mask)


def call(k: Kernel) -> None:
    value = k.pick()
    exercise(k, k.call("i32", k.rng.choice(("mix", "mix.opaque")), value, uniform=value.uniform))


def private(k: Kernel) -> None:
    """Private memory, in which one address holds a different value in each lane."""
    slot = Value(k.fresh("%slot"), "ptr addrspace(5)")
    k.allocas.append(f"  {slot.name} = alloca [2 x i32], align 8, addrspace(5)")
    second = k.emit(slot.type, f"getelementptr i32, {slot}, i32 1")
    k.line(f"store {k.pick()}, {slot}")
    k.line(f"store {k.pick()}, {second}")
    index = k.binary("and", k.pick(), 1)
    if k.chance(0.5):
        address = k.emit(slot.type, f"getelementptr i32, {slot}, {index}")
        exercise(k, k.emit("i32", f"load i32, {address}"))
        return
    mask = k.cast("bitcast", k.cast("trunc", k.pick(), "i2"), "<2 x i1>")
    arguments = (f"{slot.type} align 4 {slot.name}", mask, "<2 x i32> zeroinitializer")
    pair = k.call("<2 x i32>", "llvm.masked.load.v2i32.p5", *arguments)
    exercise(k, k.emit("i32", f"extractelement {pair}, {index}"))


def compute(k: Kernel) -> None:
    exercise(k, arithmetic(k))


Idiom = Callable[[Kernel], None]
WITHIN_LANE: list[Idiom] = [compute, wave_index, lane_count, call, private]
CROSS_LANE: list[Idiom] = [
    shuffle,
    bpermute,
    fixed_pattern,
    permute,
    reduce,
    row_move,
    read_lane,
    partly_set,
    readanylane,
    ballot,
    assume,
]
