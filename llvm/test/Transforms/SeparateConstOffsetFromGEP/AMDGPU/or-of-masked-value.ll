; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=separate-const-offset-from-gep -S < %s | FileCheck %s

; CHECK-LABEL: @same_bits(
; CHECK: [[INDEX:%.*]] = zext {{.*}}i32 %column to i64
; CHECK: [[FIRST:%.*]] = getelementptr {{.*}}float, ptr addrspace(1) %base, i64 [[INDEX]]
; CHECK: getelementptr {{.*}}i8, ptr addrspace(1) [[FIRST]], i64 480
define ptr addrspace(1) @same_bits(ptr addrspace(1) %base, ptr %out) {
  %id = call range(i32 0, 128) i32 @llvm.amdgcn.workitem.id.x()
  %column = and i32 %id, 7
  store i32 %column, ptr %out
  %last = or i32 %id, 120
  %index = zext nneg i32 %last to i64
  %p = getelementptr inbounds float, ptr addrspace(1) %base, i64 %index
  ret ptr addrspace(1) %p
}

; Bit 7 may be set.
; CHECK-LABEL: @higher_bit(
; CHECK: %last = or i32 %id, 120
define ptr addrspace(1) @higher_bit(ptr addrspace(1) %base, ptr %out) {
  %id = call range(i32 0, 256) i32 @llvm.amdgcn.workitem.id.x()
  %column = and i32 %id, 7
  store i32 %column, ptr %out
  %last = or i32 %id, 120
  %index = zext nneg i32 %last to i64
  %p = getelementptr inbounds float, ptr addrspace(1) %base, i64 %index
  ret ptr addrspace(1) %p
}

; CHECK-LABEL: @overlap(
; CHECK: %last = or i32 %id, 120
define ptr addrspace(1) @overlap(ptr addrspace(1) %base, ptr %out) {
  %id = call range(i32 0, 128) i32 @llvm.amdgcn.workitem.id.x()
  %column = and i32 %id, 15
  store i32 %column, ptr %out
  %last = or i32 %id, 120
  %index = zext nneg i32 %last to i64
  %p = getelementptr inbounds float, ptr addrspace(1) %base, i64 %index
  ret ptr addrspace(1) %p
}
