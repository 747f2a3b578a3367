// Loops in which a run of iterations shares a value, written as in everyday code: with sizes that
// are known only at run time, mostly without restrict, and with calls that may set errno.
//
//   clang -O3 -march=x86-64-v3 examples/shared-values.c -lm && ./a.out [ELEMENTS]
//
// Each line has a loop, its CPU time in ns for an element as written and when split into blocks by
// hand, and a checksum of the results of each form.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "measure.h"

enum { MOST = 4096, ROOM = MOST + 320, ROUNDS = 60, ELEMENTS_IN_A_ROUND = 1 << 15 };

#define LOOP __attribute__((noinline, aligned(64))) void

// The forms that are split by hand run SHARED for each block b, and the rest for each i in it.
// The empty statement of assembly keeps the compiler from vectorizing across blocks.
#define RUNS(begin, end, size, SHARED, ...)                                                        \
  for (size_t i = begin, b = i / (size); i < (size_t)(end); b++) {                                 \
    SHARED;                                                                                        \
    size_t edge = (b + 1) * (size), stop = edge < (size_t)(end) ? edge : (size_t)(end);            \
    for (; i < stop; i++)                                                                          \
      __VA_ARGS__;                                                                                 \
  }
#define BLOCKS(end, size, SHARED, ...)                                                             \
  for (size_t b = 0; b < (size_t)(end) / size; b++) {                                              \
    SHARED;                                                                                        \
    for (size_t i = b * size, k = 0; k < size; i++, k++)                                           \
      __VA_ARGS__;                                                                                 \
    __asm__ volatile("");                                                                          \
  }                                                                                                \
  RUNS((size_t)(end) / size * size, end, size, SHARED, __VA_ARGS__)

static float from_bfloat(uint16_t bits) {
  uint32_t wide = (uint32_t)bits << 16;
  float value;
  memcpy(&value, &wide, sizeof value);
  return value;
}

static int saturate(int value) { return value < 0 ? 0 : value > 255 ? 255 : value; }

// Weights with a scale and a zero point for each group.
LOOP dequantize_flat(float *o, const uint8_t *q, const float *scale, const uint8_t *zero, int group,
                     int n) {
  for (int i = 0; i < n; i++)
    o[i] = (q[i] - zero[i / group]) * scale[i / group];
}
LOOP dequantize_split(float *restrict o, const uint8_t *q, const float *scale, const uint8_t *zero,
                      int group, int n) {
  RUNS(0, n, group, float s = scale[b]; int z = zero[b], o[i] = (q[i] - z) * s)
}

// The way back. Each store of a byte may change the tensor's fields.
struct tensor {
  int8_t *codes;
  const float *scale;
  int group;
};
LOOP quantize_flat(struct tensor *t, const float *x, int n) {
  for (int i = 0; i < n; i++)
    t->codes[i] = (int)(x[i] * t->scale[i / t->group]);
}
LOOP quantize_split(struct tensor *t, const float *x, int n) {
  int8_t *restrict codes = t->codes;
  const float *scale = t->scale;
  size_t group = t->group;
  RUNS(0, n, group, float s = scale[b], codes[i] = (int)(x[i] * s))
}

// Blocks that hold their own scale.
struct block {
  uint16_t scale;
  int8_t codes[32];
};
LOOP structs_flat(float *o, const struct block *w, size_t n) {
  for (size_t i = 0; i < n; i++)
    o[i] = w[i / 32].codes[i % 32] * from_bfloat(w[i / 32].scale);
}
LOOP structs_split(float *restrict o, const struct block *w, size_t n) {
  BLOCKS(n, 32, float s = from_bfloat(w[b].scale), o[i] = w[b].codes[i - 32 * b] * s)
}

// Block floating point.
LOOP exponent_flat(float *o, const int16_t *mantissa, const int8_t *exponent, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    o[i] = mantissa[i] * exp2f(exponent[i / 16] % 8);
}
LOOP exponent_split(float *restrict o, const int16_t *mantissa, const int8_t *exponent,
                    unsigned n) {
  BLOCKS(n, 16, float s = exp2f(exponent[b] % 8), o[i] = mantissa[i] * s)
}

// Two codes in a byte.
LOOP nibbles_flat(float *o, const uint8_t *q, const float *scale, int n) {
  for (int i = 0; i < n; i++)
    o[i] = ((q[i / 2] >> i % 2 * 4 & 15) - 8) * scale[i / 32];
}
LOOP nibbles_split(float *restrict o, const uint8_t *q, const float *scale, int n) {
  BLOCKS(n / 2, 16, float s = scale[b],
         o[2 * i] = ((q[i] & 15) - 8) * s, o[2 * i + 1] = ((q[i] >> 4) - 8) * s)
  if (n % 2)
    o[n - 1] = ((q[n / 2] & 15) - 8) * scale[n / 32];
}

