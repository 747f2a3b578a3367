"""Loops that work only if their lanes meet in each round, in the shapes that Clang emits.

Each has a test whose outcome an earlier branch decides, which invites a transform to thread lanes
past the point where they meet. No cross-lane operation stands in a block that leads only to the
exit, since in the IR such a block is outside the loop.
"""

from collections.abc import Callable

from .expressions import condition
from .idioms import Idiom, exercise, first_active, promise
from .kernel import TRUE, Edge, Kernel, Value, constant, incoming

FALSE = constant(0, "i1")


def when(k: Kernel, test: Value, body: Callable[[], Value], otherwise: Value) -> Value:
    """An `if` with no `else`, and the variable that it sets."""
    then, join, skipped = k.fresh("then"), k.fresh("join"), Edge(k.block, otherwise)
    k.line(f"br {test}, label %{then}, label %{join}")
    k.begin(then)
    value = body()
    taken = Edge(k.block, value)
    k.line(f"br label %{join}")
    k.begin(join)
    return k.emit(value.type, f"phi {value.type} {incoming([skipped, taken])}")


def enter(k: Kernel, stem: str) -> str:
    block = k.fresh(stem)
    k.line(f"br label %{block}")
    k.begin(block)
    return block


def stay_if(k: Kernel, test: Value, exit: str) -> None:
    rest = k.fresh("stay")
    k.line(f"br {test}, label %{rest}, label %{exit}")
    k.begin(rest)


def read_from(k: Kernel, value: Value, leader: Value | None) -> Value:
    """The value in the first active lane, whose number `leader` is if there is one."""
    if leader is None:
        return k.call("i32", "llvm.amdgcn.readfirstlane.i32", value)
    if k.chance(0.4) and not k.target.permutes_halves:
        return k.call("i32", "llvm.amdgcn.ds.bpermute", k.binary("shl", leader, 2), value)
    name = k.rng.choice(("wave.shuffle", "readlane"))
    return k.call("i32", f"llvm.amdgcn.{name}.i32", value, leader)


def serve(k: Kernel, key: Value, value: Value, leader: Value | None) -> None:
    """Store a result that depends on which lanes are here. They all have the same key."""
    match k.rng.randrange(5):
        case 0:
            k.show(k.binary("add", promise(k, key, k.chance(0.8)), value))
        case 1:
            k.show(k.ballot(TRUE))
        case 2:
            k.show(k.call("i32", "llvm.amdgcn.wave.reduce.add.i32", value, "i32 0"))
        case _:
            k.show(read_from(k, value, leader))


def one_round(k: Kernel, key: Value, value: Value, elects: bool, done: Value) -> Value:
    """Serve the lanes that share the first lane's key, and return whether this one is done."""
    leader = first_active(k) if elects else None

    def body() -> Value:
        serve(k, key, value, leader)
        return TRUE

    return when(k, k.binary("icmp eq", key, read_from(k, key, leader)), body, done)


def rounds(k: Kernel, elects: bool) -> None:
    key, value = k.binary("and", k.pick(False), k.rng.choice((1, 3, 7))), k.pick(False)
    before, exit = k.block, k.fresh("exit")
    header = enter(k, "round")
    match k.rng.choice(("while", "while", "do", "call", "break")):
        case "while":
            phi, done = len(k.lines), Value(k.fresh("%done"), "i1")
            stay_if(k, k.binary("xor", done, TRUE), exit)
            after = one_round(k, key, value, elects, done)
            edges = [Edge(before, FALSE), Edge(k.block, after)]
            k.lines.insert(phi, f"  {done.name} = phi i1 {incoming(edges)}")
            k.line(f"br label %{header}")
        case "do":
            k.line(f"br {one_round(k, key, value, elects, FALSE)}, label %{exit}, label %{header}")
        case "call":
            done = k.outline(lambda a, b: one_round(k, a, b, elects, FALSE), key, value)
            k.line(f"br {done}, label %{exit}, label %{header}")
        case _:
            leader = first_active(k) if elects else None
            mine = k.binary("icmp eq", key, read_from(k, key, leader))
            peers, result = k.ballot(mine), read_from(k, value, leader)
            k.line(f"br {mine}, label %{exit}, label %{header}")
            k.begin(exit)
            k.show(peers)
            exercise(k, result)
            return
    k.begin(exit)


def waterfall(k: Kernel) -> None:
    """Handle one key in each round, which readfirstlane picks."""
    rounds(k, elects=False)


def leader(k: Kernel) -> None:
    """The same, with a leader that a ballot elects and that shuffles read from."""
    rounds(k, elects=True)


def work_queue(k: Kernel) -> None:
    """One lane takes tickets and tells the others, which would loop for ever without it."""
    is_leader = k.binary("icmp eq", k.lane, read_from(k, k.lane, None))
    ticket, volatile = k.slot(), "volatile " * k.chance(0.5)
    k.line(f"store {k.binary('and', k.pick(), 1)}, {ticket}")
    exit, header = k.fresh("exit"), enter(k, "queue")
    mine = when(k, is_leader, lambda: k.emit("i32", f"load {volatile}i32, {ticket}"), constant(0))
    job = read_from(k, mine, first_active(k) if k.chance(0.5) else None)
    stay_if(k, k.binary("icmp ne", job, 3), exit)
    k.show(k.binary("add", job, k.pick()))

    def advance() -> Value:
        k.line(f"store {volatile}{k.binary('add', job, 1)}, {ticket}")
        return TRUE

    when(k, is_leader, advance, FALSE)
    k.line(f"br label %{header}")
    k.begin(exit)


def guarded_read(k: Kernel) -> None:
    """A variable that only some lanes set to a uniform value, and that only those branch on."""
    has, base = condition(k, False), k.pick(True)
    unset = Value(k.rng.choice(("undef", "poison")))
    limit = when(k, has, lambda: k.binary("mul", k.load(base), 3), unset)
    before, exit = k.block, k.fresh("exit")
    header = enter(k, "scan")
    phi, count = len(k.lines), Value(k.fresh("%i"))
    stay_if(k, k.binary("icmp ule", count, k.binary("and", k.pick(True), 3)), exit)
    wanted = k.binary("icmp ne", k.load(k.binary("add", k.lane, count)), 0)
    stay_if(k, k.binary("and", has, wanted), exit)
    stay_if(k, k.binary("icmp sgt", limit, k.rng.choice((1, 5))), exit)
    k.show(k.binary("add", limit, count))
    edges = [Edge(before, constant(0)), Edge(k.block, k.binary("add", count, 1))]
    k.lines.insert(phi, f"  {count.name} = phi i32 {incoming(edges)}")
    k.line(f"br label %{header}, !llvm.loop !0")
    k.begin(exit)


IDIOMS: list[Idiom] = [waterfall, leader, work_queue, guarded_read]
