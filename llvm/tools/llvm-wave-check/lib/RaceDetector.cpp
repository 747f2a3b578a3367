//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "RaceDetector.h"
#include "AddressMap.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <utility>

using namespace llvm;
using namespace llvm::wavecheck;

void RaceDetector::join(Clock &To, const Clock &From) {
  for (unsigned I = 0; I != To.size(); ++I)
    To[I] = std::max(To[I], From[I]);
}

void RaceDetector::startGroup() {
  ++Group;
  Running = 0;
  Barriers = {};
  Waves.assign(MaxWaves, WaveClocks());
  for (unsigned I = 0; I != MaxWaves; ++I)
    Waves[I].Now[I] = 1;
}

SmallVectorImpl<RaceDetector::Record> &
RaceDetector::recordsAt(uint64_t Address) {
  History &Word = Histories[Address / WordSize];
  if (std::exchange(Word.Group, Group) == Group)
    return Word.Records;
  // Each work-group has local memory of its own.
  auto Old = std::exchange(Word.Records, {});
  if (regionOf(Address) == LocalRegion)
    return Word.Records;
  for (Record R : Old) {
    R.Wave = EarlierGroups;
    R.Time = 1;
    if (none_of(Word.Records, [&](const Record &K) { return K.isLike(R); }))
      Word.Records.push_back(R);
  }
  return Word.Records;
}

RaceDetector::Conflicts RaceDetector::record(const Access &New) {
  const Clock &Now = Waves[Running].Now;
  Record Own = {Now[Running],
                static_cast<uint8_t>(Running),
                static_cast<uint8_t>(New.Lane),
                static_cast<uint8_t>(maskTrailingOnes<unsigned>(New.Size)
                                     << New.Address % WordSize),
                New.IsStore,
                New.Kind != AccessKind::Plain};
  SmallVectorImpl<Record> &Records = recordsAt(New.Address);

  // Waves may store one value without order. One that has done so knows what it
  // will load, since a store of another value would have been a race.
  bool LoadsOwnStore = !New.IsStore && any_of(Records, [&](const Record &R) {
    return R.IsStore && !R.IsAtomic && R.Wave == Running &&
           !(Own.Bytes & ~R.Bytes);
  });

  Conflicts Found;
  bool IsNew = true;
  erase_if(Records, [&](Record &Old) {
    if (!(Old.Bytes & Own.Bytes))
      return false;
    bool IsOwn = Old.Wave == Running;
    if (Old.Time < Now[Old.Wave] + !IsOwn)
      // Whatever would conflict with it conflicts with the new access too.
      return !(Old.Bytes & ~Own.Bytes) && (Own.IsStore || !Old.IsStore) &&
             (Old.IsAtomic || !Own.IsAtomic);

    Conflict Kind = Conflict::None;
    if (IsOwn ? Old.Lane != Own.Lane : !LoadsOwnStore)
      Kind = Old.IsAtomic && Own.IsAtomic ? Conflict::Atomics
             : IsOwn                      ? Conflict::Lanes
                                          : Conflict::Waves;
    Conflict &Worst = Old.IsStore ? Found.Store : Found.Load;
    if (Old.IsStore || Own.IsStore)
      Worst = std::max(Worst, Kind);

    if (Old.isLike(Own)) {
      IsNew = false;
      if (Old.Lane != Own.Lane)
        Old.Lane = SeveralLanes;
    }
    return false;
  });
  if (IsNew)
    Records.push_back(Own);
  return Found;
}

void RaceDetector::release() {
  WaveClocks &Own = Waves[Running];
  Own.Released = Own.Now;
  Own.HasReleased = true;
  orderLanes();
}

void RaceDetector::acquire() {
  join(Waves[Running].Now, Waves[Running].Observed);
}

RaceDetector::Clock &RaceDetector::passedBy(Message &M,
                                            uint64_t Address) const {
  if (unsigned Sender = std::exchange(M.Group, Group); Sender != Group) {
    M.Passed = {};
    M.Passed[EarlierGroups] = Sender && regionOf(Address) != LocalRegion;
  }
  return M.Passed;
}

void RaceDetector::publish(uint64_t Address) {
  if (Waves[Running].HasReleased)
    join(passedBy(Messages[Address], Address), Waves[Running].Released);
}

void RaceDetector::observe(uint64_t Address) {
  if (auto It = Messages.find(Address); It != Messages.end())
    join(Waves[Running].Observed, passedBy(It->second, Address));
}

void RaceDetector::arrive(unsigned Number) {
  join(Barriers[Number % 2], Waves[Running].Now);
  orderLanes();
}

void RaceDetector::depart(unsigned Number) {
  join(Waves[Running].Now, Barriers[Number % 2]);
  orderLanes();
}
