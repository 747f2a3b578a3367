; RUN: opt -passes=instsimplify -S < %s | FileCheck %s

; The range is that of the sum, and not that of the count.
; CHECK-LABEL: @bit_of_the_base(
; CHECK: ret i1 false
define i1 @bit_of_the_base(i32 %mask) {
  %sum = call range(i32 32, 64) i32 @llvm.amdgcn.mbcnt.hi(i32 %mask, i32 32)
  %bit = and i32 %sum, 32
  %clear = icmp eq i32 %bit, 0
  ret i1 %clear
}

; CHECK-LABEL: @carry_into_the_range(
; CHECK: ret i32 %bit
define i32 @carry_into_the_range(i32 %mask) {
  %sum = call range(i32 32, 64) i32 @llvm.amdgcn.mbcnt.hi(i32 %mask, i32 32)
  %bit = or i32 %sum, 64
  ret i32 %bit
}
