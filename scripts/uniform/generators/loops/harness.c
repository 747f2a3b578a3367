/* Runs each generated loop on the same inputs, and prints a line of checksums for it. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { ELEMENTS = 1536 };
enum lanes { NONE, ALL, RANDOM, NEVER_FIRST };

static const struct input {
  enum lanes lanes;
  u64 m, d, e, n;
  int overlap;
} inputs[] = {
    {NEVER_FIRST, 20, 10, 7, 256, 0}, {RANDOM, 97, 5, 3, 299, 0}, {ALL, 45, 7, 11, 131, 0},
    {NONE, 20, 0, 2, 288, 0},         {RANDOM, 64, 3, 9, 19, 0},  {NEVER_FIRST, 9, 4, 4, 3, 0},
    {RANDOM, 31, 6, 5, 277, 1},
};

static const size_t sizes[TYPES] = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
static u64 x[TYPES][ELEMENTS], p[TYPES][ELEMENTS], t[TYPES][ELEMENTS], o[ELEMENTS];
static u64 parameters[ELEMENTS];
static i32 conditions[NEVER_FIRST + 1][ELEMENTS];
static sigjmp_buf escape;

static u64 next_random(void) {
  static u64 state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ state >> 29;
}

static void fill(void *array, enum type type) {
  for (int i = 0; i < ELEMENTS; i++) {
    u64 bits = next_random();
    /* Small values reach the zero divisors and equal comparisons. */
    if (bits >> 62 == 0)
      bits %= 3;
    if (type == T_f32)
      ((f32 *)array)[i] = (i8)bits / 8.0f;
    else if (type == T_f64)
      ((f64 *)array)[i] = (i16)bits / 1024.0;
    else
      memcpy((char *)array + i * sizes[type], &bits, sizes[type]);
  }
}

static u64 hash(u64 sum, const u64 *words) {
  for (int i = 0; i < ELEMENTS; i++)
    sum = (sum ^ sum >> 31 ^ words[i]) * 0x9E3779B97F4A7C15u;
  return sum;
}

void *copy_parameters(const void *from) { return memcpy(parameters, from, sizeof parameters); }

u64 hash_parameters(void) { return hash(0, parameters); }

static u64 checksum(u64 sum, enum type type) {
  /* The sign and payload of a NaN are not specified. */
  for (int i = 0; i < ELEMENTS; i++) {
    if (type == T_f32 && isnan(((f32 *)o)[i]))
      ((f32 *)o)[i] = NAN;
    if (type == T_f64 && isnan(((f64 *)o)[i]))
      ((f64 *)o)[i] = NAN;
  }
  return hash(sum, o);
}

static void on_trap(int number) { siglongjmp(escape, number); }

static void run(const struct loop *loop, const struct input *in) {
  if (sigsetjmp(escape, 1)) {
    printf(" trap");
    return;
  }
  memcpy(o, t[loop->o], sizeof o);
  const void *source = x[loop->x];
  if (in->overlap && loop->may_overlap)
    source = (char *)o + 2 * sizes[loop->x];
  u64 result = loop->run(o, source, p[loop->p], t[loop->t], conditions[in->lanes], in->m, in->d,
                         in->e, in->n);
  printf(" %llx", checksum(result, loop->o));
}

int main(void) {
  for (enum type type = 0; type < TYPES; type++) {
    fill(x[type], type);
    fill(p[type], type);
    fill(t[type], type);
  }
  for (int i = 0; i < ELEMENTS; i++) {
    conditions[ALL][i] = 1;
    conditions[RANDOM][i] = next_random() >> 63;
    conditions[NEVER_FIRST][i] = i % 4 == 1 || i % 4 == 2;
  }
  struct sigaction action = {.sa_handler = on_trap};
  sigaction(SIGFPE, &action, NULL);
  sigaction(SIGSEGV, &action, NULL);
  sigaction(SIGBUS, &action, NULL);
  sigaction(SIGILL, &action, NULL);

  for (const struct loop *loop = loops; loop->run; loop++) {
    printf("%llu", loop->seed);
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++)
      run(loop, &inputs[i]);
    putchar('\n');
  }
  return 0;
}
