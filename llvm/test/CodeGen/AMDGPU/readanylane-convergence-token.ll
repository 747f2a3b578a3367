; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel=0 -amdgpu-keep-convergence-tokens -stop-after=amdgpu-isel < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -global-isel=1 -amdgpu-keep-convergence-tokens -stop-after=legalizer < %s | FileCheck %s

; Each word is read under the token of the call.
; CHECK: [[TOKEN:%[0-9]+]]{{.*}} = CONVERGENCECTRL_ENTRY
; CHECK-COUNT-2: {{V_READFIRSTLANE_B32|amdgcn.readfirstlane}}{{.*}} implicit [[TOKEN]]
define void @with_token(i32 %x, i16 %y, ptr addrspace(1) %out) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %a = call i32 @llvm.amdgcn.readanylane(i32 %x) [ "convergencectrl"(token %token) ]
  %sum = add i32 %a, 1
  store volatile i32 %sum, ptr addrspace(1) %out
  %b = call i16 @llvm.amdgcn.readanylane(i16 %y) [ "convergencectrl"(token %token) ]
  %half = lshr i16 %b, 1
  store volatile i16 %half, ptr addrspace(1) %out
  ret void
}
