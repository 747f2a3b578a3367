// Scales each row by a factor from a buffer. The kernel is launched with blocks
// of dim3(64, 4), so a wave64 has one row, but only the host knows that.

#ifdef HINT
#define UNIFORM(x) __builtin_amdgcn_readanylane(x)
#else
#define UNIFORM(x) (x)
#endif

extern "C" __attribute__((global)) void scale(unsigned *out, unsigned *table) {
  unsigned x = __builtin_amdgcn_workitem_id_x();
  unsigned y = __builtin_amdgcn_workitem_id_y();
  auto row =
      __builtin_amdgcn_make_buffer_rsrc(table + UNIFORM(y) * 64, 0, 256, 0);
  out[y * 64 + x] *= __builtin_amdgcn_raw_buffer_load_b32(row, x * 4, 0, 0);
}
