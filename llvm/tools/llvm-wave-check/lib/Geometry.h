//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The shape of a grid, and the place of a wave in it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_GEOMETRY_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_GEOMETRY_H

#include "WaveValue.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <array>
#include <string>

namespace llvm::wavecheck {

using Dim3 = std::array<unsigned, 3>;
constexpr unsigned MaxGroupSize = 1024;
constexpr unsigned MaxWaves = MaxGroupSize / 32;

inline unsigned volumeOf(const Dim3 &Size) {
  return SaturatingMultiply(Size[0], SaturatingMultiply(Size[1], Size[2]));
}

/// The position of the element with this \p Number in a box of \p Size.
inline Dim3 positionIn(const Dim3 &Size, unsigned Number) {
  return {Number % Size[0], Number / Size[0] % Size[1],
          Number / Size[0] / Size[1]};
}

inline std::string formatDim3(const Dim3 &D, const char *Separator = "x") {
  return std::to_string(D[0]) + Separator + std::to_string(D[1]) + Separator +
         std::to_string(D[2]);
}

struct Geometry {
  /// The size of a full work-group.
  Dim3 GroupSize;
  /// The size of the grid, in work-items.
  Dim3 Items;

  Dim3 numGroups() const {
    Dim3 Count;
    for (unsigned D = 0; D != 3; ++D)
      Count[D] = divideCeil(Items[D], GroupSize[D]);
    return Count;
  }

  /// The last work-group in each dimension has the work-items that are left.
  Dim3 sizeOfGroup(const Dim3 &Id) const {
    Dim3 Size;
    for (unsigned D = 0; D != 3; ++D)
      Size[D] = std::min(GroupSize[D], Items[D] - Id[D] * GroupSize[D]);
    return Size;
  }
};

struct WavePlace {
  Dim3 GroupId, GroupSize;
  /// Which wave of its work-group this is.
  unsigned Index;
  /// The lanes that it starts with.
  LaneSet Lanes;

  /// A wave that starts with all its work-items.
  static WavePlace whole(const Geometry &Grid, const Dim3 &GroupId,
                         unsigned Index, unsigned WaveSize) {
    Dim3 Size = Grid.sizeOfGroup(GroupId);
    unsigned Count = std::min(WaveSize, volumeOf(Size) - Index * WaveSize);
    return {GroupId, Size, Index, LaneSet(maskTrailingOnes<uint64_t>(Count))};
  }

  Dim3 workItemId(unsigned Lane, unsigned WaveSize) const {
    return positionIn(GroupSize, Index * WaveSize + Lane);
  }
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_GEOMETRY_H
