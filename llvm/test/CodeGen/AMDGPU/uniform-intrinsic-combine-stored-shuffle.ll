; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-uniform-intrinsic-combine -S < %s | FileCheck %s

; A readlane and its select do not pay for a value that is only stored.

; CHECK-LABEL: @stored(
; CHECK: %r = call i32 @llvm.amdgcn.ds.bpermute(i32 252, i32 %id)
define amdgpu_kernel void @stored(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 252, i32 %id)
  %f = bitcast i32 %r to float
  store float %f, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @stored_halves(
; CHECK: %lo = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %x)
; CHECK: %hi = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %y)
define amdgpu_kernel void @stored_halves(ptr addrspace(1) %p, i32 %a) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %lo = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %x)
  %hi = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %y)
  %lo.wide = zext i32 %lo to i64
  %hi.wide = zext i32 %hi to i64
  %hi.moved = shl nuw i64 %hi.wide, 32
  %both = or disjoint i64 %hi.moved, %lo.wide
  store i64 %both, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @stored_element(
; CHECK: %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %id)
define amdgpu_kernel void @stored_element(ptr addrspace(1) %p, i32 %a) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %a, i32 %id)
  %v = insertelement <2 x i32> zeroinitializer, i32 %r, i32 1
  store <2 x i32> %v, ptr addrspace(1) %p
  ret void
}

; Near misses from here on.
; CHECK-LABEL: @needs_no_select(
; CHECK: %r = call i32 @llvm.amdgcn.readlane
define amdgpu_kernel void @needs_no_select(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 0, i32 %id)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @uniform_data(
; CHECK-NOT: call i32 @llvm.amdgcn.ds.bpermute
; CHECK: select i1
define amdgpu_kernel void @uniform_data(ptr addrspace(1) %p, i32 %a) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 252, i32 %a)
  store i32 %r, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @also_an_index(
; CHECK: call i32 @llvm.amdgcn.readlane
; CHECK: %r = call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @also_an_index(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 252, i32 %id)
  %wide = zext i32 %r to i64
  %q = getelementptr i32, ptr addrspace(1) %p, i64 %wide
  store i32 %r, ptr addrspace(1) %q
  ret void
}
