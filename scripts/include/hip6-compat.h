// Lets Clang 23 compile the headers of HIP 5 and 6. Pass it with -include.
//
// Those headers rely on a macro and on declarations that Clang no longer
// provides. The functions themselves are still in ROCm's device libraries.

#pragma once

#ifdef __HIP__

// A ballot of 32 bits exists only where the wave has 32 lanes. On the host, HIP
// expects 64.
#ifndef __AMDGCN_WAVEFRONT_SIZE
#if defined(__HIP_DEVICE_COMPILE__) &&                                         \
    __has_builtin(__builtin_amdgcn_ballot_w32)
#define __AMDGCN_WAVEFRONT_SIZE 32
#else
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif
#endif

namespace hip6_compat {
typedef _Float16 Half;
typedef _Float16 Halves __attribute__((ext_vector_type(2)));
typedef short Shorts __attribute__((ext_vector_type(2)));
} // namespace hip6_compat

#define HIP6_DECLARE extern "C" __attribute__((device))
#define HIP6_ONE(Name, Type) HIP6_DECLARE Type __ocml_##Name(Type);
#define HIP6_HALVES(Name) HIP6_ONE(Name##_2f16, hip6_compat::Halves)
#define HIP6_EACH(Name)                                                        \
  HIP6_HALVES(Name)                                                            \
  HIP6_ONE(Name##_f16, hip6_compat::Half)                                      \
  HIP6_ONE(Name##_f32, float)                                                  \
  HIP6_ONE(Name##_f64, double)
#define HIP6_FMA(Name, Type) HIP6_DECLARE Type __ocml_##Name(Type, Type, Type);
#define HIP6_TEST(Name)                                                        \
  HIP6_DECLARE int __ocml_##Name##_f16(hip6_compat::Half);                     \
  HIP6_DECLARE hip6_compat::Shorts __ocml_##Name##_2f16(hip6_compat::Halves);

HIP6_EACH(ceil)
HIP6_EACH(exp)
HIP6_EACH(exp10)
HIP6_EACH(exp2)
HIP6_EACH(fabs)
HIP6_EACH(floor)
HIP6_EACH(log)
HIP6_EACH(log10)
HIP6_EACH(log2)
HIP6_EACH(rint)
HIP6_EACH(sqrt)
HIP6_EACH(trunc)
HIP6_HALVES(cos)
HIP6_HALVES(rsqrt)
HIP6_HALVES(sin)
HIP6_FMA(fma_f16, hip6_compat::Half)
HIP6_FMA(fma_2f16, hip6_compat::Halves)
HIP6_FMA(fma_f32, float)
HIP6_TEST(isinf)
HIP6_TEST(isnan)
HIP6_DECLARE float __ockl_fdot2(hip6_compat::Halves, hip6_compat::Halves, float,
                                bool);

#undef HIP6_DECLARE
#undef HIP6_ONE
#undef HIP6_HALVES
#undef HIP6_EACH
#undef HIP6_FMA
#undef HIP6_TEST

// These take vectors of short, and no longer accept the vectors of __bf16 that
// ggml passes.
namespace hip6_compat {
template <int N> using ShortVector = short __attribute__((ext_vector_type(N)));
} // namespace hip6_compat
#define HIP6_SHORTS(V)                                                         \
  __builtin_bit_cast(hip6_compat::ShortVector<sizeof(V) / 2>, V)
#define __builtin_amdgcn_mfma_f32_16x16x8bf16(A, B, ...)                       \
  __builtin_amdgcn_mfma_f32_16x16x8bf16(HIP6_SHORTS(A), HIP6_SHORTS(B),        \
                                        __VA_ARGS__)
#define __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(A, B, ...)                   \
  __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(HIP6_SHORTS(A), HIP6_SHORTS(B),    \
                                            __VA_ARGS__)
#define __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(A, B, ...)                 \
  __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(HIP6_SHORTS(A), HIP6_SHORTS(B),  \
                                              __VA_ARGS__)
#define __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(A, B, ...)           \
  __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(                           \
      HIP6_SHORTS(A), HIP6_SHORTS(B), __VA_ARGS__)

#endif // __HIP__
