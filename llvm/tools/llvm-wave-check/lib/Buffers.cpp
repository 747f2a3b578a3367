//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "Memory.h"
#include "Operation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::wavecheck;

/// A descriptor has a base of 48 bits, a stride, a size in bytes and flags.
static void makeDescriptor(const Operation &Op) {
  if (Op.width() != 128)
    return Op.Status.unsupported("kind of buffer pointer");
  static constexpr unsigned Widths[] = {48, 16, 32, 32};
  for (unsigned Lane : Op.Active) {
    Scalar &Out = Op.Result[Lane][0] = APInt::getZero(128);
    unsigned Position = 0;
    for (auto [Operand, Width] : enumerate(Widths)) {
      Out.Bits.insertBits(Op.in(Operand, Lane).Bits.zextOrTrunc(Width),
                          Position);
      Out.weaken(Op.in(Operand, Lane).State);
      Position += Width;
    }
  }
}

/// Past the end of a buffer, loads give zero and stores do nothing.
static void access(const Operation &Op, Memory &Mem, bool IsStore) {
  constexpr unsigned AddTidBit = 96 + 23;
  FieldList Fields =
      *flatten(IsStore ? Op.operandType(0) : Op.Inst.getType(), Op.DL);
  if (any_of(Fields, [](const Field &F) { return F.BitOffset % 8; }))
    return Op.Status.unsupported(
        "access to a vector whose elements are not bytes");
  for (unsigned Lane : Op.Active) {
    Scalar Buffer = APInt::getZero(128);
    repack((*Op.Operands[IsStore])[Lane], Buffer);
    const Scalar &Offset = Op.in(IsStore + 1, Lane);
    const Scalar &ScalarOffset = Op.in(IsStore + 2, Lane);
    Trust State = Trust::Exact;
    for (const Scalar *S : {&std::as_const(Buffer), &Offset, &ScalarOffset}) {
      if (!Op.Status.relyOn(*S, "a buffer address"))
        return;
      State = combine(State, S->State);
    }
    if (Buffer.Bits.extractBitsAsZExtValue(16, 48) || Buffer.Bits[AddTidBit])
      return Op.Status.unsupported("buffer with a stride or ADD_TID_ENABLE");

    uint64_t Size = Buffer.Bits.extractBitsAsZExtValue(32, 64);
    uint64_t Extra = ScalarOffset.Bits.getZExtValue();
    for (auto [E, F] : enumerate(Fields)) {
      uint64_t Start = Offset.Bits.getZExtValue() + F.BitOffset / 8;
      uint64_t End = Start + divideCeil(F.Width, 8);
      bool InBounds = End <= Size;
      // Generations differ in whether the scalar offset enters the check.
      if (InBounds && End + Extra > Size)
        return Op.Status.unsupported("soffset beyond the end of a buffer");
      Memory::Access At = {Buffer.Bits.extractBitsAsZExtValue(48, 0) + Extra +
                               Start,
                           Lane, State};
      if (!IsStore)
        Op.Result[Lane][E] = InBounds ? Mem.load(At, F.Ty, F.Width)
                                      : Scalar(APInt::getZero(F.Width), State);
      else if (InBounds)
        Mem.store(At, Op.in(0, Lane, E), F.Ty);
    }
  }
}

bool wavecheck::executeBufferAccess(const Operation &Op, Memory &Mem) {
  switch (Op.intrinsic()) {
  case Intrinsic::amdgcn_make_buffer_rsrc:
    makeDescriptor(Op);
    return true;
  case Intrinsic::amdgcn_raw_buffer_load:
  case Intrinsic::amdgcn_raw_ptr_buffer_load:
    access(Op, Mem, /*IsStore=*/false);
    return true;
  case Intrinsic::amdgcn_raw_buffer_store:
  case Intrinsic::amdgcn_raw_ptr_buffer_store:
    access(Op, Mem, /*IsStore=*/true);
    return true;
  default:
    return false;
  }
}
