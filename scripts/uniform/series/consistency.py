"""Checks that the series in the checkout is what an export would write, and is well formed."""

import re

from ..process import Failure, complaint
from . import commits, patches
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


def find_false_claims(tree: WorkTree, mails: list[commits.Mail]) -> list[str]:
    problems = []
    with tree.git.private_index(BASE) as index:
        for stage in dict.fromkeys(mail.patch.stage for mail in mails):
            try:
                needs = patches.read_needs(tree.project, stage)
            except Failure as failure:
                problems.append(str(failure))
                continue
            diffs = b"".join(mail.diff for mail in mails if mail.patch.stage in (*needs, stage))
            result = index.attempt("apply", "--cached", "--check", stdin=diffs)
            if result.returncode:
                claim = f"after only {', '.join(needs)}" if needs else "alone"
                errors = re.findall(r"^error: .*", complaint(result), re.MULTILINE)
                problems.append(f"{stage} claims to apply {claim}, but does not: {errors[0]}")
    return problems


def find_problems(tree: WorkTree) -> list[str]:
    mails = tree.parse()
    untagged = [
        f"{mail.patch.path} has no component tag, such as [AMDGPU], in its subject"
        for mail in mails
        if not re.match(r"(\[[^\[\]]+\])+ \S", mail.subject)
    ]
    return find_disagreements(tree) + untagged + find_false_claims(tree, mails)
