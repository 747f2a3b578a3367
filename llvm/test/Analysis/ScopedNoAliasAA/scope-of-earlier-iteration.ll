; RUN: opt -passes='early-cse<memssa>' -verify-memoryssa -S %s | FileCheck %s --check-prefixes=LOAD,CALL
; RUN: opt -passes=gvn -S %s | FileCheck %s --check-prefixes=LOAD,CALL,GVN
; RUN: opt -passes=dse -S %s | FileCheck %s --check-prefix=STORE
; RUN: opt -passes=licm -verify-memoryssa -S %s | FileCheck %s --check-prefix=HOIST

; A scope that is declared in a loop holds for one iteration. In these
; functions %p and %q may be equal, if no iteration uses both.

declare i1 @next() nounwind memory(inaccessiblemem: readwrite)
declare i1 @test(i32) nounwind memory(inaccessiblemem: readwrite)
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
  %c = call i1 @test(i32 %x)
  br i1 %c, label %write, label %exit
write:
  store i32 2, ptr %q, !noalias !0
  br label %loop
exit:
  ret i32 %x
}

; This load keeps nothing away, as it may have been speculated.
; LOAD-LABEL: @speculated(
; LOAD: {{^}}loop:
; LOAD: %x = load i32, ptr %p
define i32 @speculated(ptr %p, ptr %q) {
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

; Nor can it hand its value to the next iteration, if it comes after the store.
; LOAD-LABEL: @speculated_after_store(
; LOAD: store i32 2, ptr %q
; LOAD: %x = load i32, ptr %p
define i32 @speculated_after_store(ptr %p, ptr %q) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %last = phi i32 [ 0, %entry ], [ %chosen, %latch ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %c = call i1 @next()
  br i1 %c, label %write, label %latch
write:
  store i32 2, ptr %q, !noalias !0
  br label %latch
latch:
  %x = load i32, ptr %p, !alias.scope !0
  %chosen = select i1 %c, i32 %last, i32 %x
  %again = call i1 @next()
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %chosen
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

; No scope is needed to keep the store away from %p.
; LOAD-LABEL: @other_object(
; LOAD: ret i32 1
define i32 @other_object(ptr noalias %p, ptr %q) {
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

; The store may change the element that is chosen for the next iteration.
; GVN-LABEL: @chosen_element(
; GVN: {{^}}loop:
; GVN: %x = load i32, ptr %at
define i32 @chosen_element(ptr %p, i64 %a, i64 %b, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %chosen, %latch ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %at = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at, !alias.scope !0
  %c = call i1 @next()
  br i1 %c, label %latch, label %exit
latch:
  %at.a = getelementptr i32, ptr %p, i64 %a
  %at.b = getelementptr i32, ptr %p, i64 %b
  %val.a = load i32, ptr %at.a
  %val.b = load i32, ptr %at.b
  %less = icmp slt i32 %val.a, %val.b
  store i32 2, ptr %q, !noalias !0
  %chosen = select i1 %less, i64 %a, i64 %b
  br label %loop
exit:
  ret i32 %x
}

; A load that moves to the iteration before is not part of that one's scope.
; GVN-LABEL: @moved_to_latch(
; GVN: %x.pre = load i32, ptr %after, align 4{{$}}
define i32 @moved_to_latch(ptr %p, ptr %q) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %after, %latch ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %x = load i32, ptr %at, !alias.scope !0
  %c = call i1 @next()
  br i1 %c, label %latch, label %exit
latch:
  store i32 2, ptr %q, !noalias !0
  %after = getelementptr i32, ptr %at, i64 1
  store i8 0, ptr %after, !alias.scope !0
  br label %loop
exit:
  ret i32 %x
}

; GVN-LABEL: @moved_within_iteration(
; GVN: %x.pre = load i32, ptr %p, align 4, !alias.scope
define i32 @moved_within_iteration(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %c = call i1 @next()
  br i1 %c, label %known, label %unknown
known:
  store i32 1, ptr %p, !alias.scope !0
  br label %latch
unknown:
  store i32 2, ptr %q
  br label %latch
latch:
  %x = load i32, ptr %p, !alias.scope !0
  %again = call i1 @next()
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %x
}

; HOIST-LABEL: @field_in_every_iteration(
; HOIST: %x = load
; HOIST: {{^}}loop:
define i32 @field_in_every_iteration(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %q, %entry ], [ %after, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %field = getelementptr i8, ptr %p, i64 4
  %x = load i32, ptr %field, !alias.scope !0
  store i32 %x, ptr %at, !noalias !0
  %after = getelementptr i32, ptr %at, i64 1
  %c = call i1 @next()
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %x
}

; HOIST-LABEL: @call_in_every_iteration(
; HOIST: %x = call
; HOIST: {{^}}loop:
define i32 @call_in_every_iteration(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %q, %entry ], [ %after, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %x = call i32 @read(ptr %p), !alias.scope !0
  store i32 %x, ptr %at, !noalias !0
  %after = getelementptr i32, ptr %at, i64 1
  %c = call i1 @next()
  br i1 %c, label %loop, label %exit
exit:
  ret i32 %x
}

; CALL-LABEL: @calls_in_one_iteration(
; CALL: ret i32 0
define i32 @calls_in_one_iteration(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %before = call i32 @read(ptr %p), !alias.scope !0
  %c = call i1 @next()
  br i1 %c, label %write, label %latch
write:
  store i32 2, ptr %q, !noalias !0
  br label %latch
latch:
  %x = call i32 @read(ptr %p), !alias.scope !0
  %difference = sub i32 %x, %before
  %again = call i1 @next()
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %difference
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

; STORE-LABEL: @overwritten_in_later_block(
; STORE-NOT: store i32 2
; STORE: store i32 3, ptr %q
define i32 @overwritten_in_later_block(ptr %p, ptr %q, ptr %r, i1 %c) {
entry:
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  store i32 2, ptr %q, !noalias !0
  br i1 %c, label %read, label %latch
read:
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %r, i64 4, i1 false), !alias.scope !0
  br label %latch
latch:
  store i32 3, ptr %q, !noalias !0
  %again = call i1 @next()
  br i1 %again, label %loop, label %exit
exit:
  ret i32 0
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
