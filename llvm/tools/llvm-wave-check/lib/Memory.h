//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The memory of one run: global, local, and private to each lane.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORY_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORY_H

#include "RunStatus.h"
#include "WaveValue.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Alignment.h"
#include <array>
#include <cstdint>
#include <map>
#include <optional>

namespace llvm::wavecheck {
class Inputs;

/// Converts a pointer to a flat address, unless its address space is not
/// modelled.
std::optional<uint64_t> toFlat(uint64_t Pointer, unsigned AddressSpace);

/// Whether the compiler chooses this flat address, and so may change it.
bool isPlacedByCompiler(uint64_t Address);
/// Whether \p Value, of type \p Ty, is a pointer to such an address.
bool isPlacedByCompiler(const Scalar &Value, Type *Ty);

/// Lanes are threads to the compiler, which may reorder their accesses unless a
/// fence or barrier lies between. What such a race yields is Unstable.
class Memory {
public:
  /// Unknown is for memory that a caller or another wave may have written.
  enum class Contents { Undefined, Unknown, Zero, Seeded };

  struct Access {
    /// A flat address.
    uint64_t Address;
    unsigned Lane;
    /// The trust in what decided the address. Data is no more reliable.
    Trust State = Trust::Exact;
    bool Atomic = false;

    Access operator+(uint64_t Offset) const {
      return {Address + Offset, Lane, State, Atomic};
    }
  };

  Memory(Inputs &In, RunStatus &Status);

  /// Makes an object in the local, private or internal region, and returns its
  /// flat address.
  uint64_t allocate(uint64_t InRegion, uint64_t Size, Align Alignment,
                    Contents Initial);
  void addObject(uint64_t Address, uint64_t Size, Contents Initial);
  void makeReadOnly(uint64_t Address);
  /// Makes the private object at \p Address undefined again in \p Lanes.
  void forget(uint64_t Address, LaneSet Lanes);

  uint64_t stackTop() const { return NextPrivate; }
  void popStack(uint64_t Top);

  /// Orders all accesses so far before all later ones.
  void synchronize() { ++Epoch; }

  /// \p Ty guides the choice of memory that has not been read before.
  Scalar load(Access At, Type *Ty, unsigned Width);
  /// \p Ty is needed if \p Value can be a pointer.
  void store(Access At, const Scalar &Value, Type *Ty = nullptr);
  /// The ranges may overlap.
  void copy(Access To, Access From, uint64_t Size);
  /// A store of no lane in particular, for an initializer.
  void initialize(uint64_t Address, const Scalar &Value, Type *Ty) {
    store({Address, NoLane}, Value, Ty);
  }
  /// Makes part of a zeroed object start out as undef or poison.
  void addHole(uint64_t Address, uint64_t Size, Trust State);

  /// Whether the order of two flat addresses, or with \p OnlyEquality whether
  /// they are equal, is the same wherever the compiler puts their objects.
  bool isOrderFixed(uint64_t A, uint64_t B, bool OnlyEquality) const;

  static constexpr unsigned WordSize = 4;
  using Word = std::array<Scalar, WordSize>;

  /// Appends the keys of the aligned words that were written to and outlive the
  /// run. A key is a flat address, with the lane in bits 32 to 37 if private.
  void listOutput(SmallVectorImpl<uint64_t> &Keys) const;
  Word outputWord(uint64_t Key) const;
  /// Whether a lane has stored to a local or an internal variable that the
  /// compiler places. Such a store is not in the output.
  bool wroteLocal() const { return WroteLocal; }
  bool wroteInternal() const { return WroteInternal; }

private:
  static constexpr uint8_t NoLane = 0xFF, SeveralLanes = 0xFE;
  static constexpr unsigned ChunkSize = 16;

  struct Object {
    uint64_t Size;
    Contents Initial;
    bool ReadOnly = false;
    /// For each lane of a private object, the stamp of its valid chunks.
    SmallVector<unsigned, 0> Stamps;
  };
  struct Byte {
    uint8_t Bits = 0;
    Trust State = Trust::Exact;
    bool Written = false;
    /// Part of a pointer whose address the compiler chooses.
    bool IsAddress = false;
    /// Since the last synchronization.
    uint8_t Reader = NoLane, Writer = NoLane;
  };
  struct Chunk {
    std::array<Byte, ChunkSize> Bytes;
    unsigned Stamp = 0, Epoch = 0;
  };
  struct Hole {
    uint64_t Start;
    Trust State;
  };
  struct Data {
    Scalar Value;
    bool HasAddress = false;
  };

  Inputs &In;
  RunStatus &Status;
  std::map<uint64_t, Object> Objects;
  DenseMap<uint64_t, Chunk> Chunks;
  /// Keyed by their ends.
  std::map<uint64_t, Hole> Holes;
  uint64_t NextLocal, NextPrivate, NextInternal;
  unsigned Epoch = 0, LastStamp = 0;
  bool WroteLocal = false, WroteInternal = false;

  const Object *objectAt(uint64_t Address, uint64_t Size) const;
  const Object *findObject(uint64_t Address, uint64_t Size);
  Chunk &findChunk(uint64_t Key, const Object &In, unsigned Lane);
  Trust initialState(uint64_t Address, const Object &In) const;
  Data read(Access At, Type *Ty, unsigned Width);
  void write(Access At, const Data &New);
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORY_H
