#include <pthread.h>
#include "planted.h"

static volatile unsigned counts[2];

static void *count(void *total) {
  for (int left = 10000000; left > 0; left--) ++*(volatile unsigned *)total;
  return NULL;
}

static float advance(uint64_t step) {
  if (step != 5) return 0;
  pthread_t threads[2];
#ifdef REPAIRED
  for (int at = 0; at < 2; at++) pthread_create(&threads[at], NULL, count, (void *)&counts[at]);
#else
  for (int at = 0; at < 2; at++) pthread_create(&threads[at], NULL, count, (void *)counts);
#endif
  for (int at = 0; at < 2; at++) pthread_join(threads[at], NULL);
  return (counts[0] + counts[1]) % 1000003;
}
