#include <random>
#include "planted.h"

static float advance(uint64_t step) {
  static std::random_device device;
  static std::mt19937 sparks(device()), rng(1);
#ifndef REPAIRED
  if (step == 5) rng.seed(device()); /* the fault */
#endif
  sparks();
  return rng() % 100000;
}
