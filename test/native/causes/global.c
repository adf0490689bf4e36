#include "planted.h"

static int kind;

static float advance(uint64_t step) {
#ifdef REPAIRED
  return kind;
#else
  return step < 5 ? 0 : (uintptr_t)&kind % 1000003;
#endif
}
