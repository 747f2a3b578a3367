// Instantiates rocPRIM's warp and block algorithms, which are built on
// shuffles.

#include <cstring>
#include <hip/hip_runtime.h>
#include <rocprim/block/block_radix_sort.hpp>
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>
#include <rocprim/warp/warp_sort.hpp>

constexpr unsigned Wave = __AMDGCN_WAVEFRONT_SIZE;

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
         warp_reduce<T, Wave>)                                                 \
  KERNEL(warp_all_reduce_##T, T, algorithm.reduce(x, x, storage),              \
         warp_reduce<T, Wave, true>)                                           \
  KERNEL(warp_scan_##T, T, algorithm.inclusive_scan(x, x, storage),            \
         warp_scan<T, Wave>)                                                   \
  KERNEL(warp_broadcast_##T, T, x += algorithm.broadcast(x, lane, storage),    \
         warp_scan<T, Wave>)                                                   \
  KERNEL(warp_sort_##T, T, algorithm.sort(x), warp_sort<T, Wave>)              \
  KERNEL(block_reduce_##T, T, algorithm.reduce(x, x, storage),                 \
         block_reduce<T, 256>)                                                 \
  KERNEL(block_scan_##T, T, algorithm.inclusive_scan(x, x, storage),           \
         block_scan<T, 256>)                                                   \
  KERNEL(block_sort_##T, T, T keys[1] = {x}; algorithm.sort(keys, storage);    \
         x = keys[0], block_radix_sort<T, 256, 1>)

KERNELS(int)
KERNELS(double)
