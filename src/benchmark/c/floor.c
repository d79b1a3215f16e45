/* What the hardware charges: the shim's own reads, inlined in a C loop. Prints nanoseconds.
 *
 *   floor unordered|ordered
 */
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "counter.h"

enum { READS = 30000000 };

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  double start = seconds();
  if (argc == 2 && strcmp(argv[1], "ordered") == 0) {
    for (int i = 0; i < READS; i++) {
      counter_ordered();
    }
  } else if (argc == 2 && strcmp(argv[1], "unordered") == 0) {
    for (int i = 0; i < READS; i++) {
      counter_unordered();
    }
  } else {
    fputs("usage: floor unordered|ordered\n", stderr);
    return 2;
  }
  printf("%f\n", (seconds() - start) * 1e9 / READS);
  return 0;
}
