/* The Tickmark shim: the CPU's cycle counter and the system's microsecond timer.
 *
 * Every function is stateless and safe on any thread, so one process may load several copies. */
#ifndef TICKMARK_H
#define TICKMARK_H

#include <stdint.h>

#define TICKMARK_EXPORT __attribute__((visibility("default")))

/* Changes whenever a function or flag changes its meaning. */
#define TICKMARK_ABI_VERSION 1

/* The bits of tickmark_capabilities(). */
enum {
  TICKMARK_CYCLES_SUPPORTED = 1 << 0, /* the cycle reads may be called */
  TICKMARK_CYCLES_NATIVE = 1 << 1,    /* they read a register, not a scaled timer */
  TICKMARK_MICROS_SUPPORTED = 1 << 2, /* the microsecond timer works */
  TICKMARK_MICROS_NATIVE = 1 << 3,    /* it is the system's own, not scaled cycles */
  TICKMARK_MONOTONIC = 1 << 4,        /* it never steps back */
  TICKMARK_INVARIANT = 1 << 5,        /* the counter keeps its rate in every power state */
};

TICKMARK_EXPORT int32_t tickmark_abi_version(void);
TICKMARK_EXPORT int32_t tickmark_capabilities(void);

/* The counter, read once every earlier instruction has completed. */
TICKMARK_EXPORT int64_t tickmark_cycles(void);

/* The counter, read whenever the CPU gets to it: cheaper, and may run ahead of earlier work. */
TICKMARK_EXPORT int64_t tickmark_cycles_unordered(void);

/* The rate that the CPU or hypervisor claims for the counter, or 0. Firmware gets this wrong. */
TICKMARK_EXPORT int64_t tickmark_declared_hz(void);

/* Microseconds from an arbitrary origin, or -1. */
TICKMARK_EXPORT int64_t tickmark_micros(void);

/* The advertised step of tickmark_micros(), or -1. */
TICKMARK_EXPORT int64_t tickmark_micros_resolution_nanos(void);

#endif
