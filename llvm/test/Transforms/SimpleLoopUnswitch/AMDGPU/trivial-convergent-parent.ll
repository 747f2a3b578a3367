; RUN: opt -mtriple=amdgcn-- -passes='loop(simple-loop-unswitch)' -S %s | FileCheck --check-prefixes=CHECK,GPU %s
; RUN: opt -passes='loop(simple-loop-unswitch)' -S %s | FileCheck --check-prefixes=CHECK,CPU %s

declare i1 @convergent.op() convergent
declare i1 @plain.op()

; Without its exit to %latch, the inner loop would not be in the outer one, and
; threads from all outer iterations would meet in it.
; CHECK-LABEL: @only_exit_to_parent(
; GPU:      {{^}}inner:
; GPU-NEXT:   br i1 %skip
; CPU:      {{^}}inner:
; CPU-NEXT:   br label %body
define void @only_exit_to_parent() {
entry:
  br label %outer
outer:
  %skip = call i1 @plain.op()
  br label %inner
inner:
  br i1 %skip, label %latch, label %body
body:
  %done = call i1 @convergent.op()
  br i1 %done, label %exit, label %inner
latch:
  %stop = call i1 @plain.op()
  br i1 %stop, label %exit, label %outer
exit:
  ret void
}

; CHECK-LABEL: @switch_exit_to_parent(
; GPU:      {{^}}inner:
; GPU-NEXT:   switch i1 %skip
; CPU:      {{^}}inner:
; CPU-NEXT:   br label %body
define void @switch_exit_to_parent() {
entry:
  br label %outer
outer:
  %skip = call i1 @plain.op()
  br label %inner
inner:
  switch i1 %skip, label %body [ i1 true, label %latch ]
body:
  %done = call i1 @convergent.op()
  br i1 %done, label %exit, label %inner
latch:
  %stop = call i1 @plain.op()
  br i1 %stop, label %exit, label %outer
exit:
  ret void
}

; CHECK-LABEL: @second_exit_to_parent(
; CHECK:      {{^}}inner:
; CHECK-NEXT:   br label %body
define void @second_exit_to_parent() {
entry:
  br label %outer
outer:
  %skip = call i1 @plain.op()
  br label %inner
inner:
  br i1 %skip, label %latch, label %body
body:
  %done = call i1 @convergent.op()
  br i1 %done, label %latch, label %inner
latch:
  %stop = call i1 @plain.op()
  br i1 %stop, label %exit, label %outer
exit:
  ret void
}

; CHECK-LABEL: @not_convergent(
; CHECK:      {{^}}inner:
; CHECK-NEXT:   br label %body
define void @not_convergent() {
entry:
  br label %outer
outer:
  %skip = call i1 @plain.op()
  br label %inner
inner:
  br i1 %skip, label %latch, label %body
body:
  %done = call i1 @plain.op()
  br i1 %done, label %exit, label %inner
latch:
  %stop = call i1 @plain.op()
  br i1 %stop, label %exit, label %outer
exit:
  ret void
}
