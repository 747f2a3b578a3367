//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Where things are in the interpreter's memory.
///
/// A flat address has 48 bits. The top ten select a region, so that objects of
/// unknown size are too far apart to meet. Local and private memory have 32-bit
/// addresses, and one region each as their aperture.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ADDRESSMAP_H
#define LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ADDRESSMAP_H

#include <cstdint>

namespace llvm::wavecheck {

enum Region : uint64_t {
  KernargRegion = 1,
  /// The dispatch packet, then the implicit arguments.
  DispatchRegion,
  /// The buffer through which the device libraries call the host.
  HostRegion,
  LocalRegion,
  PrivateRegion,
  /// Variables that only the module can see.
  InternalRegion,
  /// Variables that the host can see.
  VariableRegion,
  /// From here on, each region is a buffer that an input points into.
  FirstBufferRegion,
  NumRegions = 1024,
};

constexpr unsigned RegionBits = 38;
constexpr uint64_t regionStart(uint64_t Index) { return Index << RegionBits; }
constexpr uint64_t regionOf(uint64_t Address) { return Address >> RegionBits; }

/// Where an input points to in the buffer with this number.
constexpr uint64_t bufferAddress(uint64_t Index) {
  return regionStart(FirstBufferRegion + Index) + regionStart(1) / 2;
}
constexpr uint64_t NumBuffers = NumRegions - FirstBufferRegion;

constexpr uint64_t ImplicitArgAddress = regionStart(DispatchRegion) + 4096;
constexpr uint64_t MaxVariableSize = uint64_t(1) << 28;

/// Local and private addresses below this belong to the function. Those above
/// belong to its caller, in buffers of this size.
constexpr uint64_t SegmentSize = uint64_t(1) << 24;

/// The local variables that a function shares with its caller start here.
constexpr uint64_t LocalVariableStart = uint64_t(3) << 30;
constexpr uint64_t MaxLocalVariableSize = uint64_t(1) << 20;

} // namespace llvm::wavecheck

#endif // LLVM_TOOLS_LLVM_WAVE_CHECK_LIB_ADDRESSMAP_H
