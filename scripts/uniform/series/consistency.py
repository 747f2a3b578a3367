"""Checks that the series in the checkout is what an export would write, and is well formed."""

import re

from ..process import Failure, complaint
from . import commits, needs, patches
from .base import BASE
from .worktree import WorkTree


def find_disagreements(tree: WorkTree) -> list[str]:
    head = tree.applied()
    expected = patches.as_files(commits.format_patches(tree.git, head))
    expected |= commits.mirrored_files(tree.git, head)
    actual = patches.read_generated(tree.project)
    problems = []
    for name in sorted(expected.keys() | actual.keys()):
        if name not in actual:
            problems.append(f"{name} is missing")
        elif name not in expected:
            problems.append(f"{name} does not come from the patches")
        elif actual[name] != expected[name]:
            problems.append(f"{name} differs from what an export writes")
    return problems


def find_false_stage_claims(tree: WorkTree, mails: list[commits.Mail]) -> list[str]:
    problems = []
    with tree.git.private_index(BASE) as index:
        for stage in dict.fromkeys(mail.patch.stage for mail in mails):
            try:
                stages = patches.read_needs(tree.project, stage)
            except Failure as failure:
                problems.append(str(failure))
                continue
            diffs = b"".join(mail.diff for mail in mails if mail.patch.stage in (*stages, stage))
            result = index.attempt("apply", "--cached", "--check", stdin=diffs)
            if result.returncode:
                claim = f"after only {', '.join(stages)}" if stages else "alone"
                errors = re.findall(r"^error: .*", complaint(result), re.MULTILINE)
                problems.append(f"{stage} claims to apply {claim}, but does not: {errors[0]}")
    return problems


def explain_false_claim(mails: list[commits.Mail], chain: list[commits.Mail], cause: str) -> str:
    last = chain[-1]
    claim = "after only what it lists" if chain[:-1] else "alone"
    suspects = [
        f"    it may need: {mail.subject}"
        for mail in mails[: mails.index(last)]
        if mail not in chain and any(path in cause for path in mail.paths)
    ]
    problem = f"{needs.FILE} says that {last.subject!r} applies {claim}, but {cause}"
    return "\n".join([problem, *suspects])


def find_false_patch_claims(tree: WorkTree, mails: list[commits.Mail]) -> list[str]:
    try:
        claims = needs.Needs(tree.project, mails)
        chains = [claims.with_patch(mail) for mail in claims.declared]
    except Failure as failure:
        return [str(failure)]
    proven: list[list[commits.Mail]] = []
    # By cause, so that only the shortest chain with each is reported.
    problems = {}
    for chain in sorted(chains, key=len, reverse=True):
        if any(longer[: len(chain)] == chain for longer in proven):
            continue
        try:
            commits.merge_mails(tree.git, chain)
        except commits.Conflict as conflict:
            problems[str(conflict)] = explain_false_claim(mails, chain, str(conflict))
        else:
            proven.append(chain)
    return list(problems.values())


def find_stale_subjects(tree: WorkTree, mails: list[commits.Mail]) -> list[str]:
    """Check the subjects that cover letters cite in quotes."""
    subjects = {mail.subject for mail in mails}
    return [
        f"{letter.relative_to(tree.project)} cites {cited!r}, which is the subject of no patch"
        for letter in sorted(tree.project.glob("patches/*/README.md"))
        for quote in re.findall(r'"((?:\[\w+\])+\s[^"]+)"', letter.read_text(errors="replace"))
        if (cited := " ".join(quote.split())) not in subjects
    ]


def find_problems(tree: WorkTree) -> list[str]:
    mails = tree.parse()
    untagged = [
        f"{mail.patch.path} has no component tag, such as [AMDGPU], in its subject"
        for mail in mails
        if not re.match(r"(\[[^\[\]]+\])+ \S", mail.subject)
    ]
    problems = find_disagreements(tree) + untagged + find_false_stage_claims(tree, mails)
    problems += find_false_patch_claims(tree, mails) + find_stale_subjects(tree, mails)
    return problems
