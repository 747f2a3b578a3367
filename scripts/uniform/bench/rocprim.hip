// Instantiates rocPRIM's warp and block algorithms, which are built on shuffles.

// HIP 5.2's headers call these, and Clang no longer declares them.
typedef _Float16 TwoHalves __attribute__((ext_vector_type(2)));
__attribute__((device)) inline _Float16 __llvm_amdgcn_rcp_f16(_Float16 x) {
  return __builtin_amdgcn_rcph(x);
}
__attribute__((device)) inline TwoHalves __llvm_amdgcn_rcp_2f16(TwoHalves x) {
  return {__llvm_amdgcn_rcp_f16(x.x), __llvm_amdgcn_rcp_f16(x.y)};
}

#include <hip/hip_runtime.h>
#include <rocprim/rocprim.hpp>

#define KERNEL(name, T, statement, ...)                                        \
  extern "C" __global__ __launch_bounds__(256) void name(T *data, int lane) {  \
    using Algorithm = rocprim::__VA_ARGS__;                                    \
    __shared__ Algorithm::storage_type storage;                                \
    Algorithm algorithm;                                                       \
    unsigned index = blockIdx.x * 256 + threadIdx.x;                           \
    T x = data[index];                                                         \
    statement;                                                                 \
    data[index] = x;                                                           \
  }

#define KERNELS(T)                                                             \
  KERNEL(warp_reduce_##T, T, algorithm.reduce(x, x, storage),                  \
         warp_reduce<T, 64>)                                                   \
  KERNEL(warp_all_reduce_##T, T, algorithm.reduce(x, x, storage),              \
         warp_reduce<T, 64, true>)                                             \
  KERNEL(warp_scan_##T, T, algorithm.inclusive_scan(x, x, storage),            \
         warp_scan<T, 64>)                                                     \
  KERNEL(warp_broadcast_##T, T, x += algorithm.broadcast(x, lane, storage),    \
         warp_scan<T, 64>)                                                     \
  KERNEL(warp_sort_##T, T, algorithm.sort(x), warp_sort<T, 64>)                \
  KERNEL(block_reduce_##T, T, algorithm.reduce(x, x, storage),                 \
         block_reduce<T, 256>)                                                 \
  KERNEL(block_scan_##T, T, algorithm.inclusive_scan(x, x, storage),           \
         block_scan<T, 256>)                                                   \
  KERNEL(block_sort_##T, T, T keys[1] = {x}; algorithm.sort(keys, storage);    \
         x = keys[0], block_radix_sort<T, 256, 1>)

KERNELS(int)
KERNELS(double)
