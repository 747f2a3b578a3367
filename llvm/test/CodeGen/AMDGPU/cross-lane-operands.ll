; RUN: llc -mtriple=amdgpu11.00-amd-amdhsa -mattr=+wavefrontsize64 -verify-machineinstrs < %s | FileCheck %s

; On gfx1100 the second source of a DPP instruction has to be a VGPR.
; CHECK-LABEL: dpp_with_constant:
; CHECK: v_mov_b32_dpp [[LEFT:v[0-9]+]], v0 row_shr:2
; CHECK: v_add_nc_u32_e64 v0, [[LEFT]], 7 clamp
define i32 @dpp_with_constant(i32 %x) {
  %left = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 274, i32 15, i32 15, i1 true)
  %r = call i32 @llvm.uadd.sat.i32(i32 %left, i32 7)
  ret i32 %r
}

; Whole-wave code runs all lanes, even in a work-group of one work-item.
; CHECK-LABEL: one_item_whole_wave:
; CHECK: v_cndmask_b32_e64 [[ALL:v[0-9]+]], 40,
; CHECK: v_readlane_b32 s{{[0-9]+}}, [[ALL]], 9
define amdgpu_kernel void @one_item_whole_wave(i32 %x, ptr addrspace(1) %out) "amdgpu-flat-work-group-size"="1,1" {
  %all = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 40)
  %ninth = call i32 @llvm.amdgcn.readlane.i32(i32 %all, i32 9)
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %ninth)
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; The upper half has to be active when it is read, so the permute is not sunk.
; CHECK-LABEL: permute_before_branch:
; CHECK-NOT: {{v_cmpx|saveexec}}
; CHECK: v_permlane64_b32
; CHECK: {{v_cmpx|saveexec}}
define void @permute_before_branch(i32 %x, i32 %id, ptr addrspace(1) %out) {
  %other = call i32 @llvm.amdgcn.permlane64.i32(i32 %x)
  %low = icmp ult i32 %id, 32
  br i1 %low, label %then, label %exit
then:
  %sum = add i32 %x, %other
  store i32 %sum, ptr addrspace(1) %out
  br label %exit
exit:
  ret void
}
