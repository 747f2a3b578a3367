; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel=0 -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK,WHOLE %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel=1 -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -global-isel=0 -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK,WHOLE %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -global-isel=1 -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel=0 -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK,HALF %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -global-isel=1 -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -mattr=+wavefrontsize64 -global-isel=0 -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK,WHOLE %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -mattr=+wavefrontsize64 -global-isel=1 -amdgpu-enable-uniform-intrinsic-combine=0 -verify-machineinstrs < %s | FileCheck --check-prefixes=CHECK %s

; CHECK-LABEL: {{^}}shuffle_uniform_index:
; CHECK-NOT: ds_bpermute
; CHECK: v_readlane_b32 [[LANE:s[0-9]+]], v0, s0
; CHECK: s_mul_i32 s{{[0-9]+}}, [[LANE]], s1
define amdgpu_ps float @shuffle_uniform_index(i32 %x, i32 inreg %lane, i32 inreg %k) {
  %s = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %lane)
  %m = mul i32 %s, %k
  %r = bitcast i32 %m to float
  ret float %r
}

; CHECK-LABEL: {{^}}shuffle_uniform_value:
; CHECK-NOT: ds_bpermute
; CHECK: s_mul_i32 s{{[0-9]+}}, s0, s1
define amdgpu_ps float @shuffle_uniform_value(i32 inreg %x, i32 %lane, i32 inreg %k) {
  %s = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %x, i32 %lane)
  %m = mul i32 %s, %k
  %r = bitcast i32 %m to float
  ret float %r
}

; CHECK-LABEL: {{^}}bpermute_branch:
; CHECK: ds_bpermute_b32
; WHOLE-NOT: {{saveexec|v_cmpx}}
; WHOLE: s_cbranch_{{scc|vcc}}
; HALF: {{s_and_saveexec|v_cmpx}}
define amdgpu_cs void @bpermute_branch(ptr addrspace(1) %out, i32 %x, i32 inreg %address) {
  %s = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  %c = icmp eq i32 %s, 7
  br i1 %c, label %then, label %end
then:
  store i32 1, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
