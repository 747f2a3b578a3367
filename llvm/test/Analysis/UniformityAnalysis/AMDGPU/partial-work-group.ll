; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; In a last group of 72 x 2, one wave holds x = 64..71 and x = 0..55.
; CHECK-LABEL: for function 'partial'
define amdgpu_kernel void @partial() #0 !reqd_work_group_size !0 {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK: DIVERGENT: %wave =
  %wave = lshr i32 %x, 6
; CHECK: DIVERGENT: %y =
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; CHECK-LABEL: for function 'whole'
define amdgpu_kernel void @whole() #1 !reqd_work_group_size !0 {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK: {{^ *}}%wave =
  %wave = lshr i32 %x, 6
; CHECK: {{^ *}}%y =
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; No row is longer than a wave, but a wave may hold several short ones.
; CHECK-LABEL: for function 'partial_short_rows'
define amdgpu_kernel void @partial_short_rows() #0 !reqd_work_group_size !1 {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK: {{^ *}}%wave =
  %wave = lshr i32 %x, 6
; CHECK: DIVERGENT: %y =
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

; CHECK-LABEL: for function 'partial_one_row'
define amdgpu_kernel void @partial_one_row() #0 !reqd_work_group_size !2 {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
; CHECK: {{^ *}}%wave =
  %wave = lshr i32 %x, 6
; CHECK: {{^ *}}%y =
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" }
attributes #1 = { "amdgpu-flat-work-group-size"="256,256" "uniform-work-group-size" }

!0 = !{i32 128, i32 2, i32 1}
!1 = !{i32 64, i32 4, i32 1}
!2 = !{i32 256, i32 1, i32 1}
