"""The suite real-code picks its kernels evenly, and names each one that got worse."""

import unittest
from dataclasses import fields, replace

from uniform.bench import gpu_code, isa, real_code

STOCK = isa.Counts(**{field.name: 100 for field in fields(isa.Counts)})


class Sampling(unittest.TestCase):
    def test_a_long_list_is_thinned_evenly(self):
        self.assertEqual(gpu_code.sample(list("abcdefghi"), 3), ["a", "d", "g"])

    def test_a_short_list_is_kept(self):
        self.assertEqual(gpu_code.sample(["a", "b"], 3), ["a", "b"])
        self.assertEqual(gpu_code.sample([], 3), [])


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
