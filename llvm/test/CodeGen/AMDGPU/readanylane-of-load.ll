; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -global-isel < %s | FileCheck %s
; RUN: opt -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -passes=amdgpu-prepare-scalars -S < %s | FileCheck --check-prefix=IR %s

; CHECK-LABEL: promised:
; CHECK: v_readfirstlane_b32
; CHECK-NOT: {{v_readfirstlane|global_load}}
; CHECK: s_load_dword [[OFFSET:s[0-9]+]],
; CHECK-NOT: v_readfirstlane
; CHECK: buffer_store_dword {{.*}}, [[OFFSET]] offen
define amdgpu_cs void @promised(ptr addrspace(4) inreg %table, ptr addrspace(8) inreg %buffer, i32 %i, i1 %c) {
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = zext i32 %id to i64
  %p = getelementptr i32, ptr addrspace(4) %table, i64 %index
  %v = load i32, ptr addrspace(4) %p
  %offset = call i32 @llvm.amdgcn.readanylane.i32(i32 %v)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %id, i32 %offset, i32 0)
  ret void
}

; The lanes that leave make no promise, and the first may be one of them.
; IR-LABEL: @fewer_lanes(
; IR: %v = load {{.*}} %p,
define amdgpu_cs void @fewer_lanes(ptr addrspace(4) inreg %table, ptr addrspace(8) inreg %buffer, i32 %i, i1 %c) {
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = zext i32 %id to i64
  %p = getelementptr i32, ptr addrspace(4) %table, i64 %index
  %v = load i32, ptr addrspace(4) %p
  br i1 %c, label %then, label %exit

exit:
  ret void

then:
  %offset = call i32 @llvm.amdgcn.readanylane.i32(i32 %v)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %id, i32 %offset, i32 0)
  ret void
}

; IR-LABEL: @after_kill(
; IR: %v = load {{.*}} %p,
define amdgpu_ps void @after_kill(ptr addrspace(4) inreg %table, ptr addrspace(8) inreg %buffer, i32 %i, i1 %c) {
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = zext i32 %id to i64
  %p = getelementptr i32, ptr addrspace(4) %table, i64 %index
  %v = load i32, ptr addrspace(4) %p
  call void @llvm.amdgcn.kill(i1 %c)
  %offset = call i32 @llvm.amdgcn.readanylane.i32(i32 %v)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %id, i32 %offset, i32 0)
  ret void
}

; IR-LABEL: @volatile(
; IR: %v = load {{.*}} %p,
define amdgpu_cs void @volatile(ptr addrspace(4) inreg %table, ptr addrspace(8) inreg %buffer, i32 %i, i1 %c) {
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %index = zext i32 %id to i64
  %p = getelementptr i32, ptr addrspace(4) %table, i64 %index
  %v = load volatile i32, ptr addrspace(4) %p
  %offset = call i32 @llvm.amdgcn.readanylane.i32(i32 %v)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %id, i32 %offset, i32 0)
  ret void
}
