; RUN: opt -passes=gvn-sink -S %s | FileCheck --implicit-check-not=call %s

declare void @convergent.op() convergent
declare void @plain.op()

; CHECK-LABEL: @convergent(
; CHECK:      then:
; CHECK-NEXT:   call void @convergent.op()
; CHECK:      else:
; CHECK-NEXT:   call void @convergent.op()
define void @convergent(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @convergent.op()
  br label %join
else:
  call void @convergent.op()
  br label %join
join:
  ret void
}

; CHECK-LABEL: @plain(
; CHECK:      {{^}}join:
; CHECK-NEXT:   call void @plain.op()
define void @plain(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  call void @plain.op()
  br label %join
else:
  call void @plain.op()
  br label %join
join:
  ret void
}
