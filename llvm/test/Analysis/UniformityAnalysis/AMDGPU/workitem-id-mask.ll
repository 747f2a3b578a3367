; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; CHECK-LABEL: for function 'constant_mask'
define void @constant_mask() "amdgpu-flat-work-group-size"="256,256" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK: {{^ }}%wave =
  %wave = and i32 %id, -64
; CHECK: DIVERGENT: %half =
  %half = and i32 %id, -32
  ret void
}

; CHECK-LABEL: for function 'uniform_mask'
define void @uniform_mask(i32 inreg %x) "amdgpu-flat-work-group-size"="256,256" "uniform-work-group-size" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = shl i32 %x, 6
; CHECK: {{^ }}%right =
  %right = and i32 %id, %mask
; CHECK: {{^ }}%left =
  %left = and i32 %mask, %id
  ret void
}

; The low bits of the masks are zero, but the others differ between lanes.
; CHECK-LABEL: for function 'divergent_mask'
define void @divergent_mask(i32 %x) "amdgpu-flat-work-group-size"="256,256" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mask = shl i32 %x, 6
; CHECK: DIVERGENT: %right =
  %right = and i32 %id, %mask
; CHECK: DIVERGENT: %left =
  %left = and i32 %mask, %id
  ret void
}

; Lanes leave the loop with different masks.
; CHECK-LABEL: for function 'temporally_divergent_mask'
define void @temporally_divergent_mask(i32 %n) "amdgpu-flat-work-group-size"="256,256" !reqd_work_group_size !0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK: {{^ }}%mask =
  %mask = shl i32 %i, 6
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %n
  br i1 %again, label %loop, label %exit
exit:
; CHECK: DIVERGENT: %r =
  %r = and i32 %id, %mask
  ret void
}

!0 = !{i32 256, i32 1, i32 1}
