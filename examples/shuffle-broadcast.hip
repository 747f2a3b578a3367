// Each lane holds one index, and the wave visits them in turn. The shuffle's
// source is the same in all lanes, so it becomes v_readlane, and the weight is
// fetched by a scalar load.

#define __device__ __attribute__((device))
#define __global__ __attribute__((global))

// HIP's __shfl, for a wave of 64 lanes.
static __device__ unsigned shfl(unsigned value, unsigned source) {
  unsigned lane = __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0));
  return __builtin_amdgcn_ds_bpermute((source + (lane & ~63)) << 2, value);
}

extern "C" __global__ void scale(float *__restrict data, const unsigned *indices,
                                 const float *__restrict weights, unsigned n) {
  unsigned i = __builtin_amdgcn_workitem_id_x();
  unsigned mine = indices[i];
  float x = data[i];
  for (unsigned j = 0; j < n; ++j)
    x *= weights[shfl(mine, j)];
  data[i] = x;
}
