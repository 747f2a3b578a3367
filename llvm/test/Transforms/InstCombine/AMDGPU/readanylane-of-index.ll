; RUN: opt -mtriple=amdgcn-amd-amdhsa -passes=instcombine -S < %s | FileCheck %s

define ptr addrspace(1) @index(ptr addrspace(1) inreg %base, i32 %i) {
  %wide = sext i32 %i to i64
  %p = getelementptr inbounds float, ptr addrspace(1) %base, i64 %wide
  %r = call noundef ptr addrspace(1) @llvm.amdgcn.readanylane.p1(ptr addrspace(1) %p)
  ret ptr addrspace(1) %r
}

define i64 @may_be_poison(i32 %i) {
  %wide = zext i32 %i to i64
  %r = call i64 @llvm.amdgcn.readanylane.i64(i64 %wide)
  ret i64 %r
}

define i64 @keeps_token(i32 %i) convergent {
  %t = call token @llvm.experimental.convergence.entry()
  %wide = zext i32 %i to i64
  %r = call i64 @llvm.amdgcn.readanylane.i64(i64 %wide) [ "convergencectrl"(token %t) ]
  ret i64 %r
}

; Indices that differ by 2^62 give the same address.
define ptr addrspace(1) @may_wrap(ptr addrspace(1) inreg %base, i64 %i) {
  %p = getelementptr float, ptr addrspace(1) %base, i64 %i
  %r = call noundef ptr addrspace(1) @llvm.amdgcn.readanylane.p1(ptr addrspace(1) %p)
  ret ptr addrspace(1) %r
}

; The index may make up for a base that differs.
define ptr addrspace(1) @divergent_base(ptr addrspace(1) %base, i64 %i) {
  %p = getelementptr inbounds float, ptr addrspace(1) %base, i64 %i
  %r = call noundef ptr addrspace(1) @llvm.amdgcn.readanylane.p1(ptr addrspace(1) %p)
  ret ptr addrspace(1) %r
}

; The extension would be computed twice.
define i64 @other_use(i32 %i, ptr %out) {
  %wide = zext i32 %i to i64
  store i64 %wide, ptr %out
  %r = call i64 @llvm.amdgcn.readanylane.i64(i64 %wide)
  ret i64 %r
}
