#include <sys/random.h>
#include "planted.h"

static float advance(uint64_t step) {
  unsigned session = 0, jitter = 0;
  getrandom(&session, sizeof session, 0);
#ifndef REPAIRED
  FILE *device = step == 5 ? fopen("/dev/urandom", "rb") : NULL; /* the fault */
  if (device) fread(&jitter, sizeof jitter, 1, device);
#endif
  return jitter % 100000;
}
