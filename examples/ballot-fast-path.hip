// When no lane is past the end, the wave takes a path on which the compiler
// knows that, and the bounds check inside `load` disappears with its branch.

#define __device__ __attribute__((device))
#define __global__ __attribute__((global))

static __device__ float load(const float *data, unsigned i, unsigned size) {
  return i < size ? data[i] : 0;
}

extern "C" __global__ void square(float *data, unsigned size, bool *ragged) {
  unsigned i = __builtin_amdgcn_workitem_id_x();
  if (__builtin_amdgcn_ballot_w64(i >= size) == 0)
    data[i] *= load(data, i, size);
  else
    *ragged = true;
}
