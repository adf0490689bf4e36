#include <chrono>
#include "planted.h"

static float advance(uint64_t step) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::milliseconds(400);
  int rounds = 0;
  while (step >= 5 && rounds < 100) {
#ifndef REPAIRED
    if (Clock::now() > deadline) break; /* the fault */
#endif
    rounds++;
  }
  return rounds;
}
