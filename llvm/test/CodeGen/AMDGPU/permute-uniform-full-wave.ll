; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=+wavefrontsize32 -passes=amdgpu-uniform-intrinsic-combine -S %s | FileCheck %s

; CHECK-LABEL: @full(
; CHECK-NEXT: %id = call
; CHECK-NEXT: store i32 %x,
define amdgpu_kernel void @full(ptr addrspace(1) %out, i32 %x) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %a = call i32 @llvm.amdgcn.ds.bpermute(i32 %id, i32 %x)
  store i32 %a, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @each_kind(
; CHECK-COUNT-5: store volatile i32 %x,
define amdgpu_kernel void @each_kind(ptr addrspace(1) %out, i32 %x) #0 {
  %a = call i32 @llvm.amdgcn.ds.bpermute(i32 8, i32 %x)
  store volatile i32 %a, ptr addrspace(1) %out
  %b = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 4127)
  store volatile i32 %b, ptr addrspace(1) %out
  %c = call i32 @llvm.amdgcn.mov.dpp8(i32 %x, i32 1)
  store volatile i32 %c, ptr addrspace(1) %out
  %d = call i32 @llvm.amdgcn.permlanex16(i32 poison, i32 %x, i32 0, i32 0, i1 false, i1 true)
  store volatile i32 %d, ptr addrspace(1) %out
  %e = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %x, i32 356, i32 15, i32 15, i1 true)
  store volatile i32 %e, ptr addrspace(1) %out
  ret void
}

; The first lane of each row gets 0 from row_shr:1, and a masked bank gets 7.
; CHECK-LABEL: @no_source(
; CHECK: store volatile i32 %a,
; CHECK: store volatile i32 %b,
define amdgpu_kernel void @no_source(ptr addrspace(1) %out, i32 %x) #0 {
  %a = call i32 @llvm.amdgcn.update.dpp(i32 poison, i32 %x, i32 273, i32 15, i32 15, i1 true)
  store volatile i32 %a, ptr addrspace(1) %out
  %b = call i32 @llvm.amdgcn.update.dpp(i32 7, i32 %x, i32 356, i32 15, i32 7, i1 true)
  store volatile i32 %b, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @partial_wave(
; CHECK: store i32 %a,
define amdgpu_kernel void @partial_wave(ptr addrspace(1) %out, i32 %x) #1 {
  %a = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 4127)
  store i32 %a, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @some_lanes(
; CHECK: store i32 %a,
define amdgpu_kernel void @some_lanes(ptr addrspace(1) %out, i32 %x) #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = icmp ult i32 %id, 4
  br i1 %low, label %then, label %exit

then:
  %a = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 4127)
  store i32 %a, ptr addrspace(1) %out
  br label %exit

exit:
  ret void
}

; %rest post-dominates the branch, but one lane skips it in each iteration.
; CHECK-LABEL: @after_continue(
; CHECK: store i32 %a,
define amdgpu_kernel void @after_continue(ptr addrspace(1) %out, i32 %x) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %header

header:
  %i = phi i32 [ 0, %entry ], [ %next, %header ], [ %next, %rest ]
  %next = add i32 %i, 1
  %skip = icmp eq i32 %i, %id
  br i1 %skip, label %header, label %rest

rest:
  %a = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 4127)
  store i32 %a, ptr addrspace(1) %out
  %again = load volatile i1, ptr addrspace(1) %out
  br i1 %again, label %header, label %exit

exit:
  ret void
}

; CHECK-LABEL: @init_exec(
; CHECK: store i32 %a,
define amdgpu_kernel void @init_exec(ptr addrspace(1) %out, i32 %x) #0 {
  call void @llvm.amdgcn.init.exec(i64 15)
  %a = call i32 @llvm.amdgcn.ds.swizzle(i32 %x, i32 4127)
  store i32 %a, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="64,64" "uniform-work-group-size" }
attributes #1 = { "amdgpu-flat-work-group-size"="1,64" "uniform-work-group-size" }
