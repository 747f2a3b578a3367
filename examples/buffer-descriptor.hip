// A buffer descriptor has to be in scalar registers. In a function that is not
// inlined, the compiler must assume that `table` differs between lanes, and
// wraps each load in a loop over the distinct values. The hint removes the loop.

#define __device__ __attribute__((device))

#if __has_builtin(__builtin_amdgcn_readanylane)
#define UNIFORM(x) __builtin_amdgcn_readanylane(x)
#else
#define UNIFORM(x) (x)
#endif

extern "C" __device__ __attribute__((noinline, used)) unsigned
lookup(unsigned *table, unsigned offset) {
  auto buffer = __builtin_amdgcn_make_buffer_rsrc(UNIFORM(table), 0, 4096, 0);
  return __builtin_amdgcn_raw_buffer_load_b32(buffer, offset, 0, 0);
}

extern "C" __attribute__((global)) void gather(unsigned *table, unsigned *out) {
  unsigned id = __builtin_amdgcn_workitem_id_x();
  out[id] = lookup(table, 4 * id);
}
