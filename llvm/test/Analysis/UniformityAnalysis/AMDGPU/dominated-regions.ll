; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; The label of %rest steps over a uniform diamond and a loop to reach %exit.
; CHECK-LABEL: for function 'early_return'
define void @early_return(i1 %d, i1 inreg %u) {
entry:
  br i1 %d, label %exit, label %rest
rest:
  br i1 %u, label %then, label %loop
then:
  br label %loop
loop:
; CHECK: {{^ }}%inner =
  %inner = phi i32 [ 1, %rest ], [ 2, %then ], [ 3, %loop ]
  br i1 %u, label %loop, label %after
after:
  br label %exit
exit:
; CHECK: DIVERGENT: %outer =
  %outer = phi i32 [ 1, %entry ], [ 2, %after ]
  ret void
}

; %break is dominated by %left but outside the loop, so it is not stepped over.
; CHECK-LABEL: for function 'exit_inside_region'
define void @exit_inside_region(i1 %d, i1 inreg %u) {
entry:
  br label %head
head:
; CHECK: {{^ }}%i =
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  br i1 %d, label %left, label %latch
left:
  br i1 %u, label %break, label %latch
latch:
  br label %head
break:
; CHECK: DIVERGENT: %use =
  %use = add i32 %i, 1
  ret void
}

; The frontier of %switch is too large to be kept.
; CHECK-LABEL: for function 'large_frontier'
define void @large_frontier(i1 %d, i32 inreg %u) {
entry:
  br i1 %d, label %above, label %case0
above:
  br label %switch
switch:
  switch i32 %u, label %exit [
    i32 0, label %case0
    i32 1, label %case1
    i32 2, label %case2
    i32 3, label %case3
    i32 4, label %case4
    i32 5, label %case5
    i32 6, label %case6
    i32 7, label %case7
    i32 8, label %case8
    i32 9, label %case9
    i32 10, label %case10
    i32 11, label %case11
    i32 12, label %case12
    i32 13, label %case13
    i32 14, label %case14
    i32 15, label %case15
    i32 16, label %case16
    i32 17, label %case17
  ]
case0:
  br label %case1
case1:
  br label %case2
case2:
  br label %case3
case3:
  br label %case4
case4:
  br label %case5
case5:
  br label %case6
case6:
  br label %case7
case7:
  br label %case8
case8:
  br label %case9
case9:
  br label %case10
case10:
  br label %case11
case11:
  br label %case12
case12:
  br label %case13
case13:
  br label %case14
case14:
  br label %case15
case15:
  br label %case16
case16:
  br label %case17
case17:
; CHECK: DIVERGENT: %last =
  %last = phi i32 [ 1, %switch ], [ 2, %case16 ]
  br label %exit
exit:
  ret void
}
