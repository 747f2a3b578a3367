"""Functions of a given size, whose control flow stresses uniformity analysis or ballot facts."""

from collections.abc import Callable

ENTRY = "entry:\n  %lane = call i32 @llvm.amdgcn.workitem.id.x()\n  br label %b0\n"


def branch(block: str, key: int, taken: str, otherwise: str) -> str:
    return (
        f"{block}:\n  %c.{block} = icmp eq i32 %lane, {key}\n"
        f"  br i1 %c.{block}, label %{taken}, label %{otherwise}\n"
    )


def finish(blocks: list[str]) -> str:
    incoming = ", ".join(f"[ {n}, %{block} ]" for n, block in enumerate(blocks))
    return f"exit:\n  %r = phi i32 {incoming}\n  store i32 %r, ptr %out\n  ret void\n"


def chain(size: int, last: str) -> str:
    body = "".join(branch(f"b{n}", n, "exit", f"b{n + 1}") for n in range(size))
    return f"{ENTRY}{body}b{size}:\n  {last}\n" + finish([f"b{n}" for n in range(size + 1)])


def early_returns(size: int) -> str:
    return chain(size, "br label %exit")


def loop_breaks(size: int) -> str:
    return chain(size, "br i1 %again, label %b0, label %exit")


def diamonds(size: int) -> str:
    body = "".join(
        branch(f"b{n}", n, f"t{n}", f"b{n + 1}") + f"t{n}:\n  br label %b{n + 1}\n"
        for n in range(size)
    )
    return f"{ENTRY}{body}b{size}:\n  ret void\n"


def nested_branches(size: int) -> str:
    down = "".join(branch(f"b{n}", n, f"j{n}", f"b{n + 1}") for n in range(size))
    up = "".join(f"j{n + 1}:\n  br label %j{n}\n" for n in range(size))
    return f"{ENTRY}{down}b{size}:\n  br label %j{size}\n{up}j0:\n  ret void\n"


def nested_loops(size: int) -> str:
    down = "".join(f"b{n}:\n  br label %b{n + 1}\n" for n in range(size))
    up = "".join(branch(f"j{n + 1}", n, f"b{n}", f"j{n}") for n in range(size))
    return f"{ENTRY}{down}b{size}:\n  br label %j{size}\n{up}j0:\n  ret void\n"


def distinct_exits(size: int) -> str:
    body = "".join(
        branch(f"b{n}", n, f"x{n}", f"b{n + 1}") + f"x{n}:\n  br label %exit\n" for n in range(size)
    )
    return f"{ENTRY}{body}b{size}:\n  br label %b0\n" + finish([f"x{n}" for n in range(size)])


def irreducible_breaks(size: int) -> str:
    return loop_breaks(size).replace("br label %b0", "br i1 %again, label %b0, label %b1", 1)


def assumed_ballots(size: int) -> str:
    body = "".join(
        f"  %p{n} = getelementptr i8, ptr %out, i64 {4 * n + 4}\n"
        f"  %x{n} = load volatile i32, ptr %p{n}\n"
        f"  %c{n} = icmp ult i32 %x{n}, %lane\n"
        f"  %v{n} = call i64 @llvm.amdgcn.ballot.i64(i1 %c{n})\n"
        f"  %none{n} = icmp eq i64 %v{n}, 0\n"
        f"  call void @llvm.assume(i1 %none{n})\n"
        f"  %s{n} = select i1 %c{n}, i32 %x{n}, i32 {n}\n"
        f"  store volatile i32 %s{n}, ptr %p{n}\n"
        for n in range(size)
    )
    return f"{ENTRY}b0:\n{body}  ret void\n"


def module(shape: Callable[[int], str], size: int, copies: int) -> str:
    body = shape(size)
    return 'target triple = "amdgcn-amd-amdhsa"\n' + "".join(
        f"define amdgpu_kernel void @f{n}(ptr %out, i1 %again) {{\n{body}}}\n"
        for n in range(copies)
    )
