; RUN: llc -mtriple=amdgpu9.42 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: vector:
; CHECK: ; def [[V:v[0-9]+]]
; CHECK: ; %target
; CHECK: v_add_u32_e32 v{{[0-9]+}}, 7, [[V]]
define amdgpu_cs void @vector(ptr addrspace(1) %p) {
  %r = callbr i32 asm "; def $0", "=v,!i"() to label %exit [label %target]
target:
  %sum = add i32 %r, 7
  store i32 %sum, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: scalar:
; CHECK: ; def [[S:s[0-9]+]]
; CHECK: ; %target
; CHECK: {{[sv]_add_.*}} [[S]]
define amdgpu_cs void @scalar(ptr addrspace(1) %p) {
  %r = callbr i32 asm "; def $0", "=s,!i"() to label %exit [label %target]
target:
  %sum = add i32 %r, 7
  store i32 %sum, ptr addrspace(1) %p
  br label %exit
exit:
  ret void
}
