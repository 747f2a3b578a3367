; REQUIRES: amdgpu-registered-target
; RUN: opt -mtriple=amdgcn-- -passes=dfa-jump-threading -S %s | FileCheck --check-prefixes=CHECK,GPU %s
; RUN: opt -passes=dfa-jump-threading -S %s | FileCheck --check-prefixes=CHECK,CPU %s

declare i1 @convergent.op() convergent
declare i1 @plain.op()

; %one is not cloned, but would get a loop of its own, in which the threads that
; stay in state 1 run ahead of the others.
; CHECK-LABEL: @convergent(
; GPU-NOT: .jt
; CPU: header.jt1:
define void @convergent(i32 %n) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %state = phi i32 [ 1, %entry ], [ %state.next, %latch ]
  switch i32 %state, label %latch [ i32 1, label %one
                                    i32 2, label %two ]
one:
  %c = call i1 @convergent.op()
  br i1 %c, label %stay, label %advance
stay:
  br label %latch
advance:
  br label %latch
two:
  br label %latch
latch:
  %state.next = phi i32 [ 1, %stay ], [ 2, %advance ], [ 1, %two ], [ 1, %header ]
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %header, label %exit
exit:
  ret void
}

; CHECK-LABEL: @plain(
; CHECK: header.jt1:
define void @plain(i32 %n) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %state = phi i32 [ 1, %entry ], [ %state.next, %latch ]
  switch i32 %state, label %latch [ i32 1, label %one
                                    i32 2, label %two ]
one:
  %c = call i1 @plain.op()
  br i1 %c, label %stay, label %advance
stay:
  br label %latch
advance:
  br label %latch
two:
  br label %latch
latch:
  %state.next = phi i32 [ 1, %stay ], [ 2, %advance ], [ 1, %two ], [ 1, %header ]
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %header, label %exit
exit:
  ret void
}
