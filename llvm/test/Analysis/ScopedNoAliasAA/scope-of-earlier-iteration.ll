; RUN: opt -passes='early-cse<memssa>' -verify-memoryssa -S %s | FileCheck %s --check-prefixes=LOAD,CALL
; RUN: opt -passes=gvn -S %s | FileCheck %s --check-prefixes=LOAD,GVN
; RUN: opt -passes=dse -S %s | FileCheck %s --check-prefix=STORE

; A scope that is declared in a loop holds for one iteration. In these
; functions %p and %q may be equal, if no iteration uses both.

declare i1 @next() nounwind memory(inaccessiblemem: readwrite)
declare i32 @read(ptr) nounwind willreturn memory(argmem: read)

; LOAD-LABEL: @either(
; LOAD: %x = load i32, ptr %p
; LOAD: ret i32 %x
define i32 @either(ptr %p, ptr %q) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %c = call i1 @next()
  br i1 %c, label %write, label %read
write:
  store i32 2, ptr %q, !noalias !0
  br label %loop
read:
  %x = load i32, ptr %p, !alias.scope !0
  ret i32 %x
}

; LOAD-LABEL: @irreducible(
; LOAD: %x = load i32, ptr %p
; LOAD: ret i32 %x
define i32 @irreducible(ptr %p, ptr %q, i1 %skip) {
entry:
  store i32 1, ptr %p
  br i1 %skip, label %other, label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %c = call i1 @next()
  br i1 %c, label %write, label %read
write:
  store i32 2, ptr %q, !noalias !0
  br label %other
other:
  br label %loop
read:
  %x = load i32, ptr %p, !alias.scope !0
  ret i32 %x
}

; LOAD-LABEL: @declared_before(
; LOAD: ret i32 1
define i32 @declared_before(ptr %p, ptr %q) {
entry:
  store i32 1, ptr %p
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  br label %loop
loop:
  %c = call i1 @next()
  br i1 %c, label %write, label %read
write:
  store i32 2, ptr %q, !noalias !0
  br label %loop
read:
  %x = load i32, ptr %p, !alias.scope !0
  ret i32 %x
}

; The load keeps the store of each iteration away from %p.
; LOAD-LABEL: @in_every_iteration(
; LOAD: ret i32 1
define i32 @in_every_iteration(ptr %p, ptr %q) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %x = load i32, ptr %p, !alias.scope !0
  %c = call i1 @next()
  br i1 %c, label %write, label %exit
write:
  store i32 2, ptr %q, !noalias !0
  br label %loop
exit:
  ret i32 %x
}

; The element that an iteration loads in its scope was loaded by the one before,
; but outside that one's scope.
; GVN-LABEL: @next_element(
; GVN: %x = load i32, ptr %at
define i32 @next_element(ptr %p, ptr %q) {
entry:
  %first = load i32, ptr %p
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %after, %loop ]
  %after = getelementptr i32, ptr %at, i64 1
  %ahead = load i32, ptr %after
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %x = load i32, ptr %at, !alias.scope !0
  store i32 %ahead, ptr %q, !noalias !0
  %c = call i1 @next()
  br i1 %c, label %loop, label %exit
exit:
  %sum = add i32 %x, %first
  ret i32 %sum
}

; CALL-LABEL: @call(
; CALL: %difference = sub i32 %x, %before
define i32 @call(ptr %p, ptr %q) {
entry:
  %before = call i32 @read(ptr %p)
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %c = call i1 @next()
  br i1 %c, label %write, label %read
write:
  store i32 2, ptr %q, !noalias !0
  br label %loop
read:
  %x = call i32 @read(ptr %p), !alias.scope !0
  %difference = sub i32 %x, %before
  ret i32 %difference
}

; STORE-LABEL: @read_by_next_iteration(
; STORE: store i32 2, ptr %q
define i32 @read_by_next_iteration(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %c = call i1 @next()
  br i1 %c, label %write, label %read
write:
  store i32 2, ptr %q, !noalias !0
  br label %latch
read:
  %x = load i32, ptr %p, !alias.scope !0
  br label %latch
latch:
  %last = phi i32 [ 0, %write ], [ %x, %read ]
  %again = call i1 @next()
  br i1 %again, label %loop, label %exit
exit:
  store i32 3, ptr %q
  ret i32 %last
}

; STORE-LABEL: @local_read_by_next_iteration(
; STORE: store i32 2, ptr %slot
define i32 @local_read_by_next_iteration() {
entry:
  %slot = alloca i32
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %c = call i1 @next()
  br i1 %c, label %write, label %read
write:
  store i32 2, ptr %slot, !noalias !0
  br label %loop
read:
  %x = call i32 @read(ptr %slot), !alias.scope !0
  ret i32 %x
}

; STORE-LABEL: @overwritten_in_one_iteration(
; STORE-NOT: store i32 2
; STORE: store i32 3, ptr %q
define i32 @overwritten_in_one_iteration(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 2, ptr %q, !noalias !0
  %x = load i32, ptr %p, !alias.scope !0
  store i32 3, ptr %q, !noalias !0
  %c = call i1 @next()
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %x
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
