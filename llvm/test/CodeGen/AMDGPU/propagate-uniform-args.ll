; RUN: opt -passes=amdgpu-propagate-uniform-args -S < %s | FileCheck --implicit-check-not='{{call.*readfirstlane}}' %s
; A second run adds nothing.
; RUN: opt -passes=amdgpu-propagate-uniform-args,amdgpu-propagate-uniform-args -S < %s | FileCheck --implicit-check-not='{{call.*readfirstlane}}' %s

target triple = "amdgcn-amd-amdhsa"

@address = global ptr @address_taken

; CHECK: ; Function Attrs: convergent{{$}}
; CHECK-NEXT: define {{.*}} @inner(
; CHECK-NEXT: [[P:%.*]] = call ptr addrspace(4) @llvm.amdgcn.readfirstlane.p4(ptr addrspace(4) %p)
; CHECK-NEXT: load i32, ptr addrspace(4) [[P]]
define internal i32 @inner(ptr addrspace(4) %p) speculatable {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

; Only %p is uniform in both calls.
; CHECK-LABEL: define {{.*}} @outer(
; CHECK-NEXT: [[P:%.*]] = call ptr addrspace(4) @llvm.amdgcn.readfirstlane.p4(ptr addrspace(4) %p)
; CHECK-NEXT: call i32 @inner(ptr addrspace(4) [[P]]) #[[CONVERGENT:[0-9]+]]
; CHECK-NEXT: load i32, ptr addrspace(4) %q
define internal i32 @outer(ptr addrspace(4) %p, ptr addrspace(4) %q) {
  %v = call i32 @inner(ptr addrspace(4) %p)
  %w = load i32, ptr addrspace(4) %q
  %sum = add i32 %v, %w
  ret i32 %sum
}

; CHECK-LABEL: define {{.*}} @kernel(
; CHECK-COUNT-2: call i32 @outer({{.*}}) #[[CONVERGENT]]
define amdgpu_kernel void @kernel(ptr addrspace(4) %a, ptr addrspace(4) %b) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(4) %a, i32 %id
  %odd = trunc i32 %id to i1
  br i1 %odd, label %then, label %else
then:
  call i32 @outer(ptr addrspace(4) %a, ptr addrspace(4) %b)
  ret void
else:
  call i32 @outer(ptr addrspace(4) %b, ptr addrspace(4) %own)
  ret void
}

; The data that is stored needs no scalar registers.
; CHECK-LABEL: define {{.*}} @descriptors(
; CHECK-NEXT: [[IMAGE:%.*]] = call <8 x i32> @llvm.amdgcn.readfirstlane.v8i32(<8 x i32> %image)
; CHECK-NEXT: [[SAMPLER:%.*]] = call <4 x i32> @llvm.amdgcn.readfirstlane.v4i32(<4 x i32> %sampler)
; CHECK-NEXT: [[BUFFER:%.*]] = call <4 x i32> @llvm.amdgcn.readfirstlane.v4i32(<4 x i32> %buffer)
; CHECK-NEXT: image.sample{{.*}}, <8 x i32> [[IMAGE]], <4 x i32> [[SAMPLER]],
; CHECK-NEXT: buffer.store{{.*}}(<4 x i32> %data, <4 x i32> [[BUFFER]],
define internal float @descriptors(<8 x i32> %image, <4 x i32> %sampler, <4 x i32> %buffer, <4 x i32> %data) {
  %v = call float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32 1, float 0.0, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> %data, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret float %v
}

; CHECK-LABEL: define {{.*}} @forwards_descriptors(
; CHECK-NEXT: call <8 x i32> @llvm.amdgcn.readfirstlane.v8i32(<8 x i32> %image)
; CHECK-NEXT: call <4 x i32> @llvm.amdgcn.readfirstlane.v4i32(<4 x i32> %words)
define internal void @forwards_descriptors(<8 x i32> %image, <4 x i32> %words, <4 x i32> %data) {
  call float @descriptors(<8 x i32> %image, <4 x i32> %words, <4 x i32> %words, <4 x i32> %data)
  ret void
}

define amdgpu_kernel void @passes_descriptors(<8 x i32> %image, <4 x i32> %words) {
  call float @descriptors(<8 x i32> %image, <4 x i32> %words, <4 x i32> %words, <4 x i32> %words)
  call void @forwards_descriptors(<8 x i32> %image, <4 x i32> %words, <4 x i32> %words)
  ret void
}

; Near misses from here on.

define i32 @visible(ptr addrspace(4) %p) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

define internal i32 @address_taken(ptr addrspace(4) %p) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

define internal i32 @after_divergent_loop(ptr addrspace(4) %p) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

define internal i32 @global_memory(ptr addrspace(1) %p) {
  %v = load i32, ptr addrspace(1) %p
  ret i32 %v
}

define internal i32 @has_token(ptr addrspace(4) %p) {
  %token = call token @llvm.experimental.convergence.anchor()
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

define amdgpu_kernel void @misses(ptr addrspace(4) %a, ptr addrspace(1) %g) {
entry:
  call i32 @visible(ptr addrspace(4) %a)
  call i32 @address_taken(ptr addrspace(4) %a)
  call i32 @global_memory(ptr addrspace(1) %g)
  call i32 @has_token(ptr addrspace(4) %a)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %p = phi ptr addrspace(4) [ %a, %entry ], [ %next, %loop ]
  %next = getelementptr i32, ptr addrspace(4) %p, i32 1
  %v = load i32, ptr addrspace(4) %p
  %again = icmp ult i32 %v, %id
  br i1 %again, label %loop, label %exit
exit:
  call i32 @after_divergent_loop(ptr addrspace(4) %p)
  ret void
}

; The first lane may be one that has no %p, and does not use it.
define internal i32 @in_some_lanes(ptr addrspace(4) %p, i1 %has) {
entry:
  br i1 %has, label %then, label %else
then:
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
else:
  ret i32 0
}

define amdgpu_kernel void @sets_some_lanes(ptr addrspace(4) %a) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %odd = trunc i32 %id to i1
  br i1 %odd, label %then, label %join
then:
  br label %join
join:
  %p = phi ptr addrspace(4) [ %a, %then ], [ poison, %entry ]
  call i32 @in_some_lanes(ptr addrspace(4) %p, i1 %odd)
  ret void
}

define internal i32 @from_pixel_shader(ptr addrspace(4) %p) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

define amdgpu_ps void @pixel_shader(ptr addrspace(4) inreg %a) {
  call i32 @from_pixel_shader(ptr addrspace(4) %a)
  ret void
}

define internal i32 @from_non_convergent(ptr addrspace(4) %p) {
  %v = load i32, ptr addrspace(4) %p
  ret i32 %v
}

define void @non_convergent(ptr addrspace(4) inreg %a) {
  call i32 @from_non_convergent(ptr addrspace(4) %a)
  ret void
}

; CHECK: attributes #[[CONVERGENT]] = { convergent }
