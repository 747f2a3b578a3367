// Each idiom is a pair: NAME as an author writes it, and NAME_best, edited by
// hand so that stock LLVM gives it scalar code. WAVE is the wave size.

#define DEVICE __attribute__((device))
#define INLINE static inline __attribute__((device, always_inline))
#define SHAPE
#define KERNEL(name)                                                           \
  extern "C"                                                                   \
      __attribute__((global, amdgpu_flat_work_group_size(1, 256))) SHAPE void  \
      name(const unsigned *__restrict keys, const unsigned *__restrict starts, \
           const float *__restrict weights, const float *__restrict in,        \
           float *__restrict out, unsigned limit)

#define ID __builtin_amdgcn_workitem_id_x()
#define BALLOT __builtin_amdgcn_ballot_w64

INLINE unsigned first(unsigned x) { return __builtin_amdgcn_readfirstlane(x); }
template <class T> INLINE T *first(T *pointer) {
  auto bits = (unsigned long)pointer;
  return (T *)(first(unsigned(bits)) |
               (unsigned long)first(unsigned(bits >> 32)) << 32);
}

// The hint that each compiler offers.
#if __has_builtin(__builtin_amdgcn_readanylane)
#define HINT __builtin_amdgcn_readanylane
#else
#define HINT first
#endif

// What HIP's __shfl does for a whole wave.
INLINE unsigned shuffle(unsigned value, unsigned source) {
  unsigned self =
      __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0));
  return __builtin_amdgcn_ds_bpermute(4 * (source + (self & -WAVE)), value);
}
extern "C" DEVICE unsigned
wave_shuffle(unsigned, unsigned) __asm("llvm.amdgcn.wave.shuffle.i32");

// Sums a segment. With a uniform segment, the loop and the weights are scalar.
#define SEGMENT(name, which)                                                   \
  KERNEL(name) {                                                               \
    unsigned segment = which;                                                  \
    float total = 0;                                                           \
    _Pragma("nounroll") for (unsigned i = starts[segment];                     \
                             i < starts[segment + 1]; ++i) total +=            \
        weights[i] * in[i * WAVE + ID % WAVE];                                 \
    out[ID] = total;                                                           \
  }

SEGMENT(shuffle_first, shuffle(keys[ID], 0))
SEGMENT(shuffle_first_best, __builtin_amdgcn_readlane(keys[ID], 0))
SEGMENT(shuffle_argument, wave_shuffle(keys[ID], limit))
SEGMENT(shuffle_argument_best, __builtin_amdgcn_readlane(keys[ID], limit))
SEGMENT(reduce, __builtin_amdgcn_wave_reduce_min_u32(keys[ID], 0))
SEGMENT(reduce_best, first(__builtin_amdgcn_wave_reduce_min_u32(keys[ID], 0)))

#define EACH_LANE(name, read)                                                  \
  KERNEL(name) {                                                               \
    unsigned key = keys[ID];                                                   \
    float total = in[ID];                                                      \
    _Pragma("nounroll") for (unsigned lane = 0; lane < limit; ++lane) total *= \
        weights[unsigned(read(key, lane))];                                    \
    out[ID] = total;                                                           \
  }

EACH_LANE(shuffle_loop, shuffle)
EACH_LANE(shuffle_loop_best, __builtin_amdgcn_readlane)

INLINE float gather(const float *table, unsigned offset) {
  auto buffer = __builtin_amdgcn_make_buffer_rsrc((void *)table, 0, 65536, 0);
  unsigned bits = 0;
  for (unsigned step = 0; step < 1024; step += 256)
    bits ^= __builtin_amdgcn_raw_buffer_load_b32(buffer, offset + step, 0, 0);
  return __builtin_bit_cast(float, bits);
}
extern "C" DEVICE __attribute__((used)) float descriptor(const float *table,
                                                         unsigned offset) {
  return gather(HINT(table), offset);
}
extern "C" DEVICE __attribute__((used)) float
descriptor_plain(const float *table, unsigned offset) {
  return gather(table, offset);
}
extern "C" DEVICE __attribute__((used)) float
descriptor_best(const float *table, unsigned offset) {
  return gather(first(table), offset);
}

#define IN_LOOP(name, before, inside)                                          \
  KERNEL(name) {                                                               \
    unsigned key = keys[before(ID)];                                           \
    float total = 0;                                                           \
    for (unsigned i = 0; i < limit; ++i)                                       \
      total += weights[inside(key)] * in[i * WAVE + ID];                       \
    out[ID] = total;                                                           \
  }

IN_LOOP(hint_in_loop, , HINT)
IN_LOOP(hint_in_loop_best, first, )

#define REPEATED(name, once, always)                                           \
  KERNEL(name) {                                                               \
    unsigned key = once(keys[ID]);                                             \
    float total = weights[always(key) % limit];                                \
    if (in[ID] < 0)                                                            \
      total -= in[always(key) % limit];                                        \
    if (in[ID + 512] < 0)                                                      \
      total *= weights[always(key) % limit + 1];                               \
    out[ID] = total;                                                           \
  }

REPEATED(hint_repeated, , HINT)
REPEATED(hint_repeated_best, first, )

INLINE float per_wave(int wave, const float *weights) {
  return weights[wave / 3] +
         (wave < 256 / WAVE ? weights[2 * wave] : weights[ID]);
}
KERNEL(hint_range) { out[ID] = per_wave(HINT(ID / WAVE), weights); }
KERNEL(hint_range_best) {
  unsigned wave = first(ID / WAVE);
  __builtin_assume(wave < 256 / WAVE);
  out[ID] = per_wave(wave, weights);
}

