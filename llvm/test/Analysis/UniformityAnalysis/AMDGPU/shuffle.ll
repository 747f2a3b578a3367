; RUN: opt -mtriple=amdgcn -mcpu=gfx900 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck --check-prefixes=CHECK,WHOLE %s
; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck --check-prefixes=CHECK,WHOLE %s
; RUN: opt -mtriple=amdgcn -mcpu=gfx1200 -mattr=+wavefrontsize64 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck --check-prefixes=CHECK,WHOLE %s
; RUN: opt -mtriple=amdgcn -mcpu=gfx1100 -mattr=+wavefrontsize64 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck --check-prefixes=CHECK,NOWHOLE %s
; RUN: opt -mtriple=amdgcn -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck --check-prefixes=CHECK,NOWHOLE %s

; CHECK-LABEL: for function 'shuffle'
define void @shuffle(i32 inreg %u, i32 %d) {
; CHECK: {{^ }}%uniform.index =
  %uniform.index = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d, i32 %u)
; CHECK: {{^ }}%uniform.value =
  %uniform.value = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %u, i32 %d)
  ret void
}

; CHECK-LABEL: for function 'bpermute'
define void @bpermute(i32 inreg %u, i32 %d) {
; WHOLE: {{^ }}%uniform.index =
; NOWHOLE: DIVERGENT: %uniform.index =
  %uniform.index = call i32 @llvm.amdgcn.ds.bpermute(i32 %u, i32 %d)
; CHECK: DIVERGENT: %uniform.value =
  %uniform.value = call i32 @llvm.amdgcn.ds.bpermute(i32 %d, i32 %u)
; WHOLE: {{^ }}%fi.index =
; NOWHOLE: DIVERGENT: %fi.index =
  %fi.index = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 %u, i32 %d)
; CHECK: DIVERGENT: %fi.value =
  %fi.value = call i32 @llvm.amdgcn.ds.bpermute.fi.b32(i32 %d, i32 %u)
  ret void
}

; CHECK-LABEL: for function 'after_divergent_loop'
define void @after_divergent_loop(i32 inreg %u, i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK: {{^ }}%inside =
  %inside = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d, i32 %i)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %d
  br i1 %again, label %loop, label %exit
exit:
; CHECK: DIVERGENT: %as.index =
  %as.index = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %d, i32 %i)
; CHECK: {{^ }}%as.value =
  %as.value = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %i, i32 %u)
  ret void
}
