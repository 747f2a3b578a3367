//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The memory of one run, as the wave that is running sees it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORY_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORY_H

#include "Cell.h"
#include "RaceDetector.h"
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
class Stack;

/// Converts a pointer to a flat address, unless its address space is not
/// modelled.
std::optional<uint64_t> toFlat(uint64_t Pointer, unsigned AddressSpace);

/// Whether the compiler chooses this flat address, and so may change it.
bool isPlacedByCompiler(uint64_t Address);
/// Whether \p Value, of type \p Ty, is a pointer to such an address.
bool isPlacedByCompiler(const Scalar &Value, Type *Ty);

/// A data race between waves makes the run undefined. Lanes are threads to the
/// compiler too, which may reorder their accesses unless a fence or barrier
/// lies between. But they run in lock step, so their race yields one of the
/// values, which is Unstable.
class Memory {
public:
  /// Unknown is for memory that a caller or an earlier kernel may have written.
  enum class Contents { Unknown, Zero, Seeded };

  /// The lane of a store that all owners of a shared private object make alike.
  static constexpr unsigned AllLanes = MaxLanes;

  struct Access {
    /// A flat address.
    uint64_t Address;
    unsigned Lane;
    /// The trust in what decided the address. Data is no more reliable.
    Trust State = Trust::Exact;
    AccessKind Kind = AccessKind::Plain;

    Access operator+(uint64_t Offset) const {
      return {Address + Offset, Lane, State, Kind};
    }
  };

  Memory(Inputs &In, RunStatus &Status);

  /// Starts another work-group, with local memory of its own.
  void startGroup();
  /// All that follows is done by this wave of the work-group.
  void switchTo(unsigned Wave, Stack &Private);
  /// Frees what only further accesses would need.
  void finish();

  Stack &stack() { return *Private; }
  RaceDetector &races() { return Races; }

  /// Makes an object in the local or internal region, and returns its flat
  /// address.
  uint64_t allocate(uint64_t InRegion, uint64_t Size, Align Alignment,
                    Contents Initial);
  void addObject(uint64_t Address, uint64_t Size, Contents Initial);
  void makeReadOnly(uint64_t Address);

  /// \p Ty guides the choice of memory that has not been read before.
  Scalar load(Access At, Type *Ty, unsigned Width);
  /// \p Ty is needed if \p Value can be a pointer.
  void store(Access At, const Scalar &Value, Type *Ty = nullptr);
  /// The ranges may overlap.
  void copy(Access To, Access From, uint64_t Size);
  /// Sets part of a zeroed object before any lane can use it.
  void initialize(uint64_t Address, const Scalar &Value, Type *Ty);
  /// Makes part of a zeroed object start out as undef or poison.
  void addHole(uint64_t Address, uint64_t Size, Trust State);

  /// Whether one lane's load from, or store to, \p Address can stand for those
  /// of all \p Lanes.
  bool loadsAlike(uint64_t Address);
  bool storesAlike(uint64_t Address, LaneSet Lanes);

  /// Whether two flat addresses are in one object, or at its end.
  bool areInOneObject(uint64_t A, uint64_t B);
  /// Whether the order of two flat addresses, or with \p OnlyEquality whether
  /// they are equal, is the same wherever the compiler puts their objects.
  bool isOrderFixed(uint64_t A, uint64_t B, bool OnlyEquality);

  static constexpr unsigned WordSize = RaceDetector::WordSize;

  /// Appends the keys of the aligned words that were written to and outlive the
  /// run. A key is a flat address, with the lane in bits 32 to 37 if private.
  void listOutput(SmallVectorImpl<uint64_t> &Keys) const;
  Cell outputByte(uint64_t Key) const;
  /// Whether a lane has stored to a local or an internal variable that the
  /// compiler places. Such a store is not in the output.
  bool wroteLocal() const { return WroteLocal; }
  bool wroteInternal() const { return WroteInternal; }

private:
  static constexpr unsigned ChunkSize = 16;

  struct Object {
    uint64_t Size;
    Contents Initial;
    bool ReadOnly = false;
  };
  struct Chunk {
    std::array<Cell, ChunkSize> Cells;
    /// In local memory, the work-group whose data this is.
    unsigned Group = 0;
  };
  struct Hole {
    uint64_t Start;
    Trust State;
  };

  Inputs &In;
  RunStatus &Status;
  Stack *Private = nullptr;
  RaceDetector Races;
  std::map<uint64_t, Object> Objects;
  DenseMap<uint64_t, Chunk> Chunks;
  /// Keyed by their ends.
  std::map<uint64_t, Hole> Holes;
  uint64_t NextLocal, NextInternal;
  unsigned Group = 0;
  bool WroteLocal = false, WroteInternal = false;

  const Object *objectAt(uint64_t Address, uint64_t Size) const;
  const void *identify(uint64_t Address, uint64_t Size);
  const Object *findObject(uint64_t Address, uint64_t Size);
  Cell *findCells(uint64_t Key);
  Cell initialCell(uint64_t Key, const Object &Owner) const;
  Trust judgeLoad(Access At, unsigned Size);
  Trust judgeStore(Access At, unsigned Size, bool Changes);
  void read(Access At, MutableArrayRef<Cell> To, Type *Ty = nullptr,
            unsigned Width = 0);
  void write(Access At, MutableArrayRef<Cell> From);
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_MEMORY_H
