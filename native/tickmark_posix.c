/* The C API. It links no libc: clock_gettime and clock_getres come from the process. */
#define _POSIX_C_SOURCE 200809L

#include <time.h>

#include "counter.h"

int32_t tickmark_abi_version(void) { return TICKMARK_ABI_VERSION; }

int32_t tickmark_capabilities(void) {
  const int32_t micros = TICKMARK_MICROS_SUPPORTED | TICKMARK_MICROS_NATIVE | TICKMARK_MONOTONIC;
  return counter_capabilities() | (tickmark_micros() >= 0 ? micros : 0);
}

int64_t tickmark_cycles(void) { return counter_ordered(); }

int64_t tickmark_cycles_unordered(void) { return counter_unordered(); }

int64_t tickmark_declared_hz(void) { return counter_declared_hz(); }

int64_t tickmark_micros(void) {
  struct timespec now;
  if (clock_gettime(CLOCK_MONOTONIC, &now) != 0) {
    return -1;
  }
  return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t tickmark_micros_resolution_nanos(void) {
  struct timespec step;
  if (clock_getres(CLOCK_MONOTONIC, &step) != 0) {
    return -1;
  }
  int64_t nanos = (int64_t)step.tv_sec * 1000000000 + step.tv_nsec;
  return nanos > 1000 ? nanos : 1000;
}
