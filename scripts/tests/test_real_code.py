"""The suite real-code picks its kernels evenly, and names each one that got worse."""

import unittest
from dataclasses import fields, replace
from pathlib import Path

from support import TOOLS

from uniform.bench import gpu_code, isa, real_code
from uniform.process import attempt, text

STOCK = isa.Counts(**{field.name: 100 for field in fields(isa.Counts)})


class Sampling(unittest.TestCase):
    def test_a_long_list_is_thinned_evenly(self):
        self.assertEqual(gpu_code.sample(list("abcdefghi"), 3), ["a", "d", "g"])

    def test_a_short_list_is_kept(self):
        self.assertEqual(gpu_code.sample(["a", "b"], 3), ["a", "b"])
        self.assertEqual(gpu_code.sample([], 3), [])


class Pipelines(unittest.TestCase):
    def test_link_time_optimization_is_used_where_clang_uses_it(self):
        languages = {
            "kernel.cu": ["-x", "hip", "--offload-arch=gfx942", "-nogpuinc"],
            "kernel.cl": ["-x", "cl", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx906"],
        }
        for name, flags in languages.items():
            with self.subTest(name):
                driver = attempt([TOOLS / "clang", "-###", *flags, "-nogpulib", "-O3", "-c", "-"])
                self.assertIn('"-cc1"', text(driver.stderr))
                self.assertEqual(
                    "lto<O3>" in gpu_code.Source(Path(name), flags).pipelines,
                    '"-flto=full"' in text(driver.stderr),
                )


class Summary(unittest.TestCase):
    def test_totals_and_regressions(self):
        changes = {
            "within": {"instructions": 102},
            "longer": {"instructions": 103},
            "fewer waves": {"occupancy": 99},
            "spills": {"scratch": 104},
        }
        functions = {name: (STOCK, replace(STOCK, **change)) for name, change in changes.items()}
        total, *worse = real_code.summarize("code", functions)
        self.assertEqual((total["functions"], total["instructions"]), (4, [400, 405]))
        self.assertEqual(
            [row["code (stock/patched)"] for row in worse],
            ["  worse: longer", "  worse: fewer waves", "  worse: spills"],
        )
