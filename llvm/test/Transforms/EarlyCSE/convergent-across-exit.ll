; RUN: opt -passes='early-cse<memssa>' -S < %s | FileCheck %s

declare i32 @vote() convergent nounwind willreturn memory(none)
declare i32 @read_together(ptr) convergent nounwind willreturn memory(argmem: read)
declare i32 @read_alone(ptr) nounwind willreturn memory(argmem: read)
declare void @may_exit() nounwind memory(inaccessiblemem: write)

; The memory is unchanged, but the threads that read it are not.
; CHECK-LABEL: @reads_memory(
; CHECK: %sum = add i32 %a, %b
; CHECK: %r = mul i32 %sum, %b{{$}}
define i32 @reads_memory(ptr %p) convergent {
  %a = call i32 @read_together(ptr %p)
  call void @may_exit()
  %b = call i32 @read_together(ptr %p)
  %b.again = call i32 @read_together(ptr %p)
  %sum = add i32 %a, %b
  %r = mul i32 %sum, %b.again
  ret i32 %r
}

; CHECK-LABEL: @not_convergent(
; CHECK: %sum = add i32 %a, %a
define i32 @not_convergent(ptr %p) {
  %a = call i32 @read_alone(ptr %p)
  call void @may_exit()
  %b = call i32 @read_alone(ptr %p)
  %sum = add i32 %a, %b
  ret i32 %sum
}

; The call that ends the first run of threads is itself removed.
; CHECK-LABEL: @exit_is_redundant(
; CHECK: call void @may_exit()
; CHECK-NOT: call void @may_exit()
; CHECK: %sum = add i32 %a, %b
define i32 @exit_is_redundant() convergent {
  %a = call i32 @vote()
  call void @may_exit()
  call void @may_exit()
  %b = call i32 @vote()
  %sum = add i32 %a, %b
  ret i32 %sum
}
