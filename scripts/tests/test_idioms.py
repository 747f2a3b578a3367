"""The built Clang gives the GPU idioms the static counts of their hand-edited twins."""

import unittest

from support import TOOLS

from uniform.bench import idioms, isa

CLANG = TOOLS / "clang"
SHUFFLES = ("shuffle_first", "shuffle_argument", "shuffle_loop", "reduce")
HINTS = ("hint_in_loop", "hint_repeated", "hint_range", "hint_pointer")
BALLOTS = ("assume_all", "branch_on_none")

ASSEMBLY = """\t.globl\tf ; -- Begin function f
f:
\ts_load_dword s0, s[4:5], 0x0
\ts_waitcnt lgkmcnt(0)
.LBB0_1: ; =>This Inner Loop Header
\tv_readfirstlane_b32 s4, v0
\ts_and_saveexec_b64 s[0:1], vcc
\tbuffer_load_dword v1, v2, s[4:7], 0 offen
\ts_xor_b64 exec, exec, s[0:1]
\ts_cbranch_execnz .LBB0_1
\ts_xor_b64 exec, exec, s[2:3]
\ts_cbranch_execnz .LBB0_2
.LBB0_2:
\tds_bpermute_b32 v0, v0, v1
\tds_swizzle_b32 v0, v0 offset:swizzle(SWAP,4)
\ts_nop 1
\tflat_store_dword v[0:1], v2
.Lfunc_end0:
; NumVgprs: 3
; ScratchSize: 16
; Occupancy: 8
"""


class Counting(unittest.TestCase):
    def test_each_count(self):
        expected = isa.Counts(
            instructions=11,
            vgprs=3,
            occupancy=8,
            scratch=16,
            scalar_loads=1,
            vector_loads=1,
            flat_accesses=1,
            permutes=1,
            swizzles=1,
            exec_changes=3,
            waterfalls=1,
            waits=1,
            nops=1,
        )
        self.assertEqual(isa.count(ASSEMBLY), {"f": expected})

    def test_reading_exec_is_no_change(self):
        reading = ASSEMBLY.replace("s_nop 1", "s_bitcmp1_b64 exec, s3\n\ts_cmp_eq_u64 exec, 0")
        self.assertEqual(isa.count(reading)["f"].exec_changes, 3)

    def test_waterfall_of_newer_processors(self):
        newer = ASSEMBLY.replace("s_xor_b64 exec, exec, s[0:1]", "s_and_not1_wrexec_b32 s5, s5")
        self.assertEqual(isa.count(newer), isa.count(ASSEMBLY))


class Idioms(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.patched = {gpu: idioms.measure(CLANG, gpu) for gpu in idioms.WAVE_SIZES}

    def excess(self, counts, name, field):
        return getattr(counts[name], field) - getattr(counts[f"{name}_best"], field)

    def check(self, names, **allowed):
        for gpu, counts in self.patched.items():
            for name in names:
                for field, limit in allowed.items():
                    with self.subTest(gpu=gpu, idiom=name, count=field):
                        self.assertLessEqual(self.excess(counts, name, field), limit)

    def test_shuffles_are_scalar(self):
        self.check(SHUFFLES, vgprs=0, vector_loads=0, permutes=0, exec_changes=0)

    def test_constant_shuffles_need_no_index(self):
        self.check(["butterfly"], instructions=2, permutes=0, swizzles=0, waits=0)

    def test_a_known_shape_makes_rows_scalar(self):
        self.check(["shape_assumed", "shape_required"], vector_loads=0, exec_changes=0)

    def test_hints_are_no_barrier(self):
        self.check(HINTS, instructions=2, vgprs=1, flat_accesses=0)

    def test_hint_costs_a_tile_no_wave(self):
        for gpu, counts in self.patched.items():
            with self.subTest(gpu=gpu):
                self.assertGreaterEqual(self.excess(counts, "hint_in_tile", "occupancy"), 0)

    def test_needless_hint_is_free(self):
        self.check(["hint_unneeded"], instructions=0)

    def test_ballots_decide_conditions(self):
        self.check(BALLOTS, instructions=2, vgprs=1)

    def test_descriptor_needs_no_waterfall(self):
        for counts in self.patched.values():
            self.assertEqual(counts["descriptor"].waterfalls, 0)
            self.assertGreater(counts["descriptor_plain"].waterfalls, 0)
