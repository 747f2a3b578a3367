// Instantiates the kernels of rocPRIM's device-wide algorithms.

#include <cstring>
#include <hip/hip_runtime.h>
#include <rocprim/device/device_reduce.hpp>
#include <rocprim/device/device_scan.hpp>
#include <rocprim/device/device_select.hpp>

struct IsPositive {
  __device__ bool operator()(float x) const { return x > 0; }
};

void instantiate(void *scratch, size_t &bytes, const float *in, float *out,
                 unsigned *kept, size_t n) {
  rocprim::reduce(scratch, bytes, in, out, n);
  rocprim::inclusive_scan(scratch, bytes, in, out, n);
  rocprim::select(scratch, bytes, in, out, kept, n, IsPositive());
}
