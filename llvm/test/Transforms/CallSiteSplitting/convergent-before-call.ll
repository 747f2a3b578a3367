; REQUIRES: amdgpu-registered-target
; RUN: opt -mtriple=amdgcn-- -passes=callsite-splitting -callsite-splitting-duplication-threshold=100 -S %s | FileCheck --check-prefixes=CHECK,GPU %s
; RUN: opt -passes=callsite-splitting -callsite-splitting-duplication-threshold=100 -S %s | FileCheck --check-prefixes=CHECK,CPU %s

declare void @convergent.op() convergent
declare void @plain.op()

define void @callee(ptr %p) {
  ret void
}

; What stands before the call site is copied into both predecessors.
; CHECK-LABEL: @convergent(
; CHECK: call void @convergent.op()
; GPU-NOT: call void @convergent.op()
; CPU: call void @convergent.op()
define void @convergent(ptr %p) {
entry:
  %null = icmp eq ptr %p, null
  br i1 %null, label %join, label %other
other:
  br label %join
join:
  call void @convergent.op()
  call void @callee(ptr %p)
  ret void
}

; CHECK-LABEL: @plain(
; CHECK-COUNT-2: call void @plain.op()
define void @plain(ptr %p) {
entry:
  %null = icmp eq ptr %p, null
  br i1 %null, label %join, label %other
other:
  br label %join
join:
  call void @plain.op()
  call void @callee(ptr %p)
  ret void
}
