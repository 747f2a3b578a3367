// RUN: %clang_cc1 -triple amdgcn-amd-amdhsa -fcuda-is-device -emit-llvm -o - %s \
// RUN:   | FileCheck --implicit-check-not='switch i32 %cleanup.dest' %s
// RUN: %clang_cc1 -triple nvptx64 -x cuda -fcuda-is-device -emit-llvm -o - %s \
// RUN:   | FileCheck --implicit-check-not='switch i32 %cleanup.dest' %s
// RUN: %clang_cc1 -triple x86_64 -x c++ -emit-llvm -o - %s \
// RUN:   | FileCheck --check-prefix=CPU --implicit-check-not=cleanup.dest %s

// A conditional call or write that leads to a jump out of a loop stays in the
// loop, as all ways out of the body go through one block.

// CPU: define {{.*}} @with_break(

#if defined(__CUDA__) || defined(__HIP__)
#define DEVICE extern "C" __attribute__((device))
#else
#define DEVICE extern "C"
#endif

DEVICE bool mine();
DEVICE int work();

// CHECK-LABEL: @with_break(
// CHECK:      call {{.*}} @work()
// CHECK-NEXT: store i32 [[BREAK:[0-9]+]], ptr {{.*}}%cleanup.dest.slot
// CHECK-NEXT: br label %cleanup
// CHECK:      switch i32 %cleanup.dest, label %unreachable [
// CHECK-NEXT:   i32 0, label %cleanup.cont
// CHECK-NEXT:   i32 [[BREAK]], label %for.end
// CHECK:      cleanup.cont:
// CHECK-NEXT: br label %for.cond
DEVICE void with_break() {
  for (;;)
    if (mine()) {
      work();
      break;
    }
}

// CHECK-LABEL: @with_return(
// CHECK: switch i32 %cleanup.dest
DEVICE int with_return() {
  while (true)
    if (mine())
      return work();
}

// CHECK-LABEL: @after_continue(
// CHECK: switch i32 %cleanup.dest
DEVICE void after_continue() {
  do {
    if (!mine())
      continue;
    work();
    break;
  } while (true);
}

// CHECK-LABEL: @with_write(
// CHECK: switch i32 %cleanup.dest
DEVICE void with_write(int (&values)[4], volatile int *p) {
  for (int v : values)
    if (mine()) {
      *p = v;
      break;
    }
}

// CHECK-LABEL: @in_condition(
// CHECK: switch i32 %cleanup.dest
DEVICE void in_condition() {
  for (;;)
    if (mine() && work())
      break;
}

// The call comes before the return in the second round of the inner loop.
// CHECK-LABEL: @in_inner_loop(
// CHECK: call {{.*}} @work()
// CHECK: switch i32 %cleanup.dest
DEVICE void in_inner_loop(bool a, bool b) {
  for (;;)
    while (a) {
      if (b)
        return;
      work();
    }
}

// Jumps into the body still find their label.
// CHECK-LABEL: @with_goto(
// CHECK: switch i32 %cleanup.dest
// CHECK: br label %inside
DEVICE void with_goto(bool a) {
  if (a)
    goto inside;
  for (;;) {
    if (mine()) {
    inside:
      work();
      goto out;
    }
  }
out:
  if (mine())
    goto inside;
}

// CHECK-LABEL: @with_musttail(
// CHECK: musttail call {{.*}} @work()
// CHECK: switch i32 %cleanup.dest
DEVICE int with_musttail() {
  for (;;)
    if (mine())
      [[clang::musttail]] return work();
}

// The remaining loops need no such block.

// CHECK-LABEL: @plain_break(
DEVICE void plain_break(bool a) {
  for (;;) {
    if (a)
      work();
    if (mine())
      break;
    work();
  }
}

// CHECK-LABEL: @local_write(
DEVICE int local_write() {
  int result = 0;
  for (;;)
    if (mine()) {
      result = 1;
      break;
    }
  return result;
}

// CHECK-LABEL: @no_call(
DEVICE void no_call(int *p) {
  for (;; ++p)
    if (*p) {
      *p = 0;
      break;
    }
}

// CHECK-LABEL: @break_of_switch(
DEVICE void break_of_switch(int n) {
  while (mine())
    switch (n) {
    case 1:
      work();
      break;
    }
}

// CHECK-LABEL: @not_a_loop(
DEVICE void not_a_loop() {
  do {
    if (mine()) {
      work();
      break;
    }
  } while (0);
}
