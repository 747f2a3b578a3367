; A range is a claim about all lanes. Work-item ids here go up to 63.

; RUN: sed -e 's/CLAIM//' %s > %t.plain.ll
; RUN: sed -e 's/CLAIM/noundef range(i32 0, 64)/' %s > %t.true.ll
; RUN: sed -e 's/CLAIM/range(i32 0, 63)/' %s > %t.poison.ll
; RUN: sed -e 's/CLAIM/noundef range(i32 0, 63)/' %s > %t.undefined.ll
; RUN: %exits-with 1 llvm-wave-check %t.plain.ll -workgroup-size=64 \
; RUN:   -against=%t.true.ll -against=%t.poison.ll -against=%t.undefined.ll \
; RUN:   | FileCheck %s --implicit-check-not='fault in'

; CHECK: poison.ll: fault in @f: memory differs at byte 252 of %out
; CHECK: undefined.ll: fault in @f: new undefined behaviour: a noundef value is poison
define amdgpu_kernel void @f(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %same = call CLAIM i32 @llvm.amdgcn.workitem.id.x()
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %same, ptr addrspace(1) %p
  ret void
}
