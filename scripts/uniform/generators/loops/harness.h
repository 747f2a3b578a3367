/* What generated loops and harness.c agree on. */
#include <errno.h>

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;

/* The reference must run on this machine as it is compiled. */
#ifdef __OPTIMIZE__
#define TUNED_FOR(processor) __attribute__((target(processor)))
#else
#define TUNED_FOR(processor)
#endif

enum type { T_i8, T_u8, T_i16, T_u16, T_i32, T_u32, T_i64, T_u64, T_f32, T_f64, TYPES };

/* o is written. x has an element for each iteration, p one for each block, and t is a table.
   d is 0 only if all of c is. e is never 0. */
typedef u64 loop_function(void *o, const void *x, const void *p, const void *t, const i32 *c,
                          u64 m, u64 d, u64 e, u64 n);

struct loop {
  u64 seed;
  loop_function *run;
  enum type o, x, p, t;
  int may_overlap;
};

/* These set errno, whatever the compiler's options say about the usual names. */
f32 errno_logf(f32) __asm__("logf");
f32 errno_sqrtf(f32) __asm__("sqrtf");
f32 errno_expf(f32) __asm__("expf");

/* The sign and payload of a NaN are not specified. */
static inline u32 bits_of(f32 value) {
  u32 bits;
  __builtin_memcpy(&bits, &value, sizeof bits);
  return value == value ? bits >> 12 : 1;
}

/* Returns a copy of p that a loop may change. There is one such copy. */
void *copy_parameters(const void *p);
u64 hash_parameters(void);

/* Ends with a null function. */
extern const struct loop loops[];
