"""Values and conditions that involve only one lane."""

from dataclasses import replace

from .kernel import Kernel, Value, constant


def arithmetic(k: Kernel, uniform: bool | None = None) -> Value:
    a = k.pick(uniform)
    b = k.small() if k.chance(0.4) else k.pick(uniform or None)
    match k.rng.randrange(10):
        case 0:
            return k.binary(k.rng.choice(("shl", "lshr", "ashr")), a, k.rng.randrange(1, 8))
        case 1:
            return k.binary(k.rng.choice(("udiv", "urem", "sdiv")), a, k.rng.choice((3, 32, 64)))
        case 2:
            name = f"llvm.{k.rng.choice(('umin', 'umax', 'smin', 'smax'))}.i32"
            return k.call("i32", name, a, b, uniform=a.uniform and b.uniform)
        case 3:
            return k.select(comparison(k, uniform), a, b)
        case 4 | 5:
            return k.load(a)
        case _:
            return k.binary(k.rng.choice(("add", "sub", "mul", "and", "or", "xor")), a, b)


def comparison(k: Kernel, uniform: bool | None = None) -> Value:
    a = k.pick(uniform)
    match k.rng.randrange(6):
        case 0:
            return k.cast("trunc", a, "i1")
        case 1:
            low = k.binary("and", a, 3)
            return k.binary("icmp eq", low, k.binary("and", k.pick(True), 3))
        case 2 if not uniform:
            return k.binary(k.rng.choice(("icmp ult", "icmp uge")), k.lane, k.small())
    predicate = k.rng.choice(("eq", "ne", "ult", "ugt", "slt", "sge"))
    b = k.small() if k.chance(0.4) else k.pick(uniform or None)
    return k.binary(f"icmp {predicate}", a, b)


def combine(k: Kernel, opcode: str, a: Value, b: Value) -> Value:
    """`and` or `or`, in the bitwise or the short-circuit form."""
    if k.chance(0.5):
        a, b = b, a
    if k.chance(0.6):
        result = k.binary(opcode, a, b)
    elif opcode == "and":
        result = k.select(a, b, constant(0, "i1"))
    else:
        result = k.select(a, constant(1, "i1"), b)
    return replace(result, parts=(a, b))


def condition(k: Kernel, uniform: bool | None = None) -> Value:
    if k.chance(0.25) and (earlier := k.recall("i1", uniform)):
        return earlier
    result = comparison(k, uniform)
    if k.chance(0.2):
        result = combine(k, k.rng.choice(("and", "or")), result, comparison(k, uniform))
    return k.keep(result)


def secretly(k: Kernel, truth: bool) -> Value:
    """A condition whose value LLVM cannot work out: no square is 5 modulo 8."""
    x = k.pick(False)
    residue = k.binary("and", k.binary("mul", x, x), 7)
    return replace(k.binary("icmp ne" if truth else "icmp eq", residue, 5), uniform=True)


def secretly_uniform(k: Kernel) -> Value:
    """A uniform value that the analysis has to call divergent."""
    return k.binary("add", k.pick(True), k.cast("zext", secretly(k, False), "i32"))
