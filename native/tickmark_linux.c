/* The kernel's counters. The shim links no libc: these functions come from the process. */
#define _GNU_SOURCE

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "counter.h"

/* The first version of perf_event_attr, which every kernel accepts. Declaring it here spares the
 * build the kernel's headers, which a musl toolchain lacks. */
struct perf_attributes {
  uint32_t type, size;
  uint64_t config, sample_period, sample_type, read_format, flags, unused[2];
};

enum { READ_TIME_ENABLED = 1 << 0, READ_TIME_RUNNING = 1 << 1, READ_GROUP = 1 << 3 };
enum { DISABLED = 1 << 0, EXCLUDE_KERNEL = 1 << 5, EXCLUDE_HYPERVISOR = 1 << 6 };
enum { CLOSE_ON_EXEC = 1 << 3, IOCTL_ENABLE = 0x2400 };

static int32_t or_errno(long result) { return result < 0 ? -errno : (int32_t)result; }

int64_t tickmark_thread_cpu_nanos(void) {
  struct timespec used;
  if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) != 0) {
    return -1;
  }
  return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

int64_t tickmark_thread_usage(int32_t counts) {
  struct rusage usage;
  if (getrusage(RUSAGE_THREAD, &usage) != 0) {
    return -1;
  }
  return (counts & TICKMARK_SWITCHES ? usage.ru_nvcsw + usage.ru_nivcsw : 0) +
         (counts & TICKMARK_MINOR_FAULTS ? usage.ru_minflt : 0) +
         (counts & TICKMARK_MAJOR_FAULTS ? usage.ru_majflt : 0);
}

int64_t tickmark_descriptor_limit(void) { return sysconf(_SC_OPEN_MAX); }

int32_t tickmark_perf_open(int32_t type, int64_t config, int32_t user_only, int32_t leader) {
  const long this_thread = 0, any_cpu = -1;
  struct perf_attributes attributes = {
      .type = (uint32_t)type,
      .size = sizeof attributes,
      .config = (uint64_t)config,
      .read_format = READ_TIME_ENABLED | READ_TIME_RUNNING | READ_GROUP,
      .flags = (leader < 0 ? DISABLED : 0) | (user_only ? EXCLUDE_KERNEL | EXCLUDE_HYPERVISOR : 0),
  };
  return or_errno(syscall(SYS_perf_event_open, &attributes, this_thread, any_cpu, (long)leader,
                          (long)CLOSE_ON_EXEC));
}

int32_t tickmark_perf_enable(int32_t leader) {
  return or_errno(syscall(SYS_ioctl, (long)leader, (long)IOCTL_ENABLE, 0L));
}

int32_t tickmark_perf_close(int32_t descriptor) { return or_errno(close(descriptor)); }

int32_t tickmark_perf_read(int32_t leader, int64_t *words, int32_t capacity) {
  long bytes = syscall(SYS_read, (long)leader, words, (size_t)capacity * sizeof *words);
  return bytes < 0 ? -errno : (int32_t)((size_t)bytes / sizeof *words);
}

void *tickmark_perf_map(int32_t descriptor) {
  void *page = mmap(NULL, TICKMARK_PERF_PAGE_BYTES, PROT_READ, MAP_SHARED, descriptor, 0);
  return page == MAP_FAILED ? NULL : page;
}

int32_t tickmark_perf_unmap(void *page) { return or_errno(munmap(page, TICKMARK_PERF_PAGE_BYTES)); }

int32_t tickmark_perf_blank(void *page) {
  const int in_place = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
  return mmap(page, TICKMARK_PERF_PAGE_BYTES, PROT_READ, in_place, -1, 0) == page ? 0 : -errno;
}

int64_t tickmark_perf_rdpmc(int32_t counter) { return counter_performance(counter); }
