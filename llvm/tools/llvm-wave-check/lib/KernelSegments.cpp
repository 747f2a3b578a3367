//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The memory that the runtime fills for a kernel, as AMDGPUUsage describes it.
///
//===----------------------------------------------------------------------===//

#include "AddressMap.h"
#include "Inputs.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// The back end replaces a kernel's arguments with loads from this segment.
void Inputs::layOutKernelArguments() {
  const DataLayout &DL = Space.F->getDataLayout();
  bool HasLegacyHeader =
      !is_contained({Triple::AMDHSA, Triple::AMDPAL, Triple::Mesa3D},
                    Space.F->getParent()->getTargetTriple().getOS());
  uint64_t Start = regionStart(KernargRegion) + (HasLegacyHeader ? 36 : 0);
  uint64_t Offset = 0;
  for (auto [A, Value] : zip_equal(Space.F->args(), Arguments)) {
    Type *Ty = A.hasByRefAttr() ? A.getParamByRefType() : A.getType();
    if (!Ty->isSized() || Ty->isScalableTy())
      continue;
    MaybeAlign Requested = A.hasByRefAttr() ? A.getParamAlign() : MaybeAlign();
    Offset = alignTo(Offset, DL.getValueOrABITypeAlignment(Requested, Ty));
    uint64_t Address = Start + Offset;
    Offset += DL.getTypeAllocSize(Ty);

    if (A.hasByRefAttr() && !Given) {
      // The seed chooses its contents when they are read.
    } else if (Ty->isVectorTy()) {
      Scalar Packed = APInt::getZero(DL.getTypeSizeInBits(Ty));
      repack(Value[0], Packed);
      write(Address, Packed.Bits);
    } else {
      FieldList Fields = *flatten(Ty, DL);
      for (auto [Part, S] : zip_equal(Fields, Value[0]))
        write(Address + Part.BitOffset / 8, S.Bits);
    }
    if (A.hasByRefAttr())
      Value = WaveValue(Scalar(
          APInt(64, Address).zextOrTrunc(DL.getTypeSizeInBits(A.getType()))));
  }
}

/// The sizes in the HSA dispatch packet and in the implicit arguments of code
/// object version 5. The grid has no offset.
void Inputs::layOutDispatch() {
  uint64_t Packet = regionStart(DispatchRegion);
  for (unsigned D = 0; D != 3; ++D) {
    unsigned Size = Grid.GroupSize[D], Items = Grid.Items[D];
    write(Packet + 4 + 2 * D, APInt(16, Size));
    write(Packet + 12 + 4 * D, APInt(32, Items));
    write(ImplicitArgAddress + 4 * D, APInt(32, Items / Size));
    write(ImplicitArgAddress + 12 + 2 * D, APInt(16, Size));
    write(ImplicitArgAddress + 18 + 2 * D, APInt(16, Items % Size));
    write(ImplicitArgAddress + 40 + 8 * D, APInt(64, 0));
  }
  write(ImplicitArgAddress + 64, APInt(16, 3));

  // The hostcall buffer starts with the addresses of its headers, its payloads
  // and its doorbell. All else reads as zero, so each call is answered at once.
  uint64_t Host = regionStart(HostRegion);
  write(ImplicitArgAddress + 80, APInt(64, Host));
  for (unsigned I = 0; I != 3; ++I)
    write(Host + 8 * I, APInt(64, Host + 4096));
}
