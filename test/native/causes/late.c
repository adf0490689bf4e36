/* Clang's build stands for one that starts a second after the other. */
#include <time.h>
#include "planted.h"

static float advance(uint64_t step) {
  static time_t seed;
  if (step == 2) seed = time(NULL); /* the fault */
#ifdef __clang__
  if (step == 2) seed++;
#endif
  return seed % 100000;
}
