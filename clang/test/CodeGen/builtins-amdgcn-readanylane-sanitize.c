// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fsanitize=builtin -emit-llvm -o - %s | FileCheck %s
// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -emit-llvm -o - %s | FileCheck --check-prefix=OFF %s

// OFF-NOT: readfirstlane

// CHECK-LABEL: define {{.*}} @narrow(
// CHECK: [[X:%.*]] = load i16,
// CHECK-NEXT: [[WORD:%.*]] = zext i16 [[X]] to i32
// CHECK-NEXT: [[FIRST:%.*]] = call i32 @llvm.amdgcn.readfirstlane.i32(i32 [[WORD]])
// CHECK-NEXT: [[DIFFERS:%.*]] = icmp ne i32 [[WORD]], [[FIRST]]
// CHECK-NEXT: [[LANES:%.*]] = call i64 @llvm.amdgcn.ballot.i64(i1 [[DIFFERS]])
// CHECK-NEXT: [[NONE:%.*]] = icmp eq i64 [[LANES]], 0
// CHECK-NEXT: br i1 [[NONE]], label %[[CONT:[^,]*]], label %[[TRAP:[^,]*]],
// CHECK: [[TRAP]]:
// CHECK-NEXT: call void @llvm.ubsantrap(
// CHECK: [[CONT]]:
// CHECK-NEXT: call noundef i16 @llvm.amdgcn.readanylane.i16(i16 [[X]])
short narrow(short x) { return __builtin_amdgcn_readanylane(x); }

// A NaN equals itself here, and -0.0 differs from 0.0.
// CHECK-LABEL: define {{.*}} @floating(
// CHECK: [[BITS:%.*]] = bitcast float {{.*}} to i32
// CHECK: icmp ne i32 [[BITS]],
float floating(float x) { return __builtin_amdgcn_readanylane(x); }

// CHECK-LABEL: define {{.*}} @pointer(
// CHECK: [[BITS:%.*]] = ptrtoint ptr {{.*}} to i64
// CHECK: [[LOW:%.*]] = icmp ne i32
// CHECK: lshr i64 [[BITS]], 32
// CHECK: [[HIGH:%.*]] = icmp ne i32
// CHECK: or i1 [[LOW]], [[HIGH]]
int *pointer(int *x) { return __builtin_amdgcn_readanylane(x); }

typedef int int3 __attribute__((ext_vector_type(3)));
// CHECK-LABEL: define {{.*}} @vector(
// CHECK-COUNT-3: @llvm.amdgcn.readfirstlane.i32
// CHECK-NOT: @llvm.amdgcn.readfirstlane.i32
// CHECK: ret <3 x i32>
int3 vector(int3 x) { return __builtin_amdgcn_readanylane(x); }

typedef _Float16 half5 __attribute__((ext_vector_type(5)));
// CHECK-LABEL: define {{.*}} @odd_vector(
// CHECK-NOT: i80
// CHECK: [[LAST:%.*]] = extractelement <5 x half> {{.*}}, i64 4
// CHECK-NEXT: [[BITS:%.*]] = bitcast half [[LAST]] to i16
// CHECK-NEXT: [[WORD:%.*]] = zext i16 [[BITS]] to i32
// CHECK-NEXT: call i32 @llvm.amdgcn.readfirstlane.i32(i32 [[WORD]])
void odd_vector(half5 *x) { *x = __builtin_amdgcn_readanylane(*x); }
