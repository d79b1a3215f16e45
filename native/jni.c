/* The natives of dev.tickmark.platform.JniShim. */
#include "counter.h"
#include "jni_calls.h"

JNI_NATIVE(int32_t, JniShim_abiVersion) { return TICKMARK_ABI_VERSION; }

JNI_NATIVE(int32_t, JniShim_capabilities) { return tickmark_capabilities(); }

JNI_NATIVE(int64_t, JniShim_cycles) { return counter_ordered(); }

JNI_NATIVE(int64_t, JniShim_cyclesUnordered) { return counter_unordered(); }

JNI_NATIVE(void *, JniShim_hostName) {
  char name[256];
  if (tickmark_host_name(name, sizeof name) != 0) {
    return NULL;
  }
  /* Other bytes might not be the modified UTF-8 that JNI demands. */
  for (char *c = name; *c != '\0'; c++) {
    *c = (unsigned char)*c < 0x80 ? *c : '?';
  }
  return NEW_STRING_UTF(env)(env, name);
}
