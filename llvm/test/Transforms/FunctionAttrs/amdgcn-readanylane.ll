; RUN: opt -passes=function-attrs -S < %s | FileCheck %s

; The promise is about the address, so a caller must not pass another pointer to
; the same bytes, as it may for captures(none).
; CHECK: define i32 @address(ptr nofree readonly captures(address) %p)
define i32 @address(ptr %p) convergent {
  %u = call noundef ptr @llvm.amdgcn.readanylane(ptr %p)
  %v = load i32, ptr %u
  ret i32 %v
}

; CHECK: define void @escapes(ptr %p,
define void @escapes(ptr %p, ptr %out) convergent {
  %u = call noundef ptr @llvm.amdgcn.readanylane(ptr %p)
  store ptr %u, ptr %out
  ret void
}
