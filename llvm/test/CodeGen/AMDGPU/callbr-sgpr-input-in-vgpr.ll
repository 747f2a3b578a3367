; RUN: llc -mtriple=amdgpu9.42 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -O0 -mtriple=amdgpu9.42 -verify-machineinstrs < %s | FileCheck %s

; A scalar input of asm goto is in SGPRs wherever it was computed.

; CHECK-LABEL: uniform_valu:
; CHECK: v_readfirstlane_b32 [[S:s[0-9]+]],
; CHECK: ; use [[S]] v{{[0-9]+}}
define amdgpu_cs void @uniform_valu(float inreg %x, ptr addrspace(1) %p) {
  %a = fadd float %x, 1.0
  callbr void asm "; use $0 $1", "s,v,!i"(float %a, float %a)
      to label %next [label %exit]
next:
  store i32 0, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; An "r" input stays where it is.
; CHECK-LABEL: any_register:
; CHECK-COUNT-2: v_readfirstlane_b32
; CHECK: ; use v{{[0-9]+}} s[{{[0-9]+:[0-9]+}}]
define amdgpu_cs void @any_register(i32 %x, i64 %y, ptr addrspace(1) %p) {
  callbr void asm "; use $0 $1", "r,s,!i"(i32 %x, i64 %y)
      to label %next [label %exit]
next:
  store i32 0, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: named:
; CHECK: v_readfirstlane_b32 s8,
; CHECK: ; use s8
define amdgpu_cs void @named(float inreg %x, ptr addrspace(1) %p) {
  %a = fadd float %x, 1.0
  callbr void asm "; use $0", "{s8},!i"(float %a)
      to label %next [label %exit]
next:
  store i32 0, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; Outputs come before the inputs among the operands.
; CHECK-LABEL: divergent:
; CHECK-COUNT-2: v_readfirstlane_b32
; CHECK: ; use v{{[0-9]+}} s[{{[0-9]+:[0-9]+}}] v{{[0-9]+}}
define amdgpu_cs void @divergent(i32 %x, i64 %y, ptr addrspace(1) %p) {
  %r = callbr i32 asm "; use $1 $2 $0", "=v,r,s,!i"(i32 %x, i64 %y)
      to label %next [label %exit]
next:
  store i32 %r, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: tied:
; CHECK: v_readfirstlane_b32
; CHECK: ; update s{{[0-9]+}}
define amdgpu_cs void @tied(float inreg %x, ptr addrspace(1) %p) {
  %a = fadd float %x, 1.0
  %r = callbr float asm "; update $0", "=s,0,!i"(float %a)
      to label %next [label %exit]
next:
  store float %r, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}
