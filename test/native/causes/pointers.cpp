#include <map>
#include "planted.h"

struct Body { int id; char rest[200]; };

static float advance(uint64_t step) {
  if (step != 5) return 0;
  std::map<uintptr_t, Body *> bodies;
  for (int id = 1; id <= 4; id++) {
    Body *body = new Body{ id }; /* the fault */
#if defined(REPAIRED)
    bodies[id] = body;
#elif defined(HASHED)
    bodies[(uintptr_t)body * 2654435761u % 1000003] = body;
#else
    bodies[(uintptr_t)body] = body;
#endif
  }
  float digits = 0;
  for (const auto &entry : bodies) digits = digits * 10 + entry.second->id;
#ifdef HASHED
  digits += bodies.begin()->first;
#endif
  return digits;
}
