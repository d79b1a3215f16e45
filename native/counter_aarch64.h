/* The generic timer's virtual count. */

static inline int64_t counter_unordered(void) {
  int64_t ticks;
  __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
  return ticks;
}

static inline int64_t counter_ordered(void) {
  __asm__ volatile("isb" ::: "memory");
  return counter_unordered();
}

/* The architecture requires the counter, and requires its rate to be fixed. */
static inline int32_t counter_capabilities(void) {
  return TICKMARK_CYCLES_SUPPORTED | TICKMARK_CYCLES_NATIVE | TICKMARK_INVARIANT;
}

static inline int64_t counter_declared_hz(void) {
  int64_t hz;
  __asm__ volatile("mrs %0, cntfrq_el0" : "=r"(hz));
  return hz;
}

/* Never reached: here a page allows direct reads only if its event asked, and ours do not ask. */
static inline int64_t counter_performance(UNUSED int32_t counter) { __builtin_trap(); }
