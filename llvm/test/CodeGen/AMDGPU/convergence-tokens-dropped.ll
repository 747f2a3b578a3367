; RUN: opt -mtriple=amdgpu11.00-amd-amdpal -passes=amdgpu-lower-intrinsics -S < %s | FileCheck --implicit-check-not=convergencectrl --implicit-check-not="call token" %s
; RUN: llc -global-isel=0 -mtriple=amdgpu11.00-amd-amdpal -verify-machineinstrs < %s | FileCheck --check-prefix=GCN %s
; RUN: llc -global-isel=1 -mtriple=amdgpu11.00-amd-amdpal -verify-machineinstrs < %s | FileCheck --check-prefix=GCN %s
; RUN: llc -O0 -global-isel=0 -mtriple=amdgpu11.00-amd-amdpal -verify-machineinstrs -filetype=null < %s
; RUN: llc -O0 -global-isel=1 -mtriple=amdgpu11.00-amd-amdpal -verify-machineinstrs -filetype=null < %s

; A function with convergence control tokens compiles to valid machine code.

; CHECK-LABEL: @shuffle_uniform_index(
; CHECK: %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %v, i32 %lane){{$}}
; GCN-LABEL: {{^}}shuffle_uniform_index:
; GCN: {{v_readlane_b32|ds_bpermute_b32}}
define amdgpu_gfx i32 @shuffle_uniform_index(i32 %v, i32 inreg %lane) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %r = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %v, i32 %lane) [ "convergencectrl"(token %token) ]
  ret i32 %r
}

; The expansions of the shuffle and the ballot have no token, and the
; readfirstlane would keep its own.
; CHECK-LABEL: @expanded_operations(
; CHECK: %first = call noundef i32 @llvm.amdgcn.readfirstlane.i32(i32 %s), !annotation
; GCN-LABEL: {{^}}expanded_operations:
; GCN: ds_bpermute_b32
; GCN-DAG: v_readfirstlane_b32
; GCN-DAG: v_cmp_
define amdgpu_gfx i32 @expanded_operations(i32 %v, i32 %lane) convergent {
  %token = call token @llvm.experimental.convergence.anchor()
  %s = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %v, i32 %lane) [ "convergencectrl"(token %token) ]
  %first = call noundef i32 @llvm.amdgcn.readfirstlane.i32(i32 %s) [ "convergencectrl"(token %token) ], !annotation !0
  %same = icmp eq i32 %s, %first
  %r = call i32 @llvm.amdgcn.ballot.i32(i1 %same) [ "convergencectrl"(token %token) ]
  ret i32 %r
}

; CHECK-LABEL: @nested_loops(
; CHECK: %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %j){{$}}
; CHECK: call amdgpu_gfx void @callee(i32 %first){{$}}
; GCN-LABEL: {{^}}nested_loops:
; GCN: v_readfirstlane_b32
; GCN: s_swappc_b64
define amdgpu_gfx void @nested_loops(i32 %start, i32 %n) convergent {
entry:
  %token = call token @llvm.experimental.convergence.entry()
  br label %outer

outer:
  %i = phi i32 [ %start, %entry ], [ %i.next, %latch ]
  %outer.token = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %token) ]
  br label %inner

inner:
  %j = phi i32 [ %i, %outer ], [ %j.next, %inner ]
  %inner.token = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer.token) ]
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %j) [ "convergencectrl"(token %inner.token) ]
  %j.next = add i32 %j, %first
  %inner.more = icmp ult i32 %j.next, %n
  br i1 %inner.more, label %inner, label %latch

latch:
  call amdgpu_gfx void @callee(i32 %first) [ "convergencectrl"(token %outer.token) ]
  %i.next = add i32 %i, 1
  %outer.more = icmp ult i32 %i.next, %n
  br i1 %outer.more, label %outer, label %exit

exit:
  ret void
}

; The atomic optimizer would add a ballot that has no token.
; CHECK-LABEL: @uniform_atomic(
; GCN-LABEL: {{^}}uniform_atomic:
; GCN-NOT: s_bcnt1_i32_b32
; GCN: global_atomic_add_u32
define amdgpu_cs i32 @uniform_atomic(ptr addrspace(1) inreg %p, i32 %v) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("agent") monotonic
  %r = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %v) [ "convergencectrl"(token %token) ]
  ret i32 %r
}

declare hidden amdgpu_gfx void @callee(i32) convergent

!0 = !{!"kept"}
