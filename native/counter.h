/* What each architecture supplies. The reads are inline so that no export pays for a second call.
 */
#ifndef TICKMARK_COUNTER_H
#define TICKMARK_COUNTER_H

#include "tickmark.h"

#if defined(__x86_64__)
#include "counter_x86_64.h"
#elif defined(__aarch64__)
#include "counter_aarch64.h"
#else
#error "Tickmark has no cycle counter for this architecture"
#endif

#endif
