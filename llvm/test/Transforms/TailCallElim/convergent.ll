; REQUIRES: amdgpu-registered-target
; RUN: opt -mtriple=amdgcn-- -passes=tailcallelim -S %s | FileCheck --check-prefixes=CHECK,GPU %s
; RUN: opt -passes=tailcallelim -S %s | FileCheck --check-prefixes=CHECK,CPU %s

declare void @convergent.op() convergent
declare void @plain.op()

; Threads that reach %base at different depths do not meet there.
; CHECK-LABEL: define void @convergent(
; GPU: tail call void @convergent(i32 %m)
; CPU: tailrecurse:
define void @convergent(i32 %n) convergent {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %recurse
base:
  call void @convergent.op()
  ret void
recurse:
  %m = sub i32 %n, 1
  call void @convergent(i32 %m)
  ret void
}

; The recursive call alone does not observe which threads execute it.
; CHECK-LABEL: define void @plain(
; CHECK: tailrecurse:
define void @plain(i32 %n) convergent {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %recurse
base:
  call void @plain.op()
  ret void
recurse:
  %m = sub i32 %n, 1
  call void @plain(i32 %m)
  ret void
}
