; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; The exit leaves both loops, though it is at the depth of the outer one.
; CHECK-LABEL: for function 'exit_is_header'
define void @exit_is_header(i32 %n, i32 inreg %u, i1 inreg %c) {
entry:
  br label %outer
outer:
; CHECK: {{^ }}%i =
  %i = phi i32 [ 0, %entry ], [ %i.next, %outer.latch ]
  br label %inner
inner:
  %leave = icmp eq i32 %i, %n
  br i1 %leave, label %sibling, label %inner.latch
inner.latch:
  br i1 %c, label %inner, label %outer.latch
outer.latch:
  %i.next = add i32 %i, 1
  br label %outer
sibling:
; CHECK: {{^ }}%k =
  %k = phi i32 [ 0, %inner ], [ %k.next, %sibling ]
; CHECK: DIVERGENT: %use =
  %use = add i32 %i, %k
  %k.next = add i32 %k, 1
  br i1 %c, label %sibling, label %exit
exit:
  ret void
}

; A value that is uniform whatever its operands still changes with the iteration
; of a cycle that is assumed divergent.
; CHECK-LABEL: for function 'assumed_divergent'
define void @assumed_divergent(i32 %n, i1 %d) {
entry:
  br i1 %d, label %a, label %b
a:
  %i = phi i32 [ 0, %entry ], [ %j, %b ]
; CHECK: {{^ }}%first =
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %i)
  %next = add i32 %i, 1
  %leave = icmp eq i32 %i, %n
  br i1 %leave, label %exit, label %b
b:
  %j = phi i32 [ 0, %entry ], [ %next, %a ]
  br label %a
exit:
; CHECK: DIVERGENT: %use =
  %use = add i32 %first, 1
  ret void
}
