/* The time-stamp counter. */
#include <cpuid.h>

static inline int64_t counter_unordered(void) {
  uint32_t low, high;
  __asm__ volatile("rdtsc" : "=a"(low), "=d"(high));
  return (int64_t)((uint64_t)high << 32 | low);
}

/* RDTSCP orders too, but it is slower and some virtual CPUs lack it. */
static inline int64_t counter_ordered(void) {
  __asm__ volatile("lfence" ::: "memory");
  return counter_unordered();
}

static inline int32_t counter_capabilities(void) {
  const uint32_t has_tsc = 1u << 4, has_invariant_tsc = 1u << 8;
  uint32_t eax, ebx, ecx, edx;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(edx & has_tsc)) {
    return 0;
  }
  int invariant = __get_cpuid(0x80000007, &eax, &ebx, &ecx, &edx) && (edx & has_invariant_tsc);
  return TICKMARK_CYCLES_SUPPORTED | TICKMARK_CYCLES_NATIVE | (invariant ? TICKMARK_INVARIANT : 0);
}

static inline int64_t counter_declared_hz(void) {
  const uint32_t has_hypervisor = 1u << 31, hypervisor_leaves = 0x40000000;
  const uint32_t hypervisor_timing_leaf = 0x40000010, crystal_leaf = 0x15;
  uint32_t eax, ebx, ecx, edx;
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & has_hypervisor)) {
    __cpuid(hypervisor_leaves, eax, ebx, ecx, edx);
    if (eax >= hypervisor_timing_leaf) {
      __cpuid(hypervisor_timing_leaf, eax, ebx, ecx, edx);
      if (eax != 0) {
        return (int64_t)eax * 1000;
      }
    }
  }
  if (__get_cpuid(crystal_leaf, &eax, &ebx, &ecx, &edx) && eax != 0) {
    return (int64_t)((uint64_t)ecx * ebx / eax);
  }
  return 0;
}

static inline int64_t counter_performance(int32_t counter) {
  uint32_t low, high;
  __asm__ volatile("rdpmc" : "=a"(low), "=d"(high) : "c"(counter) : "memory");
  return (int64_t)((uint64_t)high << 32 | low);
}
