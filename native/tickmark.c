/* The part of the C API that is the same on every system. */
#include "counter.h"

int32_t tickmark_abi_version(void) { return TICKMARK_ABI_VERSION; }

int32_t tickmark_capabilities(void) {
  const int32_t micros = TICKMARK_MICROS_SUPPORTED | TICKMARK_MICROS_NATIVE | TICKMARK_MONOTONIC;
  return counter_capabilities() | (tickmark_micros() >= 0 ? micros : 0);
}

int64_t tickmark_cycles(void) { return counter_ordered(); }

int64_t tickmark_cycles_unordered(void) { return counter_unordered(); }

int64_t tickmark_declared_hz(void) { return counter_declared_hz(); }
