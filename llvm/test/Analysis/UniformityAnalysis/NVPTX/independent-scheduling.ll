; RUN: opt -mtriple=nvptx64-nvidia-cuda -mcpu=sm_70 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; Thread 0's %extra meets the others' %late. They exit, and thread 0 then runs
; %late alone.
; CHECK-LABEL: for function 'a_round_ahead'
define ptx_kernel void @a_round_ahead() {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %c = icmp eq i32 %tid, 0
; CHECK: {{^ }}%first =
  %first = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %c)
; CHECK: {{^ }}%second =
  %second = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 true)
  br i1 %c, label %then, label %join
then:
  %extra = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 false)
  br label %join
join:
; CHECK: DIVERGENT: %late =
  %late = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 true)
  ret void
}

; CHECK-LABEL: for function 'after_other_mask'
define ptx_kernel void @after_other_mask() {
  %mask = call i32 @llvm.nvvm.read.ptx.sreg.lanemask.le()
  %first = call i32 @llvm.nvvm.vote.ballot.sync(i32 %mask, i1 true)
; CHECK: DIVERGENT: %second =
  %second = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 true)
  ret void
}

; CHECK-LABEL: for function 'after_call'
define ptx_kernel void @after_call() {
  call void @callee()
; CHECK: DIVERGENT: %vote =
  %vote = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 true)
  ret void
}

; CHECK-LABEL: for function 'callee'
define void @callee() convergent {
; CHECK: DIVERGENT: %vote =
  %vote = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 true)
  ret void
}
