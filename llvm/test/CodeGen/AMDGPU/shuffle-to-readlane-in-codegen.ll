; RUN: llc -mtriple=amdgcn -mcpu=gfx900 < %s | FileCheck %s
; RUN: opt -mtriple=amdgcn -mcpu=gfx900 -passes=amdgpu-uniform-intrinsic-combine < %s | llc -mcpu=gfx900 | FileCheck --check-prefix=OPT %s

; The optimizer leaves a function that may be inlined to code generation.
; CHECK-LABEL: {{^}}called:
; CHECK-NOT: ds_bpermute_b32
; CHECK: v_readlane_b32
define i32 @called(i32 %x, i32 inreg %address) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %x)
  ret i32 %r
}

; With no divergent operand, llc selects the instruction that it is given.
; CHECK-LABEL: {{^}}all_uniform:
; CHECK: ds_bpermute_b32
; OPT-LABEL: {{^}}all_uniform:
; OPT-NOT: ds_bpermute_b32
; OPT: s_cselect_b32
define i32 @all_uniform(i32 inreg %u, i32 inreg %address) {
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %u)
  ret i32 %r
}

define i32 @caller(i32 %x, i32 inreg %address) {
  %r = tail call i32 @called(i32 %x, i32 inreg %address)
  ret i32 %r
}
