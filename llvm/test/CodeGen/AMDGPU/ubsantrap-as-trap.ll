; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel < %s | FileCheck %s

; CHECK-LABEL: fails:
; CHECK: s_trap 2
define amdgpu_kernel void @fails() {
  call void @llvm.ubsantrap(i8 8)
  unreachable
}
