; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck --check-prefixes=CHECK,HSA %s
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 < %s | FileCheck --check-prefixes=CHECK,PAL %s

; The optimizer leaves a function that may be inlined to code generation.
; CHECK-LABEL: {{^}}callable:
; CHECK-NOT: ds_bpermute_b32
; CHECK-DAG: v_readlane_b32
; CHECK-DAG: s_bitcmp1_b64 exec, s
define i32 @callable(i32 %x, i32 inreg %address) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %r
}

; CHECK-LABEL: {{^}}callable_all_uniform:
; CHECK-NOT: ds_bpermute_b32
; CHECK: s_cselect_b32
define i32 @callable_all_uniform(i32 inreg %u, i32 inreg %address) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %u)
  ret i32 %r
}

; Where there are shaders, the callee may kill lanes.
; CHECK-LABEL: {{^}}after_call:
; HSA-NOT: ds_bpermute_b32
; HSA: s_cselect_b32
; PAL: ds_bpermute_b32
define i32 @after_call(i32 %x, i32 inreg %address) {
  call void @unknown()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %r
}

declare void @unknown()
