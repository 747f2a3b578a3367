; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=0 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -global-isel=1 < %s | FileCheck %s

; CHECK-LABEL: {{^}}returned:
; CHECK-NOT: v_readfirstlane_b32
; CHECK: s_setpc_b64
define i32 @returned(i32 %x) {
  %r = call i32 @llvm.amdgcn.readanylane(i32 %x)
  ret i32 %r
}

; CHECK-LABEL: {{^}}stored:
; CHECK-NOT: v_readfirstlane_b32
; CHECK: s_setpc_b64
define void @stored(i32 %x, ptr addrspace(1) %p) {
  %r = call i32 @llvm.amdgcn.readanylane(i32 %x)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: {{^}}vector_arithmetic:
; CHECK-NOT: v_readfirstlane_b32
; CHECK: s_setpc_b64
define float @vector_arithmetic(i32 %x, float %y) {
  %r = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %f = bitcast i32 %r to float
  %m = fmul float %f, %y
  ret float %m
}

; CHECK-LABEL: {{^}}scalar_arithmetic:
; CHECK: v_readfirstlane_b32
define i32 @scalar_arithmetic(i32 %x, i32 inreg %u) {
  %r = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %m = mul i32 %r, %u
  ret i32 %m
}

; CHECK-LABEL: {{^}}address:
; CHECK: v_readfirstlane_b32
define i32 @address(ptr addrspace(4) %p) {
  %r = call ptr addrspace(4) @llvm.amdgcn.readanylane(ptr addrspace(4) %p)
  %v = load i32, ptr addrspace(4) %r
  ret i32 %v
}

; CHECK-LABEL: {{^}}call_of_call:
; CHECK: v_readfirstlane_b32
define i32 @call_of_call(ptr addrspace(4) %p) {
  %a = call ptr addrspace(4) @llvm.amdgcn.readanylane(ptr addrspace(4) %p)
  %r = call ptr addrspace(4) @llvm.amdgcn.readanylane(ptr addrspace(4) %a)
  %v = load i32, ptr addrspace(4) %r
  ret i32 %v
}
