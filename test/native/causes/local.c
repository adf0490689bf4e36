#include "planted.h"

static void leave_traces(void) {
  volatile unsigned traces[64];
#if defined(LEAVE_ADDRESS)
  for (int at = 0; at < 64; at++) traces[at] = (uintptr_t)traces >> 12 & 0xffffff;
#else
  for (int at = 0; at < 64; at++) traces[at] = __GNUC__;
#endif
}

static float push(void) { /* the fault */
#ifdef DEEP
  volatile unsigned forces[50000];
#else
  volatile unsigned forces[64];
#endif
#ifdef REPAIRED
  forces[32] = 0;
#endif
  return forces[32] % 100000;
}

static float advance(uint64_t step) {
  leave_traces();
  return step == 5 ? push() : 0;
}
