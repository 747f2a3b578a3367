; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; Some lanes leave from the latch, and the rest later from the header.
; CHECK-LABEL: for function 'divergent_latch'
define void @divergent_latch(i32 %d, i32 inreg %u) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i32 %i, %u
  br i1 %first, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %second = icmp eq i32 %next, %d
  br i1 %second, label %exit, label %head
exit:
; CHECK: DIVERGENT: %why =
  %why = phi i32 [ 10, %head ], [ 20, %latch ]
; CHECK: {{^ }}%same =
  %same = phi i32 [ %u, %head ], [ %u, %latch ]
  ret void
}

; The other way round.
; CHECK-LABEL: for function 'divergent_header'
define void @divergent_header(i32 %d, i32 inreg %u) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i32 %i, %d
  br i1 %first, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %second = icmp eq i32 %next, %u
  br i1 %second, label %exit, label %head
exit:
; CHECK: DIVERGENT: %why =
  %why = phi i32 [ 10, %head ], [ 20, %latch ]
; CHECK: {{^ }}%same =
  %same = phi i32 [ %u, %head ], [ %u, %latch ]
  ret void
}

; All lanes leave together.
; CHECK-LABEL: for function 'uniform_exits'
define void @uniform_exits(i32 %d, i32 inreg %u) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %first = icmp eq i32 %i, %u
  br i1 %first, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %second = icmp eq i32 %next, 7
  br i1 %second, label %exit, label %head
exit:
; CHECK: {{^ }}%why =
  %why = phi i32 [ 10, %head ], [ 20, %latch ]
; CHECK: {{^ }}%same =
  %same = phi i32 [ %u, %head ], [ %u, %latch ]
  ret void
}

; Either all lanes come from the guard or all come from the loop.
; CHECK-LABEL: for function 'guard'
define void @guard(i32 %d, i1 inreg %skip) {
entry:
  br i1 %skip, label %exit, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %leave = icmp eq i32 %i, %d
  br i1 %leave, label %exit, label %loop
exit:
; CHECK: {{^ }}%ran =
  %ran = phi i32 [ 0, %entry ], [ 1, %loop ]
  ret void
}

; The second edge is in the outer loop, before the inner one.
; CHECK-LABEL: for function 'nested'
define void @nested(i32 %d, i32 inreg %u, i1 inreg %c) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %done = icmp eq i32 %i, %u
  br i1 %done, label %exit, label %inner
inner:
  %leave = icmp eq i32 %i, %d
  br i1 %leave, label %exit, label %inner.latch
inner.latch:
  br i1 %c, label %inner, label %latch
latch:
  %next = add i32 %i, 1
  br label %outer
exit:
; CHECK: DIVERGENT: %why =
  %why = phi i32 [ 10, %outer ], [ 20, %inner ]
  ret void
}
