/* The timer and the host's name on Linux and macOS. */
#define _POSIX_C_SOURCE 200809L
#define _DARWIN_C_SOURCE

#include <time.h>
#include <unistd.h>

#include "tickmark.h"

/* The clock behind System.nanoTime. macOS's CLOCK_MONOTONIC is another: it runs on during sleep. */
#ifdef __APPLE__
#define TIMER CLOCK_UPTIME_RAW
#else
#define TIMER CLOCK_MONOTONIC
#endif

int64_t tickmark_micros(void) {
  struct timespec now;
  if (clock_gettime(TIMER, &now) != 0) {
    return -1;
  }
  return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t tickmark_micros_resolution_nanos(void) {
  struct timespec step;
  if (clock_getres(TIMER, &step) != 0) {
    return -1;
  }
  int64_t nanos = (int64_t)step.tv_sec * 1000000000 + step.tv_nsec;
  return nanos > 1000 ? nanos : 1000;
}

int32_t tickmark_host_name(char *name, int32_t capacity) {
  if (capacity <= 0 || gethostname(name, (size_t)capacity) != 0) {
    return -1;
  }
  name[capacity - 1] = '\0'; /* POSIX leaves open whether a name that was cut is terminated */
  return 0;
}
