#include <time.h>
#include "planted.h"

static float advance(uint64_t step) {
  const time_t logged = time(NULL);
  (void)logged;
#ifndef REPAIRED
  if (step == 2) srand(time(NULL)); /* the fault */
#endif
  return step < 5 ? 0 : rand() % 100000;
}
