"""Loops that work only if their lanes meet in each round, in the ways that people write them.

Lanes execute a statement together if they reach it in the same iteration of every loop statement
around it. Unlike in IR, that includes the statements before a jump out of the loop.
"""

from collections.abc import Callable
from dataclasses import replace

from .function import Function
from .idioms import Idiom, read_from, witness

FOREVER = ("for (;;)", "while (true)")


def serve(f: Function, key: str, leader: str | None) -> None:
    """The work of lanes that all have the same key."""
    f.offer(key, uniform=True)
    match f.rng.randrange(4):
        case 0:
            f.show(f"in[promise({key})]")
        case 1:
            f.show(read_from(f, f.value(), leader))
        case _:
            witness(f)
    if f.chance(0.4):
        f.nest(f)


def is_chosen(f: Function, key: str, elects: bool) -> tuple[str, str | None]:
    """Whether this round serves a lane's key, and the leader's number if there is one."""
    leader = None
    if elects:
        # Without a variable in the body, Clang emits no cleanup for its lifetime.
        leader = f.let("first_active()", uniform=True) if f.chance(0.6) else "first_active()"
    return f"{key} == {read_from(f, key, leader)}", leader


def one_round(f: Function, key: str, elects: bool, finish: str) -> None:
    test, leader = is_chosen(f, key, elects)
    with f.block(f"if ({test})"):
        serve(f, key, leader)
        f.line(finish)
    if f.chance(0.2):
        witness(f)


def with_flag(f: Function, key: str, elects: bool) -> None:
    done = f.fresh("done")
    f.line(f"bool {done} = {f.condition() if f.chance(0.2) else 'false'};")
    head, tail = f.rng.choice(((f"while (!{done})", ""), ("do", f"while (!{done});")))
    with f.loop(head, ["break;"], tail):
        one_round(f, key, elects, f"{done} = true;")


def with_break(f: Function, key: str, elects: bool) -> None:
    with f.loop(f.rng.choice(FOREVER), ["break;"]):
        one_round(f, key, elects, "break;")


def with_continue(f: Function, key: str, elects: bool) -> None:
    with f.loop(f.rng.choice(FOREVER), ["break;"]):
        test, leader = is_chosen(f, key, elects)
        f.line(f"if (!({test})) continue;")
        serve(f, key, leader)
        f.line("break;")


def with_goto(f: Function, key: str, elects: bool) -> None:
    label = f.fresh("served")
    with f.loop(f.rng.choice(FOREVER), ["break;"]):
        one_round(f, key, elects, f"goto {label};")
    f.line(f"{label}:;")


def with_return(f: Function, key: str, elects: bool) -> None:
    def body() -> str:
        own = f.let("y")
        with f.loop(f.rng.choice(FOREVER), ["break;"]):
            one_round(f, own, elects, "return x + y;")
        return "x"

    f.show(f.outline(body, f.value(), key))


def with_callee(f: Function, key: str, elects: bool) -> None:
    """The loop is in the caller, and the round in a function that says who is done."""

    def body() -> str:
        own = f.let("y")
        if f.chance(0.5):
            one_round(f, own, elects, f"{f.slot()} = x + y; return 1;")
            return "0"
        test, leader = is_chosen(f, own, elects)
        mine = f.let(test)
        with f.block(f"if ({mine})"):
            serve(f, own, leader)
            f.line(f"{f.slot()} = x + y;")
        return mine

    with f.loop(f.rng.choice(FOREVER), []):
        f.line(f"if ({f.outline(body, f.value(), key, may_leave=False)}) break;")


def with_mask(f: Function, key: str, elects: bool) -> None:
    """All lanes stay until a mask of those that are waiting is empty."""
    waiting, mine = f.fresh("waiting"), f.fresh("mine")
    with f.loop(f"for (auto {waiting} = ballot(true); {waiting};)", []):
        f.scope = replace(f.scope, jumps=(), may_leave=False)
        leader = f.let(f"__builtin_ctzll({waiting})", uniform=True)
        f.line(f"bool {mine} = {key} == {read_from(f, key, leader)};")
        with f.block(f"if ({mine})"):
            serve(f, key, leader if elects else None)
        f.line(f"{waiting} &= ~ballot({mine});")


FORMS: list[Callable[[Function, str, bool], None]] = [
    with_flag,
    with_flag,
    with_break,
    with_break,
    with_continue,
    with_goto,
    with_return,
    with_callee,
    with_mask,
]


def rounds(f: Function, elects: bool) -> None:
    key = f.let(f"{f.value()} & {f.rng.choice((1, 3) if f.scope.loops else (1, 3, 7))}")
    f.rng.choice(FORMS)(f, key, elects)


def waterfall(f: Function) -> None:
    """Handle one key in each round, which readfirstlane picks."""
    rounds(f, elects=False)


def leader(f: Function) -> None:
    """The same, with a leader that a ballot elects and that shuffles read from."""
    rounds(f, elects=True)


def work_queue(f: Function) -> None:
    """One lane takes tickets and tells the others, which would loop for ever without it."""
    leader, ticket = f.let("first_active()", uniform=True), f.slot()
    if f.chance(0.5):
        ticket = f"*(volatile uint *)&{ticket}"
    f.line(f"{ticket} = {f.value()} & 1;")
    is_leader, mine, more = f"lane == {leader}", f.fresh("mine"), f.fresh("more")
    form = f.rng.choice(("break", "break", "while", "do"))
    if form != "break":
        f.line(f"bool {more} = true;")
    head = {"break": f.rng.choice(FOREVER), "while": f"while ({more})", "do": "do"}[form]
    with f.loop(head, [], f"while ({more});" if form == "do" else ""):
        f.scope = replace(f.scope, jumps=(), may_leave=False)
        f.line(f"uint {mine}{' = 0' if f.chance(0.7) else ''};")
        f.line(f"if ({is_leader}) {mine} = {ticket};")
        job = f.let(read_from(f, mine, leader if f.chance(0.5) else None), uniform=True)
        f.line(f"if ({job} == 3) break;" if form == "break" else f"{more} = {job} != 3;")
        with f.block("" if form == "break" else f"if ({more})"):
            f.show(f"{job} + {f.value()}")
            if f.chance(0.4):
                f.nest(f)
            f.line(f"if ({is_leader}) {ticket} = {job} + 1;")


def guarded_read(f: Function) -> None:
    """A variable that only some lanes set to a uniform value, and that only those branch on."""
    has, limit, count = f.let(f.condition()), f.fresh("limit"), f.fresh("i")
    type = f.rng.choice(("uint", "float"))
    f.line(f"{type} {limit};")
    f.line(f"if ({has}) {limit} = ({type})(in[{f.value(True)} & 255] & 15) * 3;")
    with f.loop(f"for (uint {count} = 0; {count} <= (a & 3); {count}++)", []):
        f.line(f"if (!{has} || !in[lane + {count}] || !({limit} > 1)) break;")
        f.show(f"(uint){limit} + {count}")


IDIOMS: list[Idiom] = [waterfall, leader, work_queue, guarded_read]
