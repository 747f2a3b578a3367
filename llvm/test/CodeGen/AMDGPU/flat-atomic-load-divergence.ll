; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -stop-after=amdgpu-isel < %s | FileCheck %s

; A uniform flat address may name each lane's own private memory.
; CHECK-LABEL: name: atomic_load
; CHECK: FLAT_LOAD_DWORD
; CHECK-NOT: S_MUL_I32
; CHECK: V_MUL_LO_U32
define i32 @atomic_load(ptr inreg %p, i32 inreg %u) {
  %v = load atomic i32, ptr %p monotonic, align 4
  %r = mul i32 %v, %u
  ret i32 %r
}
