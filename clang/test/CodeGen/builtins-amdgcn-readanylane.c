// REQUIRES: amdgpu-registered-target
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -x cl -cl-std=CL2.0 -O0 -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -x hip -fcuda-is-device -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx942 -S -o /dev/null %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx1100 -O1 -mllvm -global-isel -S -o /dev/null %s
// RUN: %clang_cc1 -triple spirv64-amd-amdhsa -x hip -fcuda-is-device -emit-llvm -o - %s | FileCheck --check-prefix=SPIRV --implicit-check-not=llvm.amdgcn %s

// SPIRV: [[X:%.*]] = load i32,
// SPIRV-NEXT: ret i32 [[X]]

#ifdef __HIP__
#define DEVICE __attribute__((device))
#else
#define DEVICE
#endif
#if !defined(__HIP__) && !defined(__OPENCL_C_VERSION__)
typedef _Bool bool;
#endif

typedef short short3 __attribute__((ext_vector_type(3)));
typedef __attribute__((address_space(3))) int *lds_pointer;
enum E { A, B };

#define TEST(name, T) \
  DEVICE T name(T x) { return __builtin_amdgcn_readanylane(x); }

// CHECK: call noundef i1 @llvm.amdgcn.readanylane.i1(
TEST(read_bool, bool)

// CHECK: call noundef i8 @llvm.amdgcn.readanylane.i8(
TEST(read_char, char)

// CHECK: call noundef i32 @llvm.amdgcn.readanylane.i32(
TEST(read_enum, enum E)

// CHECK: call noundef i64 @llvm.amdgcn.readanylane.i64(
TEST(read_long, long)

// CHECK: call noundef half @llvm.amdgcn.readanylane.f16(
TEST(read_half, _Float16)

// CHECK: call noundef double @llvm.amdgcn.readanylane.f64(
TEST(read_double, double)

// CHECK: call noundef <3 x i16> @llvm.amdgcn.readanylane.v3i16(
TEST(read_vector, short3)

// CHECK: call noundef ptr @llvm.amdgcn.readanylane.p0(
TEST(read_pointer, const int *)

// CHECK: call noundef ptr addrspace(3) @llvm.amdgcn.readanylane.p3(
TEST(read_lds, lds_pointer)

// CHECK: call noundef ptr addrspace(8) @llvm.amdgcn.readanylane.p8(
#ifndef __SPIRV__
TEST(read_rsrc, __amdgpu_buffer_rsrc_t)
#endif
