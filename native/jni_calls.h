/* What the natives need of JNI. Declaring it here spares a cross-build each system's jni.h. */
#ifndef TICKMARK_JNI_CALLS_H
#define TICKMARK_JNI_CALLS_H

#include <stddef.h>

#include "tickmark.h"

/* A JNIEnv points to a table of functions, at indexes that the JNI specification fixes. */
typedef void (*const *const jni_env)(void);

#define NEW_STRING_UTF(env) ((void *(*)(jni_env *, const char *))(*env)[167])
#define SET_LONG_ARRAY_REGION(env) \
  ((void (*)(jni_env *, void *, int32_t, int32_t, const int64_t *))(*env)[212])
#define NEW_DIRECT_BYTE_BUFFER(env) ((void *(*)(jni_env *, void *, int64_t))(*env)[229])
#define GET_DIRECT_BUFFER_ADDRESS(env) ((void *(*)(jni_env *, void *))(*env)[230])

#define JNI_NATIVE(type, name, ...)                                                               \
  TICKMARK_EXPORT type Java_dev_tickmark_platform_##name(UNUSED jni_env *env, UNUSED void *owner, \
                                                         ##__VA_ARGS__)

#endif
