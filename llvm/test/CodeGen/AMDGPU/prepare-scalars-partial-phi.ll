; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-prepare-scalars -S < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O0 -stop-after=amdgpu-prepare-scalars < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck --check-prefix=ASM %s

; The lanes that lack %v must not decide the branch for those that have it.
; ASM-LABEL: {{^}}branch:
; ASM-NOT: s_cbranch_{{vcc|scc}}
; ASM: v_cmp_{{n?}}lt_f32{{.*}}1.0
; ASM-NOT: s_cbranch_{{vcc|scc}}
; ASM: s_and_saveexec_b64
; ASM: global_store_dword
; CHECK-LABEL: @branch(
; CHECK: %x = phi float [ %v, %then ], [ 0.000000e+00, %entry ]
define void @branch(i1 %c, float inreg %a, float %y, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = fmul float %a, 3.0
  br label %join
join:
  %x = phi float [ %v, %then ], [ poison, %entry ]
  %big = fcmp ogt float %x, 1.0
  %frozen = freeze i1 %big
  br i1 %frozen, label %work, label %exit
work:
  store float %y, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: @scalar_arithmetic(
; CHECK: %x = phi float [ %v, %then ], [ 0.000000e+00, %entry ]
define void @scalar_arithmetic(i1 %c, float inreg %a, float %y, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = fmul float %a, 3.0
  br label %join
join:
  %x = phi float [ %v, %then ], [ poison, %entry ]
  %bits = bitcast float %x to i32
  %n = mul i32 %bits, 7
  store i32 %n, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @other_lane(
; CHECK: %x = phi float [ %v, %then ], [ 0.000000e+00, %entry ]
define void @other_lane(i1 %c, float inreg %a, float %y, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = fmul float %a, 3.0
  br label %join
join:
  %x = phi float [ %v, %then ], [ poison, %entry ]
  %r = call float @llvm.amdgcn.readlane(float %x, i32 0)
  store float %r, ptr addrspace(1) %p
  ret void
}

; A value that is there on every edge keeps the phi uniform.
; CHECK-LABEL: @available(
; CHECK: %x = phi float [ %a, %then ], [ %a, %entry ]
define void @available(i1 %c, float inreg %a, float %y, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = fmul float %a, 3.0
  br label %join
join:
  %x = phi float [ %a, %then ], [ poison, %entry ]
  %big = fcmp ogt float %x, 1.0
  %frozen = freeze i1 %big
  br i1 %frozen, label %work, label %exit
work:
  store float %y, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; Each lane uses its own copy.
; CHECK-LABEL: @own_copy(
; CHECK: %x = phi float [ %v, %then ], [ poison, %entry ]
define void @own_copy(i1 %c, float inreg %a, float %y, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = fmul float %a, 3.0
  br label %join
join:
  %x = phi float [ %v, %then ], [ poison, %entry ]
  %twice = fadd float %x, %x
  %r = fmul float %twice, %y
  store float %r, ptr addrspace(1) %p
  ret void
}

; All lanes have %v, or none has.
; CHECK-LABEL: @uniform_join(
; CHECK: %x = phi float [ %v, %then ], [ poison, %entry ]
define void @uniform_join(i1 inreg %c, float inreg %a, float %y, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = fmul float %a, 3.0
  br label %join
join:
  %x = phi float [ %v, %then ], [ poison, %entry ]
  %big = fcmp ogt float %x, 1.0
  %frozen = freeze i1 %big
  br i1 %frozen, label %work, label %exit
work:
  store float %y, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; A scalar instruction sets the value for all lanes.
; CHECK-LABEL: @in_sgpr(
; CHECK: %x = phi i32 [ %v, %then ], [ poison, %entry ]
define void @in_sgpr(i1 %c, i32 inreg %a, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %v = add i32 %a, 3
  br label %join
join:
  %x = phi i32 [ %v, %then ], [ poison, %entry ]
  %n = mul i32 %x, 7
  store i32 %n, ptr addrspace(1) %p
  ret void
}
