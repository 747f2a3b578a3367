; RUN: opt -mtriple=amdgcn-- -passes='require<profile-summary>,function(codegenprepare)' -S %s | FileCheck %s

declare i1 @convergent.op() convergent
declare i1 @plain.op()

; Threads that leave the inner loop wait for the others before they enter it
; again, so the two loops keep a header each.
; CHECK-LABEL: @convergent(
; CHECK: br i1 %again, label %inner, label %latch
; CHECK: br i1 %done, label %exit, label %outer
define void @convergent() {
entry:
  br label %outer
preheader:
  br label %inner
outer:
  br label %preheader
inner:
  %again = call i1 @convergent.op()
  br i1 %again, label %inner, label %latch
latch:
  %done = call i1 @plain.op()
  br i1 %done, label %exit, label %outer
exit:
  ret void
}

; CHECK-LABEL: @plain(
; CHECK: br i1 %again, label %inner, label %latch
; CHECK: br i1 %done, label %exit, label %inner
define void @plain() {
entry:
  br label %outer
preheader:
  br label %inner
outer:
  br label %preheader
inner:
  %again = call i1 @plain.op()
  br i1 %again, label %inner, label %latch
latch:
  %done = call i1 @plain.op()
  br i1 %done, label %exit, label %outer
exit:
  ret void
}
