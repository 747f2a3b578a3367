; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-uniform-intrinsic-combine \
; RUN:   -debug-pass-manager -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=UniformityInfoAnalysis

; Uniformity is computed only where the pass may have a use for it.

; CHECK: Running pass: AMDGPUUniformIntrinsicCombinePass on no_lane_operation
define i32 @no_lane_operation(i32 %x) {
  call void @llvm.amdgcn.s.barrier()
  %min = call i32 @llvm.umin.i32(i32 %x, i32 7)
  ret i32 %min
}

; CHECK: Running analysis: UniformityInfoAnalysis on lane_operation
define i32 @lane_operation(i32 %x) {
  %read = call i32 @llvm.amdgcn.readlane(i32 %x, i32 1)
  ret i32 %read
}

; CHECK: Running pass: AMDGPUUniformIntrinsicCombinePass on keeps_a_lane_bit
define amdgpu_kernel void @keeps_a_lane_bit(ptr addrspace(1) %out, i32 %base) "amdgpu-flat-work-group-size"="256,256" "uniform-work-group-size" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %sum = add i32 %base, %id
  %half = lshr i32 %sum, 5
  store i32 %half, ptr addrspace(1) %out
  ret void
}

; CHECK: Running analysis: UniformityInfoAnalysis on drops_the_lane
define amdgpu_kernel void @drops_the_lane(ptr addrspace(1) %out, i32 %base) "amdgpu-flat-work-group-size"="256,256" "uniform-work-group-size" !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %sum = add i32 %base, %id
  %wave = lshr i32 %sum, 6
  store i32 %wave, ptr addrspace(1) %out
  ret void
}

!0 = !{i32 256, i32 1, i32 1}
