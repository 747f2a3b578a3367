"""Decides from a seed which language its program is in, and how that is compiled.

Neighbouring seeds have the same recipe, so that their programs can share a module.
"""

import itertools
from collections.abc import Collection
from dataclasses import dataclass

from . import generator
from .generator import TARGETS
from .hip import generator as hip_generator
from .kernel import Target

LANGUAGES = ("ir", "hip")
SEEDS_PER_RECIPE = 20
# Of this many recipes, the last is for HIP.
PERIOD = 3
CLANG_LEVELS = ("-O3", "-O1", "-O2", "-Os")


@dataclass(frozen=True)
class Source:
    """How Clang compiles HIP. Functions in IR name their own processors."""

    target: Target
    level: str
    whole_groups: bool

    @property
    def options(self) -> list[str]:
        return [
            *("-x", "hip", "--cuda-device-only", "-nogpuinc", "-nogpulib", "-w", self.level),
            f"--offload-arch={self.target.cpu}",
            "-mwavefrontsize64" if self.target.wave == 64 else "-mno-wavefrontsize64",
            "-foffload-uniform-block" if self.whole_groups else "-fno-offload-uniform-block",
        ]


@dataclass(frozen=True)
class Recipe:
    source: Source | None = None
    opt_level: str = "-O3"
    llc_level: str = "-O3"
    # Whether llc gets the output of opt, or the original.
    optimises_first: bool = False
    # Whether opt runs the passes before and at the link, as Clang and lld do for HIP.
    lto: bool = False

    @property
    def opt_option(self) -> str:
        level = self.opt_level.removeprefix("-")
        return f"-passes=lto-pre-link<{level}>,lto<{level}>" if self.lto else self.opt_level

    def generate(self, seeds: range, without: Collection[str]) -> str:
        if self.source:
            return hip_generator.generate(seeds, self.source.target, without)
        return generator.generate(seeds, without)


IR_RECIPES = (
    Recipe(),
    Recipe(optimises_first=True),
    Recipe(llc_level="-O0"),
    Recipe(optimises_first=True),
)


def hip_recipe(number: int) -> Recipe:
    """Sixteen in a row have each pair of a level and a processor, and four have each of either."""
    turn, place = divmod(number, len(CLANG_LEVELS))
    source = Source(TARGETS[(turn + place) % len(TARGETS)], CLANG_LEVELS[place], number % 3 != 2)
    # For -Os, Clang marks the functions and runs the passes of -O2.
    level = source.level.replace("s", "2")
    return Recipe(source, level, level, optimises_first=True)


def recipe_of(seed: int, language: str | None) -> Recipe:
    number = seed // SEEDS_PER_RECIPE
    turn, place = divmod(number, PERIOD)
    if language == "hip":
        return hip_recipe(number)
    if language is None and place == PERIOD - 1:
        return hip_recipe(turn)
    return IR_RECIPES[number % len(IR_RECIPES)]


def modules(seeds: range, language: str | None) -> list[tuple[Recipe, range]]:
    """Split the seeds where their recipe changes."""
    runs = itertools.groupby(seeds, lambda seed: recipe_of(seed, language))
    parts = [(recipe, list(run)) for recipe, run in runs]
    return [(recipe, range(part[0], part[-1] + 1)) for recipe, part in parts]


def listing(seeds: range, language: str | None, without: Collection[str]) -> str:
    """All programs in IR as one module, and then each HIP file under its options."""
    in_ir = [seed for seed in seeds if not recipe_of(seed, language).source]
    texts = [generator.generate(in_ir, without)] if in_ir else []
    for recipe, part in modules(seeds, language):
        if recipe.source:
            options = " ".join(recipe.source.options)
            texts.append(f"// clang {options}\n{recipe.generate(part, without)}")
    return "\n".join(texts)
