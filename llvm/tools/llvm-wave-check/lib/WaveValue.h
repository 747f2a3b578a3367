//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The value of an IR register in each lane of a wave.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVEVALUE_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVEVALUE_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/bit.h"
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace llvm {
class DataLayout;
class Type;

namespace wavecheck {

constexpr unsigned MaxLanes = 64;
/// What the values of one run may take together, by WaveValue::bytes.
constexpr uint64_t MaxValueBytes = uint64_t(256) << 20;

/// A set of lanes, which iterates in ascending order.
class LaneSet {
  uint64_t Bits = 0;

public:
  LaneSet() = default;
  explicit LaneSet(uint64_t Bits) : Bits(Bits) {}

  uint64_t bits() const { return Bits; }
  bool empty() const { return !Bits; }
  bool contains(unsigned Lane) const { return Bits >> Lane & 1; }
  unsigned front() const { return countr_zero(Bits); }
  void insert(unsigned Lane) { Bits |= uint64_t(1) << Lane; }
  LaneSet without(LaneSet Other) const { return LaneSet(Bits & ~Other.Bits); }

  struct Iterator {
    uint64_t Rest;
    unsigned operator*() const { return countr_zero(Rest); }
    void operator++() { Rest &= Rest - 1; }
    bool operator!=(Iterator Other) const { return Rest != Other.Rest; }
  };
  Iterator begin() const { return {Bits}; }
  Iterator end() const { return {0}; }
};

/// How far the bits of a value can be relied on. A result is no more reliable
/// than the operands that it depends on.
enum class Trust : uint8_t {
  /// Every correct compiler and processor gives these bits.
  Exact,
  /// A processor can give these bits, but a correct compiler may change them:
  /// the value that wins a race between lanes, or a fast-math result.
  Unstable,
  /// Like Arbitrary, but no choice of bits would be undef or poison: the result
  /// of freezing such a value.
  Frozen,
  /// The interpreter made them up, or computed them from bits that it made up.
  /// It could have chosen others, so it means nothing if two lanes disagree on
  /// them. With others the value might be poison, and some bits may be undef.
  Arbitrary,
  /// Every bit is undef.
  Undef,
  Poison,
};

/// The trust in a value that is computed from two others. Frozen and Undef do
/// not carry over: a shift by a frozen amount can be poison, and undef times
/// zero is zero.
inline Trust combine(Trust A, Trust B) {
  Trust Worst = std::max(A, B);
  return Worst == Trust::Frozen || Worst == Trust::Undef ? Trust::Arbitrary
                                                         : Worst;
}

/// Whether no choice of bits makes a value undef or poison.
inline bool isWellDefined(Trust State) {
  return State == Trust::Exact || State == Trust::Frozen;
}

/// The trust in a value that consists of the bits of two others.
inline Trust concatenate(Trust A, Trust B) {
  return A == B || (isWellDefined(A) && isWellDefined(B)) ? std::max(A, B)
                                                          : combine(A, B);
}

/// An integer, a floating-point number or a pointer.
struct Scalar {
  APInt Bits;
  Trust State = Trust::Exact;

  Scalar() = default;
  /// Bits that are computed from operands whose trust is \p From.
  Scalar(APInt Bits, Trust From = Trust::Exact)
      : Bits(std::move(Bits)), State(combine(Trust::Exact, From)) {}
  static Scalar poison(unsigned Width) {
    return {APInt::getZero(Width), Trust::Poison};
  }
  /// The bits are the same each time, and unlikely to be right by accident.
  static Scalar arbitrary(unsigned Width);
  static Scalar undef(unsigned Width);

  unsigned width() const { return Bits.getBitWidth(); }
  bool isPoison() const { return State == Trust::Poison; }
  bool isUndef() const { return State == Trust::Undef; }
  /// Whether a difference between lanes in these bits would be real.
  bool isConcrete() const { return State <= Trust::Unstable; }
  /// Notes that the value also depends on one whose trust is \p To.
  void weaken(Trust To) {
    if (To != Trust::Exact)
      State = combine(State, To);
  }
};

/// One of the scalars that a first-class type consists of.
struct Field {
  Type *Ty;
  unsigned Width;
  uint64_t BitOffset;
};
using FieldList = SmallVector<Field, 2>;

/// Lists the scalars in \p Ty. Types such as void and token have none. Fails
/// for a type that is too large or has no fixed layout.
std::optional<FieldList> flatten(Type *Ty, const DataLayout &DL);

/// Reinterprets \p From as scalars of the widths that \p To already has.
void repack(ArrayRef<Scalar> From, MutableArrayRef<Scalar> To);

std::string formatValue(ArrayRef<Scalar> Value, ArrayRef<Field> Fields);

/// A flattened value for each lane.
class WaveValue {
  SmallVector<Scalar, 0> Scalars;
  unsigned Size = 0;
  /// Zero if all lanes share one copy.
  unsigned Stride = 0;

public:
  WaveValue() = default;
  /// Poison in each of \p NumLanes lanes.
  WaveValue(ArrayRef<Field> Fields, unsigned NumLanes);
  /// The same value in all lanes.
  explicit WaveValue(ArrayRef<Scalar> Value)
      : Scalars(Value), Size(Value.size()) {}

  /// The number of scalars in one lane.
  unsigned size() const { return Size; }
  /// The memory of the host that all lanes take.
  uint64_t bytes() const;
  ArrayRef<Scalar> operator[](unsigned Lane) const {
    return {Scalars.data() + Lane * Stride, Size};
  }
  MutableArrayRef<Scalar> operator[](unsigned Lane) {
    return {Scalars.data() + Lane * Stride, Size};
  }
  void set(unsigned Lane, ArrayRef<Scalar> Value) {
    copy(Value, Scalars.data() + Lane * Stride);
  }

  /// Finds two of \p Lanes that hold different concrete bits in one element.
  std::optional<std::pair<unsigned, unsigned>>
  findDisagreement(LaneSet Lanes, unsigned Element) const;
};

} // namespace wavecheck
} // namespace llvm

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVEVALUE_H
