//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the interpreter needs to know about the processor.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVETARGET_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVETARGET_H

namespace llvm::wavecheck {

struct WaveTarget {
  unsigned Size = 64;
  /// The major version, such as 11 for gfx1100.
  unsigned Generation = 9;
  /// Whether it is gfx90a, or a later member of GFX9 with its instructions.
  bool HasGFX90AInsts = false;
  bool HasGFX950Insts = false;

  bool operator==(const WaveTarget &Other) const {
    return Size == Other.Size && Generation == Other.Generation &&
           HasGFX90AInsts == Other.HasGFX90AInsts &&
           HasGFX950Insts == Other.HasGFX950Insts;
  }

  /// The number of lanes within which ds.permute and ds.bpermute move data.
  unsigned permuteSpan() const {
    return Generation <= 9 || Generation == 12 ? Size : 32;
  }
};

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_WAVETARGET_H
