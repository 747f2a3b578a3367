; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='amdgpu-assumed-group-size,print<uniformity>' -disable-output %s 2>&1 | FileCheck %s
; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O1 -S %s | FileCheck --check-prefix=ATTR %s

; ATTR: "amdgpu-assumed-work-group-size"="64,0,0"

; CHECK-LABEL: for function 'implicit_argument'
; CHECK: {{^ *}}%y =
define amdgpu_kernel void @implicit_argument(i1 %c) #0 {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 12
  %length = load i16, ptr addrspace(4) %field
  %is = icmp eq i16 %length, 64
  call void @llvm.assume(i1 %is)
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; CHECK-LABEL: for function 'dispatch_packet'
; CHECK: {{^ *}}%y =
define amdgpu_kernel void @dispatch_packet(i1 %c) #0 {
  %base = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 4
  %length = load i16, ptr addrspace(4) %field
  %is = icmp eq i16 %length, 128
  call void @llvm.assume(i1 %is)
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; A wave holds two rows.
; CHECK-LABEL: for function 'short_rows'
; CHECK: DIVERGENT: %y =
define amdgpu_kernel void @short_rows(i1 %c) #0 {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 12
  %length = load i16, ptr addrspace(4) %field
  %is = icmp eq i16 %length, 32
  call void @llvm.assume(i1 %is)
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; CHECK-LABEL: for function 'other_dimension'
; CHECK: DIVERGENT: %y =
define amdgpu_kernel void @other_dimension(i1 %c) #0 {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 14
  %length = load i16, ptr addrspace(4) %field
  %is = icmp eq i16 %length, 64
  call void @llvm.assume(i1 %is)
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; The last group may have shorter rows.
; CHECK-LABEL: for function 'partial_groups'
; CHECK: DIVERGENT: %y =
define amdgpu_kernel void @partial_groups(i1 %c) nounwind {
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 12
  %length = load i16, ptr addrspace(4) %field
  %is = icmp eq i16 %length, 64
  call void @llvm.assume(i1 %is)
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; CHECK-LABEL: for function 'not_always_reached'
; CHECK: DIVERGENT: %y =
define amdgpu_kernel void @not_always_reached(i1 %c) #0 {
  br i1 %c, label %then, label %join

then:
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 12
  %length = load i16, ptr addrspace(4) %field
  %is = icmp eq i16 %length, 64
  call void @llvm.assume(i1 %is)
  br label %join

join:
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; CHECK-LABEL: for function 'after_a_call'
; CHECK: DIVERGENT: %y =
define amdgpu_kernel void @after_a_call(i1 %c) #0 {
  call void @may_exit()
  %base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %field = getelementptr i8, ptr addrspace(4) %base, i64 12
  %length = load i16, ptr addrspace(4) %field
  %is = icmp eq i16 %length, 64
  call void @llvm.assume(i1 %is)
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

declare void @may_exit()

attributes #0 = { "uniform-work-group-size" }

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
