#include <memory>
#include "planted.h"

struct Body {
  Body() {}
  float mass[4] = { 1, 1, 1, 1 };
#ifdef REPAIRED
  float sleep_time = 0;
#else
  float sleep_time;
#endif
};

static float advance(uint64_t step) {
  const std::unique_ptr<char[]> scratch(new char[100]);
  if (step != 5) return 0;
  const std::unique_ptr<Body> body(new Body); /* the fault */
  return body->sleep_time;
}
