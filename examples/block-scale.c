// Loops with one parameter for each block of 16 elements, as in dequantisation. Stock Clang works
// the parameter out in every lane; the series does it once for a block.
//
//   clang -O3 -march=x86-64-v3 -fno-math-errno examples/block-scale.c -lm && ./a.out
//
// Each line has a loop, its CPU time in ns for an element as written and when split into blocks by
// hand, and a checksum of the results of each form.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "measure.h"

enum { BLOCK = 16, ELEMENTS = 4096, CALLS = 16, ROUNDS = 200 };

// Name, element type, parameter type, the value for a block with parameter s, and its use.
// The controls have nothing to gain.
#define LOOPS(X)                                                                                   \
  X(exp_of_short, float, int16_t, expf(s), *)                                                      \
  X(pow2_scale, float, int8_t, exp2f(s), *)                                                        \
  X(rsqrt_double, float, float, 1 / sqrt(s + 1e-5), *)                                             \
  X(table_lookup, float, uint8_t, table[s], *)                                                     \
  X(hash, uint64_t, uint32_t, scramble(s), ^)                                                      \
  X(div_of_short, int, int16_t, s / d, +)                                                          \
  X(div_by_max, int, int, d / (s > 1 ? s : 1), +)                                                  \
  X(control_cast, float, int8_t, s, *)                                                             \
  X(control_plain, float, float, s, *)

typedef void loop(void *restrict out, const void *restrict in, const void *restrict parameters,
                  const float *restrict table, int d, size_t n);

#define SIGNATURE(name)                                                                            \
  __attribute__((noinline)) void name(void *restrict out, const void *restrict in,                 \
                                      const void *restrict parameters,                             \
                                      const float *restrict table, int d, size_t n)

#define DEFINE(name, Element, Parameter, value, op)                                                \
  SIGNATURE(name##_flat) {                                                                         \
    for (size_t i = 0; i < n; i++) {                                                               \
      Parameter s = ((const Parameter *)parameters)[i / BLOCK];                                    \
      ((Element *)out)[i] = ((const Element *)in)[i] op(Element)(value);                           \
    }                                                                                              \
  }                                                                                                \
  SIGNATURE(name##_split) {                                                                        \
    for (size_t block = 0; block < n / BLOCK; block++) {                                           \
      Parameter s = ((const Parameter *)parameters)[block];                                        \
      Element shared = (value);                                                                    \
      for (size_t k = 0; k < BLOCK; k++)                                                           \
        ((Element *)out)[block * BLOCK + k] = ((const Element *)in)[block * BLOCK + k] op shared;  \
      /* Keeps the compiler from vectorizing across blocks. */                                     \
      __asm__ volatile("");                                                                        \
    }                                                                                              \
  }
LOOPS(DEFINE)

// This loop reads the parameter only for the elements that need it.
SIGNATURE(exp_under_if_flat) {
  for (size_t i = 0; i < n; i++) {
    float x = ((const float *)in)[i];
    if (x > 0)
      ((float *)out)[i] = x * expf(((const float *)parameters)[i / BLOCK]);
  }
}

SIGNATURE(exp_under_if_split) {
  for (size_t block = 0; block < n / BLOCK; block++) {
    float shared = expf(((const float *)parameters)[block]);
    // Unrolled first, the loop would not be vectorized.
#pragma GCC unroll 1
    for (size_t k = 0; k < BLOCK; k++) {
      float x = ((const float *)in)[block * BLOCK + k];
      if (x > 0)
        ((float *)out)[block * BLOCK + k] = x * shared;
    }
    __asm__ volatile("");
  }
}

static float lookup[256];
// The compiler must not specialise the loops for these.
static volatile int divisor = 5;
static volatile size_t count = ELEMENTS;

static void compare(const char *name, loop *flat, loop *split, const void *in,
                    const void *parameters, void *out, size_t size) {
  loop *forms[] = {flat, split};
  double best[] = {INFINITY, INFINITY};
  unsigned long long sums[2];
  for (int form = 0; form < 2; form++) {
    memset(out, 0, size);
    for (int round = 0; round < ROUNDS; round++) {
      double start = cpu_ns();
      for (int call = 0; call < CALLS; call++)
        forms[form](out, in, parameters, lookup, divisor, count);
      best[form] = fmin(best[form], (cpu_ns() - start) / (CALLS * ELEMENTS));
    }
    sums[form] = checksum(out, size);
  }
  printf("%-14s %.4f %.4f %016llx %016llx\n", name, best[0], best[1], sums[0], sums[1]);
}

#define RUN(name, Element, Parameter, value, op)                                                   \
  {                                                                                                \
    static _Alignas(64) Element in[ELEMENTS], out[ELEMENTS];                                       \
    static Parameter parameters[ELEMENTS / BLOCK];                                                 \
    for (int i = 0; i < ELEMENTS; i++)                                                             \
      in[i] = i % 89;                                                                              \
    for (int block = 0; block < ELEMENTS / BLOCK; block++)                                         \
      parameters[block] = 1 + block % 11;                                                          \
    compare(#name, name##_flat, name##_split, in, parameters, out, sizeof out);                    \
  }

int main(void) {
  for (int i = 0; i < 256; i++)
    lookup[i] = 1.0f / (i + 1);
  LOOPS(RUN)
  RUN(exp_under_if, float, float, expf(s), *)
}
