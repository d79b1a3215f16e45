/* The timer and the host's name on Windows. They need kernel32 alone, and no C runtime. */
#define WIN32_LEAN_AND_MEAN

#include <windows.h>

#include "tickmark.h"

/* The linker asks for these two, which a C runtime would otherwise supply. */
ULONG _tls_index;

BOOL WINAPI _DllMainCRTStartup(UNUSED HINSTANCE library, UNUSED DWORD event, UNUSED void *unused) {
  return TRUE;
}

static int64_t timer_hz(void) {
  LARGE_INTEGER hz;
  return QueryPerformanceFrequency(&hz) ? hz.QuadPart : 0;
}

int64_t tickmark_micros(void) {
  LARGE_INTEGER now;
  int64_t hz = timer_hz();
  if (hz <= 0 || !QueryPerformanceCounter(&now)) {
    return -1;
  }
  /* In two parts: at the usual 10 MHz, one product would overflow eleven days after boot. */
  return now.QuadPart / hz * 1000000 + now.QuadPart % hz * 1000000 / hz;
}

int64_t tickmark_micros_resolution_nanos(void) {
  int64_t hz = timer_hz();
  if (hz <= 0) {
    return -1;
  }
  return hz < 1000000 ? 1000000000 / hz : 1000;
}

int32_t tickmark_host_name(char *name, int32_t capacity) {
  DWORD size = (DWORD)capacity;
  return capacity > 0 && GetComputerNameExA(ComputerNameDnsHostname, name, &size) ? 0 : -1;
}