// A scale for each 256 weights, and a small factor for each 16.
LOOP two_sizes_flat(float *restrict o, const int8_t *q, const uint16_t *scale,
                    const uint8_t *factor, int n) {
  for (int i = 0; i < n; i++)
    o[i] = from_bfloat(scale[i / 256]) * (factor[i / 16] & 63) * q[i];
}
LOOP two_sizes_split(float *restrict o, const int8_t *q, const uint16_t *scale,
                     const uint8_t *factor, int n) {
  BLOCKS(n, 16, float s = from_bfloat(scale[b / 16]) * (factor[b] & 63), o[i] = s * q[i])
}

// Normalizes each channel of a flat tensor, in place.
LOOP channels_flat(float *x, const float *mean, const float *variance, int area, int channels,
                   int n) {
  for (int i = 0; i < n; i++) {
    int c = i / area % channels;
    x[i] = (x[i] - mean[c]) * (1 / sqrtf(variance[c] + 1));
  }
}
LOOP channels_split(float *restrict x, const float *mean, const float *variance, int area,
                    int channels, int n) {
  RUNS(0, n, area, int c = b % channels; float m = mean[c]; float s = 1 / sqrtf(variance[c] + 1),
       x[i] = (x[i] - m) * s)
}

// A weight for each row of a matrix, and a bias for each column.
LOOP matrix_flat(float *o, const float *x, const float *weight, const float *bias, long columns,
                 long n) {
  for (long i = 0; i < n; i++)
    o[i] = (x[i] + bias[i % columns]) * weight[i / columns];
}
LOOP matrix_split(float *restrict o, const float *x, const float *weight, const float *bias,
                  long columns, long n) {
  RUNS(0, n, columns, float w = weight[b], o[i] = (x[i] + bias[i - b * columns]) * w)
}

// The red plane of a row of pixels that share their chroma in pairs.
LOOP chroma_flat(uint8_t *red, const uint8_t *y, const uint8_t *v, int n) {
  for (int i = 0; i < n; i++)
    red[i] = saturate(y[i] + ((v[i / 2] - 128) * 179 >> 7));
}
LOOP chroma_split(uint8_t *restrict red, const uint8_t *y, const uint8_t *v, int n) {
  for (int b = 0; b < n / 2; b++) {
    int shift = (v[b] - 128) * 179 >> 7;
    red[2 * b] = saturate(y[2 * b] + shift);
    red[2 * b + 1] = saturate(y[2 * b + 1] + shift);
  }
  if (n % 2)
    red[n - 1] = saturate(y[n - 1] + ((v[n / 2] - 128) * 179 >> 7));
}

// A column with a bit for each row that says whether it has a value.
LOOP bitmap_flat(uint32_t *o, const uint32_t *x, const uint32_t *present, size_t n) {
  for (size_t i = 0; i < n; i++)
    o[i] = x[i] * (present[i / 32] >> i % 32 & 1);
}
LOOP bitmap_split(uint32_t *restrict o, const uint32_t *x, const uint32_t *present, size_t n) {
  BLOCKS(n, 32, uint32_t bits = present[b], o[i] = x[i] * (bits >> (uint32_t)(i - 32 * b) & 1))
}

// A gain in decibels for each millisecond of sound.
LOOP gain_flat(float *o, const float *x, const float *decibels, int n) {
  for (int i = 0; i < n; i++)
    o[i] = x[i] * powf(10, decibels[i / 48] / 20);
}
LOOP gain_split(float *restrict o, const float *x, const float *decibels, int n) {
  BLOCKS(n, 48, float g = powf(10, decibels[b] / 20), o[i] = x[i] * g)
}

// One thread's share of a tensor whose groups have a power of two of elements.
LOOP chunk_flat(float *restrict o, const int8_t *q, const uint16_t *scale, int shift, size_t begin,
                size_t end) {
  for (size_t i = begin; i < end; i++)
    o[i] = q[i] * from_bfloat(scale[i >> shift]);
}
LOOP chunk_split(float *restrict o, const int8_t *q, const uint16_t *scale, int shift, size_t begin,
                 size_t end) {
  RUNS(begin, end, (size_t)1 << shift, float s = from_bfloat(scale[b]), o[i] = q[i] * s)
}

// A dot product with a 6-bit weight for each 32 terms.
LOOP dot_flat(int *o, const int8_t *x, const int8_t *y, const uint8_t *weight, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i] * y[i] * ((weight[i / 32] & 63) - 32);
  *o = sum;
}
LOOP dot_split(int *o, const int8_t *x, const int8_t *y, const uint8_t *weight, int n) {
  int sum = 0;
  BLOCKS(n, 32, int w = (weight[b] & 63) - 32, sum += x[i] * y[i] * w)
  *o = sum;
}

