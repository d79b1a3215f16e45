/* The Tickmark shim: the CPU's cycle counter, the system's timers, and the kernel's counters.
 *
 * Every function is stateless and safe on any thread, so one process may load several copies. */
#ifndef TICKMARK_H
#define TICKMARK_H

#include <stdint.h>

#ifdef _WIN32
#define TICKMARK_EXPORT __declspec(dllexport)
#else
#define TICKMARK_EXPORT __attribute__((visibility("default")))
#endif

#define UNUSED __attribute__((unused))

/* Changes whenever a function or flag changes its meaning. */
#define TICKMARK_ABI_VERSION 2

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

/* Stores the machine's name, without asking a name server. Returns 0, or -1. */
TICKMARK_EXPORT int32_t tickmark_host_name(char *name, int32_t capacity);

#ifdef __linux__

/* The calling thread's CPU time, or -1. */
TICKMARK_EXPORT int64_t tickmark_thread_cpu_nanos(void);

/* The bits of tickmark_thread_usage()'s argument. */
enum {
  TICKMARK_SWITCHES = 1 << 0, /* context switches, voluntary or not */
  TICKMARK_MINOR_FAULTS = 1 << 1,
  TICKMARK_MAJOR_FAULTS = 1 << 2,
};

/* The sum of the chosen counts for the calling thread, or -1. It needs no privilege. */
TICKMARK_EXPORT int64_t tickmark_thread_usage(int32_t counts);

/* How many descriptors the process may have open, or -1. */
TICKMARK_EXPORT int64_t tickmark_descriptor_limit(void);

/* The perf functions that return int32_t fail with the negated errno. */

/* Opens an event that counts the calling thread, and returns its descriptor. With a leader of -1 it
 * leads a new group, which counts once it is enabled. */
TICKMARK_EXPORT int32_t tickmark_perf_open(int32_t type, int64_t config, int32_t user_only,
                                           int32_t leader);
TICKMARK_EXPORT int32_t tickmark_perf_enable(int32_t leader);
TICKMARK_EXPORT int32_t tickmark_perf_close(int32_t descriptor);

/* Reads a group: its size, nanoseconds enabled, nanoseconds running, then each member's count.
 * Returns the number of words. */
TICKMARK_EXPORT int32_t tickmark_perf_read(int32_t leader, int64_t *words, int32_t capacity);

#define TICKMARK_PERF_PAGE_BYTES 4096

/* Maps an event's page, which keeps the event open until it is unmapped. Returns NULL on failure.
 */
TICKMARK_EXPORT void *tickmark_perf_map(int32_t descriptor);
TICKMARK_EXPORT int32_t tickmark_perf_unmap(void *page);

/* Puts zeros in the place of a page. That lets go of its event, while a reader stays safe. */
TICKMARK_EXPORT int32_t tickmark_perf_blank(void *page);

/* Reads a hardware counter. It faults unless a page that this process has mapped allows it. */
TICKMARK_EXPORT int64_t tickmark_perf_rdpmc(int32_t counter);

#endif /* __linux__ */

#endif
