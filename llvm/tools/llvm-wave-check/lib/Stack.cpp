//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Stack.h"
#include "AddressMap.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>

using namespace llvm;
using namespace llvm::wavecheck;

/// Lies between objects, to catch small overruns.
static constexpr unsigned Gap = 16;
static constexpr unsigned BytesPerStep = 256;

void Stack::pop() {
  size_t First = Frames.pop_back_val().FirstObject;
  for (const Object &O : drop_begin(Objects, First))
    Status.HeldBytes -= bytesFor(O.Size);
  Objects.resize(First);
}

uint64_t Stack::allocate(uint64_t Size, Align Alignment) {
  uint64_t Start = regionStart(PrivateRegion), End = Start + SegmentSize;
  uint64_t Top =
      Objects.empty() ? Start : Objects.back().Address + Objects.back().Size;
  uint64_t Address = alignTo(Top + Gap, std::max(Alignment, Align(Gap)));
  if (Address >= End || Size >= End - Address)
    Status.stop(Outcome::OverLimit, "the memory limit was reached");
  if (Status.stopped() || !Status.hold(bytesFor(Size)) ||
      !Status.spend(Size / BytesPerStep))
    return 0;
  Objects.push_back(
      {Address, Size, Frames.back().Lanes, std::vector<Cell>(Size)});
  return Address;
}

void Stack::forget(uint64_t Address, LaneSet Lanes) {
  Object *O = find(Address, 0);
  if (!O || O->Address != Address || !Status.spend(O->Size / BytesPerStep))
    return;
  if (Lanes.covers(O->Owners))
    return O->Cells.assign(O->Size, Cell());
  separate(*O);
  for (unsigned Lane : Lanes)
    std::fill_n(O->at(Address, Lane), O->Size, Cell());
}

Stack::Object *Stack::find(uint64_t Address, uint64_t Size) {
  auto Fits = [&](size_t Index) {
    return Index < Objects.size() && Size <= Objects[Index].Size &&
           Address - Objects[Index].Address <= Objects[Index].Size - Size;
  };
  if (Fits(LastFound))
    return &Objects[LastFound];
  auto StartsBefore = [&](const Object &O) { return O.Address <= Address; };
  LastFound = partition_point(Objects, StartsBefore) - Objects.begin() - 1;
  return Fits(LastFound) ? &Objects[LastFound] : nullptr;
}

void Stack::separate(Object &O) const {
  if (!O.isShared())
    return;
  O.Cells.resize(O.Size * NumLanes);
  for (unsigned Lane = 1; Lane != NumLanes; ++Lane)
    std::copy_n(O.Cells.data(), O.Size, O.Cells.data() + Lane * O.Size);
}