INLINE float series(const float *terms, float x) {
  float total = terms[0];
  for (int i = 1; i < 16; ++i)
    total = terms[i] + x * total;
  return total;
}
KERNEL(hint_pointer) { out[ID] = series(HINT(weights + keys[ID]), in[ID]); }
KERNEL(hint_pointer_best) {
  out[ID] = series(weights + first(keys[ID]), in[ID]);
}

KERNEL(hint_unneeded) { out[ID] = in[ID] * HINT(keys[ID]); }
KERNEL(hint_unneeded_best) { out[ID] = in[ID] * keys[ID]; }

INLINE void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// A tiled GEMM with 8 x 8 sums in each lane. Its 16 staged loads have addresses
// that depend on the wave's index, and must not all be held across the loop.
template <class Wave>
INLINE void gemm(const float *a, const float *b, float *c, int n, Wave wave) {
  constexpr int Side = 128, Depth = 16, Sums = 8;
  __attribute__((shared)) float as[Side][Depth], bs[Side][Depth];
  auto thread = [&] { return int(wave() * WAVE + ID % WAVE); };
  int top = __builtin_amdgcn_workgroup_id_y() * Side;
  int left = __builtin_amdgcn_workgroup_id_x() * Side;
  float sums[Sums][Sums] = {};
  for (int start = 0; start < n; start += Depth) {
#pragma unroll
    for (int i = 0; i < Side * Depth / 256; ++i) {
      int row = (i * 256 / WAVE + wave()) * (WAVE / Depth) + ID % WAVE / Depth;
      int k = ID % Depth;
      as[row][k] = a[long(top + row) * n + start + k];
      bs[row][k] = b[long(left + row) * n + start + k];
    }
    barrier();
#pragma nounroll
    for (int k = 0; k < Depth; ++k)
      for (int i = 0; i < Sums; ++i)
        for (int j = 0; j < Sums; ++j)
          sums[i][j] +=
              as[thread() / 16 * Sums + i][k] * bs[ID % 16 * Sums + j][k];
    barrier();
  }
#pragma unroll
  for (int i = 0; i < Sums; ++i)
    for (int j = 0; j < Sums; ++j)
      c[(top + thread() / 16 * Sums + i) * n + left + ID % 16 * Sums + j] =
          sums[i][j];
}
KERNEL(hint_in_tile) {
  gemm(weights, in, out, limit, [] { return HINT(ID / WAVE); });
}
KERNEL(hint_in_tile_best) {
  gemm(weights, in, out, limit, [] { return first(ID / WAVE); });
}

#define LOOK_UP(inside) ((inside) ? in[ID] : series(weights, ID))
KERNEL(assume_all) {
  bool inside = keys[ID] < limit;
  bool all = BALLOT(inside) == BALLOT(true);
  __builtin_assume(all);
  out[ID] = LOOK_UP(inside);
}
KERNEL(assume_all_best) { out[ID] = LOOK_UP(true); }

#define FAST_PATH(name, known)                                                 \
  KERNEL(name) {                                                               \
    bool inside = keys[ID] < limit;                                            \
    if (BALLOT(!inside))                                                       \
      out[limit + ID] = 0;                                                     \
    else                                                                       \
      out[ID] = LOOK_UP(known);                                                \
  }

FAST_PATH(branch_on_none, inside)
FAST_PATH(branch_on_none_best, true)

// What HIP's __shfl_xor does in a segment of 32 lanes.
template <int Flip> INLINE int exchange(int value) {
  int self = __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0));
  int other = self ^ Flip;
  return __builtin_amdgcn_ds_bpermute(
      4 * (other >= ((self + 32) & -32) ? self : other), value);
}
template <int Flip> INLINE int exchange_best(int value) {
#define DPP(control) __builtin_amdgcn_mov_dpp(value, control, 15, 15, true)
  if constexpr (Flip <= 2)
    return DPP(Flip == 1 ? 0xb1 : 0x4e);
#if WAVE == 64
  else if constexpr (Flip == 8)
    return DPP(0x128);
  else
    return __builtin_amdgcn_ds_swizzle(value, Flip << 10 | 31);
#else
  else if constexpr (Flip < 16)
    return DPP(0x160 + Flip);
  else
    return __builtin_amdgcn_permlanex16(0, value, 0x76543210, 0xfedcba98, 0, 1);
#endif
}

#define ADD_PARTNER(read, flip)                                                \
  x += __builtin_bit_cast(float, read<flip>(__builtin_bit_cast(int, x)));
#define BUTTERFLY(name, read)                                                  \
  KERNEL(name) {                                                               \
    float x = in[ID];                                                          \
    ADD_PARTNER(read, 16)                                                      \
    ADD_PARTNER(read, 8)                                                       \
    ADD_PARTNER(read, 4)                                                       \
    ADD_PARTNER(read, 2)                                                       \
    ADD_PARTNER(read, 1)                                                       \
    out[ID] = x;                                                               \
  }

BUTTERFLY(butterfly, exchange)
BUTTERFLY(butterfly_best, exchange_best)

// A wave has one row if the block is dim3(WAVE, 4).
#define ROW __builtin_amdgcn_workitem_id_y()
INLINE unsigned assumed_row() {
  __builtin_assume(__builtin_amdgcn_workgroup_size_x() == WAVE);
  return ROW;
}
SEGMENT(shape_assumed, assumed_row())
SEGMENT(shape_assumed_best, first(ROW))

// Stock Clang, which lacks the builtin, rejects this attribute in HIP.
#if __has_builtin(__builtin_amdgcn_readanylane)
#undef SHAPE
#define SHAPE __attribute__((reqd_work_group_size(WAVE, 4, 1)))
#endif
SEGMENT(shape_required, ROW)
#undef SHAPE
#define SHAPE
SEGMENT(shape_required_best, first(ROW))
