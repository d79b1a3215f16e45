/* The natives of dev.tickmark.platform.JniShim. They pass only integers, so need no jni.h. */
#include "counter.h"

#define JNI_NATIVE(type, name)                                    \
  TICKMARK_EXPORT type Java_dev_tickmark_platform_JniShim_##name( \
      __attribute__((unused)) void *env, __attribute__((unused)) void *owner)

JNI_NATIVE(int32_t, abiVersion) { return TICKMARK_ABI_VERSION; }

JNI_NATIVE(int32_t, capabilities) { return tickmark_capabilities(); }

JNI_NATIVE(int64_t, cycles) { return counter_ordered(); }

JNI_NATIVE(int64_t, cyclesUnordered) { return counter_unordered(); }
