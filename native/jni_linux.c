/* The natives of dev.tickmark.platform.ThreadShim and PerfShim. */
#include "counter.h"
#include "jni_calls.h"

JNI_NATIVE(int64_t, ThreadShim_cpuNanos) { return tickmark_thread_cpu_nanos(); }

JNI_NATIVE(int64_t, ThreadShim_usage, int32_t counts) { return tickmark_thread_usage(counts); }

JNI_NATIVE(int64_t, PerfShim_descriptorLimit) { return tickmark_descriptor_limit(); }

JNI_NATIVE(int32_t, PerfShim_open, int32_t type, int64_t config, uint8_t user_only,
           int32_t leader) {
  return tickmark_perf_open(type, config, user_only, leader);
}

JNI_NATIVE(int32_t, PerfShim_enable, int32_t leader) { return tickmark_perf_enable(leader); }

JNI_NATIVE(void, PerfShim_close, int32_t descriptor) { tickmark_perf_close(descriptor); }

JNI_NATIVE(int32_t, PerfShim_read, int32_t leader, void *array) {
  enum { CAPACITY = 32 };
  int64_t words[CAPACITY];
  int32_t count = tickmark_perf_read(leader, words, CAPACITY);
  if (count > 0) {
    SET_LONG_ARRAY_REGION(env)(env, array, 0, count, words);
  }
  return count;
}

JNI_NATIVE(void *, PerfShim_map, int32_t descriptor) {
  void *page = tickmark_perf_map(descriptor);
  if (page == NULL) {
    return NULL;
  }
  void *buffer = NEW_DIRECT_BYTE_BUFFER(env)(env, page, TICKMARK_PERF_PAGE_BYTES);
  if (buffer == NULL) {
    tickmark_perf_unmap(page);
  }
  return buffer;
}

JNI_NATIVE(void, PerfShim_unmap, void *buffer) {
  tickmark_perf_unmap(GET_DIRECT_BUFFER_ADDRESS(env)(env, buffer));
}

JNI_NATIVE(void, PerfShim_blank, void *buffer) {
  tickmark_perf_blank(GET_DIRECT_BUFFER_ADDRESS(env)(env, buffer));
}

JNI_NATIVE(int64_t, PerfShim_rdpmc, int32_t counter) { return counter_performance(counter); }
