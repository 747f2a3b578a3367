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
/// What the values and stacks of one run may take together.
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
  LaneSet with(LaneSet Other) const { return LaneSet(Bits | Other.Bits); }
  LaneSet without(LaneSet Other) const { return LaneSet(Bits & ~Other.Bits); }
  bool covers(LaneSet Other) const { return Other.without(*this).empty(); }
  /// The set of the lowest lane, if there is one.
  LaneSet first() const { return LaneSet(Bits & -Bits); }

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
  /// A flat address that the compiler chooses, as an integer. It is Unstable,
  /// except that its distance from another in the same object is Exact.
  Placed,
  /// A processor can give these bits, but a correct compiler may change them:
  /// the value that wins a race between lanes, or what a register last held.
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
  if (Worst == Trust::Placed)
    return Trust::Unstable;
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
  static constexpr uint8_t MadeUpByte = 0xA5;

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
  /// What a register holds that an instruction did not write. The number is
  /// small, since programs add it to others before they discard it.
  static Scalar stale(unsigned Width) {
    return {APInt(8, 0x5B).zextOrTrunc(Width), Trust::Unstable};
  }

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

/// A flattened value for each lane. While all lanes are known to hold the same,
/// they share one copy.
class WaveValue {
  SmallVector<Scalar, 0> Scalars;
  unsigned Size = 0;
  /// Zero if all lanes share one copy.
  unsigned Stride = 0;

public:
  WaveValue() = default;
  /// Poison in all lanes.
  explicit WaveValue(ArrayRef<Field> Fields);
  /// The same value in all lanes.
  explicit WaveValue(ArrayRef<Scalar> Value)
      : Scalars(Value), Size(Value.size()) {}

  /// The number of scalars in one lane.
  unsigned size() const { return Size; }
  /// The memory of the host that one lane takes.
  uint64_t bytesPerLane() const;
  /// Long vectors and wide scalars take extra steps to compute, so that a limit
  /// on steps bounds time.
  uint64_t extraSteps() const {
    return Size > 1 ? bytesPerLane() / (8 * sizeof(Scalar)) : 0;
  }

  bool isShared() const { return !Stride; }
  /// Those of \p Lanes that stand for all of them.
  LaneSet distinct(LaneSet Lanes) const {
    return isShared() ? Lanes.first() : Lanes;
  }
  /// Lets all lanes share the value of lane 0.
  void share() { Stride = 0; }
  /// Lets all lanes share the value of \p Lanes, if they have the same one.
  void shareIfAlike(LaneSet Lanes);
  /// Gives each of \p NumLanes lanes a copy of its own. Only those in \p Kept
  /// are sure to keep their value.
  void separate(unsigned NumLanes, LaneSet Kept);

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
