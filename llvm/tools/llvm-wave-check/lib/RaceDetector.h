//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds accesses that nothing orders.
///
/// Each wave of the work-group has a vector clock, which barriers and pairs of
/// a release and an acquire pass on. Each word of memory remembers the accesses
/// that no later one makes redundant. Work-groups run one after another, and
/// all earlier ones share one component of the clock. So a wave that has
/// acquired from any of them is taken to be ordered after all.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_RACEDETECTOR_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_RACEDETECTOR_H

#include "Geometry.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include <array>
#include <cstdint>

namespace llvm::wavecheck {

enum class AccessKind : uint8_t {
  Plain,
  /// An atomic or volatile load or store.
  Atomic,
  /// The store of a read-modify-write, which loses no other lane's.
  Update,
};

/// What an access is not ordered with, from the least serious to the most.
enum class Conflict : uint8_t {
  None,
  /// Another lane's or wave's, and both are atomic.
  Atomics,
  /// Another lane's in the same wave.
  Lanes,
  /// Another wave's: a data race.
  Waves,
};

class RaceDetector {
public:
  static constexpr unsigned WordSize = 4;

  struct Access {
    /// Its bytes are in one aligned word.
    uint64_t Address;
    unsigned Size;
    unsigned Lane;
    AccessKind Kind;
    bool IsStore;
  };
  /// With earlier loads, and with earlier stores.
  struct Conflicts {
    Conflict Load = Conflict::None, Store = Conflict::None;
  };

  RaceDetector() { startGroup(); }

  void startGroup();
  /// All that follows is done by this wave of the work-group.
  void switchTo(unsigned Index) { Running = Index; }

  Conflicts record(const Access &New);

  /// Orders the accesses of the wave's lanes so far before their later ones.
  void orderLanes() { ++Waves[Running].Now[Running]; }
  /// Later atomic stores pass on what the wave has done so far.
  void release();
  /// Takes over what the wave's atomic loads so far were passed.
  void acquire();
  void publish(uint64_t Address);
  void observe(uint64_t Address);

  /// The wave comes to, or goes on from, the barrier with this \p Number. No
  /// wave may be two barriers ahead of another.
  void arrive(unsigned Number);
  void depart(unsigned Number);

private:
  static constexpr uint8_t EarlierGroups = MaxWaves, SeveralLanes = 0xFF;
  using Clock = std::array<uint32_t, MaxWaves + 1>;

  struct WaveClocks {
    Clock Now = {}, Released = {}, Observed = {};
    bool HasReleased = false;
  };
  struct Record {
    uint32_t Time;
    uint8_t Wave, Lane;
    /// A bit for each byte of the word.
    uint8_t Bytes;
    bool IsStore : 1, IsAtomic : 1;

    bool isLike(const Record &Other) const {
      return Time == Other.Time && Wave == Other.Wave && Bytes == Other.Bytes &&
             IsStore == Other.IsStore && IsAtomic == Other.IsAtomic;
    }
  };
  /// These are brought up to date when a later work-group uses them.
  struct History {
    unsigned Group = 0;
    SmallVector<Record, 1> Records;
  };
  struct Message {
    unsigned Group = 0;
    Clock Passed = {};
  };

  unsigned Group = 0, Running = 0;
  SmallVector<WaveClocks, 0> Waves;
  std::array<Clock, 2> Barriers;
  DenseMap<uint64_t, History> Histories;
  DenseMap<uint64_t, Message> Messages;

  static void join(Clock &To, const Clock &From);
  SmallVectorImpl<Record> &recordsAt(uint64_t Address);
  Clock &passedBy(Message &M, uint64_t Address) const;
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_RACEDETECTOR_H
