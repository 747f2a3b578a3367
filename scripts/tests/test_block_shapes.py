"""The suite block-shapes gives a shape only to kernels whose launch it knows."""

import unittest

from uniform.bench import block_shapes


def module(kernel, bounds):
    return (
        f"define protected amdgpu_kernel void @{kernel}(ptr %p) #0 !dbg !7 {{\n}}\n"
        f'attributes #0 = {{ "amdgpu-flat-work-group-size"="{bounds}" }}\n'
        "!7 = !{}\n"
    )


class Shapes(unittest.TestCase):
    def test_a_kernel_gets_a_shape_and_matching_bounds(self):
        shaped = block_shapes.with_shapes(module("mul_mat_vec_q", "1,256"), 64)
        self.assertIn("(ptr %p) #8 !dbg !7 !reqd_work_group_size !8 {\n", shaped)
        self.assertIn('attributes #8 = { "amdgpu-flat-work-group-size"="256,256" }\n', shaped)
        self.assertIn("!8 = !{i32 64, i32 4, i32 1}\n", shaped)

    def test_rows(self):
        self.assertEqual(block_shapes.row_length("flash_attn_tile", 256, 64), 32)
        self.assertEqual(block_shapes.row_length("csrgeam", 256, 64), 256)

    def test_other_kernels_are_left(self):
        for kernel, bounds in (("k", "1,1024"), ("k", "64,64"), ("mul_mat_vec_q_moe", "1,256")):
            source = module(kernel, bounds)
            self.assertEqual(block_shapes.with_shapes(source, 64), source)
