// Timing and checksums for the examples of loops.
#include <stddef.h>
#include <stdint.h>
#include <time.h>

static double cpu_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

static uint64_t scramble(uint64_t bits) {
  bits *= 0xD6E8FEB86659FD93u;
  return (bits ^ bits >> 32) * 0xCA5A826395121157u;
}

static uint64_t checksum(const unsigned char *bytes, size_t size) {
  uint64_t sum = 0;
  for (size_t i = 0; i < size; i++)
    sum = scramble(sum + bytes[i]);
  return sum;
}