// The controls have nothing to gain. Stock loads this scale once for each vector.
LOOP control_plain_flat(float *restrict o, const float *x, const float *scale, int n) {
  for (int i = 0; i < n; i++)
    o[i] = x[i] * scale[i / 64];
}
LOOP control_plain_split(float *restrict o, const float *x, const float *scale, int n) {
  BLOCKS(n, 64, float s = scale[b], o[i] = x[i] * s)
}

// This one is split already, as the main loops of most libraries are.
LOOP control_nested_flat(float *restrict o, const int8_t *q, const uint16_t *scale, int n) {
  BLOCKS(n, 32, float s = from_bfloat(scale[b]), o[i] = q[i] * s)
}
#define control_nested_split control_nested_flat

static _Alignas(64) float reals[ROOM], parameters[ROOM], output[ROOM];
static _Alignas(64) uint8_t bytes[3][ROOM];
static _Alignas(64) int16_t shorts[ROOM];
static _Alignas(64) uint32_t words[2][ROOM];
static uint16_t bfloats[ROOM];
static struct block blocks[MOST / 32];
static struct tensor tensor = {(int8_t *)output, parameters, 64};
// The compiler must not specialise the loops for these.
static volatile int group = 128, area = 7 * 7, channels = 16, columns = 120, shift = 6, begin = 200;

#define OUT ((void *)output)
#define CODES(k) ((int8_t *)bytes[k])
#define LOOPS(X)                                                                                   \
  X(dequantize, OUT, bytes[0], parameters, bytes[1], group, n)                                     \
  X(quantize, &tensor, reals, n)                                                                   \
  X(structs, OUT, blocks, n)                                                                       \
  X(exponent, OUT, shorts, CODES(0), n)                                                            \
  X(nibbles, OUT, bytes[0], parameters, n)                                                         \
  X(two_sizes, OUT, CODES(0), bfloats, bytes[1], n)                                                \
  X(channels, OUT, parameters, parameters + 100, area, channels, n)                                \
  X(matrix, OUT, reals, parameters, parameters + 100, columns, n)                                  \
  X(chroma, OUT, bytes[0], bytes[1], n)                                                            \
  X(bitmap, OUT, words[0], words[1], n)                                                            \
  X(gain, OUT, reals, parameters, n)                                                               \
  X(chunk, OUT, CODES(0), bfloats, shift, begin, begin + n)                                        \
  X(dot, OUT, CODES(0), CODES(1), bytes[2], n)                                                     \
  X(control_plain, OUT, reals, parameters, n)                                                      \
  X(control_nested, OUT, CODES(0), bfloats, n)

#define DEFINE_CALL(name, ...)                                                                     \
  static void call_##name(int split, int n) {                                                      \
    if (split)                                                                                     \
      name##_split(__VA_ARGS__);                                                                   \
    else                                                                                           \
      name##_flat(__VA_ARGS__);                                                                    \
  }
LOOPS(DEFINE_CALL)

static void fill(void) {
  for (int i = 0; i < ROOM; i++) {
    uint64_t bits = scramble(i + 1);
    reals[i] = (int8_t)(bits >> 8) / 8.0f;
    parameters[i] = (1 + (bits >> 16) % 31) / 8.0f;
    shorts[i] = bits >> 24;
    bfloats[i] = 0x3f00 + (bits >> 32) % 256;
    for (int k = 0; k < 3; k++)
      bytes[k][i] = bits >> (40 + 8 * k);
    words[0][i] = bits >> 32, words[1][i] = bits >> 12;
  }
  for (int b = 0; b < MOST / 32; b++) {
    blocks[b].scale = bfloats[b];
    memcpy(blocks[b].codes, bytes[0] + 32 * b, 32);
  }
}

static void compare(const char *name, void (*volatile call)(int split, int n), int n) {
  double best[] = {INFINITY, INFINITY};
  unsigned long long sums[2];
  int calls = ELEMENTS_IN_A_ROUND / n;
  for (int split = 0; split < 2; split++) {
    memcpy(output, reals, sizeof output);
    call(split, n);
    sums[split] = checksum(OUT, sizeof output);
    for (int round = 0; round < ROUNDS; round++) {
      double start = cpu_ns();
      for (int i = 0; i < calls; i++)
        call(split, n);
      best[split] = fmin(best[split], (cpu_ns() - start) / (calls * n));
    }
  }
  printf("%-14s %.4f %.4f %016llx %016llx\n", name, best[0], best[1], sums[0], sums[1]);
}

int main(int argc, char **argv) {
  char *rest = "";
  long n = argc > 1 ? strtol(argv[1], &rest, 10) : MOST;
  if (argc > 2 || *rest || n < 1 || n > MOST) {
    fprintf(stderr, "usage: %s [ELEMENTS], with 1 to %d elements\n", argv[0], MOST);
    return 2;
  }
  fill();
#define COMPARE(name, ...) compare(#name, call_##name, n);
  LOOPS(COMPARE)
}
