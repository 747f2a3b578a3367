; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel=0 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel=1 -verify-machineinstrs < %s | FileCheck %s

; The second promise only covers the lanes that are left.

; CHECK-LABEL: {{^}}kill:
; CHECK: s_{{and|andn2}}_b64 exec, exec
; CHECK: v_readfirstlane_b32
define amdgpu_ps i32 @kill(i32 %x, ptr addrspace(1) %p) {
  %before = call i32 @llvm.amdgcn.readanylane(i32 %x)
  store i32 %before, ptr addrspace(1) %p
  %live = icmp eq i32 %x, 5
  call void @llvm.amdgcn.kill(i1 %live)
  %after = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %r = mul i32 %after, %after
  ret i32 %r
}

; CHECK-LABEL: {{^}}not_a_shader:
; CHECK: s_{{and|andn2}}_b64 exec, exec
; CHECK: v_readfirstlane_b32
define i32 @not_a_shader(i32 %x, ptr addrspace(1) %p) {
  %before = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %m = mul i32 %before, %before
  store i32 %m, ptr addrspace(1) %p
  %live = icmp eq i32 %x, 5
  call void @llvm.amdgcn.kill(i1 %live)
  %after = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %r = mul i32 %after, %after
  ret i32 %r
}

; CHECK-LABEL: {{^}}demote:
; CHECK: s_{{and|andn2}}_b64 exec, exec
; CHECK: v_readfirstlane_b32
define amdgpu_ps i32 @demote(i32 %x, ptr addrspace(1) %p) {
  %before = call i32 @llvm.amdgcn.readanylane(i32 %x)
  store i32 %before, ptr addrspace(1) %p
  %live = icmp eq i32 %x, 5
  call void @llvm.amdgcn.wqm.demote(i1 %live)
  %after = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %r = mul i32 %after, %after
  ret i32 %r
}

; A shader may have called this, and the callee may kill lanes.
; CHECK-LABEL: {{^}}after_call:
; CHECK: s_swappc_b64
; CHECK: v_readfirstlane_b32
define i32 @after_call(i32 %x, ptr addrspace(1) %p) {
  %before = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %m = mul i32 %before, %before
  store i32 %m, ptr addrspace(1) %p
  call void @unknown()
  %after = call i32 @llvm.amdgcn.readanylane(i32 %x)
  %r = mul i32 %after, %after
  ret i32 %r
}

declare void @unknown()
