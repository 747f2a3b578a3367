; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize32 -passes=instcombine -S < %s | FileCheck %s

; CHECK-LABEL: @token(
; CHECK: call i32 @llvm.amdgcn.ds.bpermute({{.*}}) [ "convergencectrl"(token %t) ]
define i32 @token(i32 %x) convergent {
  %t = call token @llvm.experimental.convergence.entry()
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %from = xor i32 %lane, 1
  %address = shl i32 %from, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x) [ "convergencectrl"(token %t) ]
  ret i32 %r
}
