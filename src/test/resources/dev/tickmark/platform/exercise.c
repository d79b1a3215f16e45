/* Calls the whole C API, with sound arguments and bad ones, for the sanitizers to watch. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "tickmark.h"

static void exercise_perf(void) {
  const int32_t software = 1;
  const int64_t task_clock = 1;
  assert(tickmark_perf_open(-1, -1, 1, -1) < 0);
  assert(tickmark_perf_enable(-1) < 0 && tickmark_perf_close(-1) < 0);
  assert(tickmark_perf_map(-1) == NULL);

  int32_t leader = tickmark_perf_open(software, task_clock, 1, -1);
  if (leader < 0) {
    return;
  }
  assert(tickmark_perf_enable(leader) == 0);
  for (int32_t capacity = 1; capacity < 8; capacity++) {
    int64_t *words = malloc((size_t)capacity * sizeof *words);
    assert(tickmark_perf_read(leader, words, capacity) <= capacity);
    free(words);
  }
  void *page = tickmark_perf_map(leader);
  assert(tickmark_perf_close(leader) == 0);
  assert(page == NULL || (tickmark_perf_blank(page) == 0 && tickmark_perf_unmap(page) == 0));
}

int main(void) {
  assert(tickmark_abi_version() == TICKMARK_ABI_VERSION && tickmark_capabilities() != 0);
  assert(tickmark_cycles() > 0 && tickmark_cycles_unordered() > 0 && tickmark_declared_hz() >= 0);
  assert(tickmark_micros() > 0 && tickmark_micros_resolution_nanos() >= 1000);
  assert(tickmark_thread_cpu_nanos() > 0 && tickmark_descriptor_limit() > 0);
  for (int32_t counts = -1; counts < 16; counts++) {
    assert(tickmark_thread_usage(counts) >= 0);
  }
  for (int32_t capacity = 0; capacity <= 256; capacity++) {
    char *name = malloc((size_t)capacity);
    assert(tickmark_host_name(name, capacity) == 0 || capacity < 256);
    free(name);
  }
  exercise_perf();
  puts("exercised");
  return 0;
}
