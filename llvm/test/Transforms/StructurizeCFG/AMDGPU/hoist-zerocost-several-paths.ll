; RUN: opt -mtriple=amdgcn-- -passes=structurizecfg -S < %s | FileCheck %s

; %e is reached from %a and from %b. Its element is hoisted, and must be
; returned on both paths, though the phis of the Flow blocks lack it after %b.
; CHECK-LABEL: entry:
; CHECK: %first = extractelement <2 x i32> %v, i32 0
; CHECK: {{^}}exit:
; CHECK-NEXT: %r = phi i32 [ %{{.*}}, %Flow{{.*}} ], [ %first, %e ]
; CHECK-NEXT: ret i32 %r
define i32 @else_with_two_predecessors(<2 x i32> %v, i1 %c0, i1 %c1) {
entry:
  br i1 %c0, label %a, label %b
b:
  br i1 %c1, label %c, label %e
a:
  br label %e
c:
  %second = extractelement <2 x i32> %v, i32 1
  br label %exit
e:
  %first = extractelement <2 x i32> %v, i32 0
  br label %exit
exit:
  %r = phi i32 [ %second, %c ], [ %first, %e ]
  ret i32 %r
}
