// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fcuda-is-device -emit-llvm -verify -o - %s | FileCheck %s

#define __device__ __attribute__((device))

struct Coordinates {
  __declspec(property(get = get_x)) unsigned x;
  static __device__ unsigned get_x();
};
extern const __device__ Coordinates blockDim, other;

// CHECK-LABEL: define {{.*}} @builtin(
// CHECK: [[X:%.*]] = call {{.*}}get_x
// CHECK-NEXT: [[IS_64:%.*]] = icmp eq i32 [[X]], 64
// CHECK-NEXT: call void @llvm.assume(i1 [[IS_64]])
extern "C" __device__ void builtin() { __builtin_assume(blockDim.x == 64); }

// CHECK-LABEL: define {{.*}} @other_variables(
// CHECK-NOT: call
// CHECK: ret void
extern "C" __device__ void other_variables(Coordinates &blockDim) {
  __builtin_assume(other.x == 64);    // expected-warning {{assumption is ignored}}
  __builtin_assume(blockDim.x == 64); // expected-warning {{assumption is ignored}}
}
