/* What generated loops and harness.c agree on. */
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

/* Ends with a null function. */
extern const struct loop loops[];
