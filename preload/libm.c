/* Stands between a program and libm, to record its results or to answer with another libm's.
   The build defines UNARY(X) and BINARY(X), which list the functions.

   SAMESIM_LIBM_COUNTS  a file for `struct counts`
   SAMESIM_LIBM_RECORD  a file to keep results in
   SAMESIM_LIBM_REPLAY  such a file, to answer from
   SAMESIM_LIBM_LIBRARY a shared library to answer from
   SAMESIM_LIBM_LIMIT   how many results to change
   SAMESIM_LIBM_REPORT  a file to describe the last of those in, which ends the program */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SLOTS (1u << 22)
#define PROBES 32
#define FRAMES 12

/* Floats are widened, which loses nothing. */
struct call { uint64_t function; double x, y, result; };
static struct counts { uint64_t calls, changed, unrecorded; } *counts;
static struct call *recorded, *replayed;
static void *library;
static uint64_t limit = UINT64_MAX;
static const char *report;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Mapped, since the program is killed at the step of interest, with nothing flushed. */
static void *map(const char *variable, size_t size) {
  const char *path = getenv(variable);
  if (!path) return NULL;
  int file = open(path, O_RDWR | O_CREAT, 0600);
  if (file < 0 || ftruncate(file, size) != 0) abort();
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) abort();
  close(file);
  return memory;
}

static void start(void) {
  const char *path = getenv("SAMESIM_LIBM_LIBRARY"), *most = getenv("SAMESIM_LIBM_LIMIT");
  counts = map("SAMESIM_LIBM_COUNTS", sizeof *counts);
  recorded = map("SAMESIM_LIBM_RECORD", SLOTS * sizeof *recorded);
  replayed = map("SAMESIM_LIBM_REPLAY", SLOTS * sizeof *replayed);
  if (path && !(library = dlopen(path, RTLD_NOW | RTLD_LOCAL))) abort();
  if (most) limit = strtoull(most, NULL, 10);
  report = getenv("SAMESIM_LIBM_REPORT");
}

/* The counts exist even if no call comes, which shows that this library was loaded. */
__attribute__((constructor)) static void load(void) { pthread_once(&once, start); }

static uint64_t bits(double value) {
  uint64_t result;
  memcpy(&result, &value, sizeof result);
  return result;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word ^ word >> 32) * 0x9e3779b97f4a7c15u;
  return hash ^ hash >> 29;
}

/* The slot that holds this call, or else an empty one for it. NULL in a full table. */
static struct call *find(struct call *table, const struct call *call) {
  uint64_t hash = mix(mix(call->function, bits(call->x)), bits(call->y));
  for (unsigned probe = 0; probe < PROBES; probe++) {
    struct call *slot = &table[(hash + probe) % SLOTS];
    if (!slot->function || memcmp(slot, call, offsetof(struct call, result)) == 0) return slot;
  }
  return NULL;
}

/* Writes the call, and a line for each caller. The step at which the program ends is the call's. */
static void describe(const char *name, const struct call *call, double other) {
  FILE *file = fopen(report, "w");
  if (!file) abort();
  fprintf(file, "%s %.17g %.17g %.17g %.17g\n", name, call->x, call->y, call->result, other);
  void *frames[FRAMES];
  Dl_info self, info;
  dladdr((void *)describe, &self);
  for (int index = 0, count = backtrace(frames, FRAMES); index < count; index++) {
    struct link_map *module;
    if (!dladdr1(frames[index], &info, (void **)&module, RTLD_DL_LINKMAP)) break;
    if (info.dli_fbase == self.dli_fbase) continue;
    /* A return address lies after its call. */
    fprintf(file, "%lx %s\n", (uintptr_t)frames[index] - 1 - module->l_addr, module->l_name);
  }
  fclose(file);
  fflush(stdout);
  _exit(1);
}

/* `other` is the library's result, or else `own`. */
static double answer(const char *name, double x, double y, double own, double other) {
  if (!counts) return own;
  struct call call = { 1, x, y, own }, *slot;
  for (const char *letter = name; *letter; letter++) call.function = mix(call.function, *letter);
  pthread_mutex_lock(&lock);
  counts->calls++;
  if (recorded && (slot = find(recorded, &call))) *slot = call;
  else if (recorded) counts->unrecorded++;
  if (replayed && (slot = find(replayed, &call)) && slot->function) other = slot->result;
  /* Every NaN is one value. */
  int changes = bits(own) != bits(other) && (own == own || other == other) && counts->changed < limit;
  if (changes && ++counts->changed == limit && report) describe(name, &call, other);
  pthread_mutex_unlock(&lock);
  return changes ? other : own;
}

#define LOOK_UP(name, result, ...)                                                        \
  static result (*own)(__VA_ARGS__), (*other)(__VA_ARGS__);                               \
  load();                                                                                 \
  if (!own) own = dlsym(RTLD_NEXT, #name);                                                \
  if (!other && library) other = dlsym(library, #name)

#define WRAP_UNARY(type, name)                                                            \
  type name(type x) {                                                                     \
    LOOK_UP(name, type, type);                                                            \
    type result = own(x);                                                                 \
    return answer(#name, x, 0, result, other ? other(x) : result);                        \
  }

#define WRAP_BINARY(type, name)                                                           \
  type name(type x, type y) {                                                             \
    LOOK_UP(name, type, type, type);                                                      \
    type result = own(x, y);                                                              \
    return answer(#name, x, y, result, other ? other(x, y) : result);                     \
  }

/* Compilers merge sin and cos into this on some targets only, so it counts as those two calls. */
#define WRAP_SINCOS(type, suffix)                                                         \
  void sincos##suffix(type x, type *sine, type *cosine) {                                 \
    LOOK_UP(sincos##suffix, void, type, type *, type *);                                  \
    type own_sine, own_cosine, other_sine, other_cosine;                                  \
    own(x, &own_sine, &own_cosine);                                                       \
    (other ? other : own)(x, &other_sine, &other_cosine);                                 \
    *sine = answer("sin" #suffix, x, 0, own_sine, other_sine);                            \
    *cosine = answer("cos" #suffix, x, 0, own_cosine, other_cosine);                      \
  }

#define BOTH_UNARY(name) WRAP_UNARY(double, name) WRAP_UNARY(float, name##f)
#define BOTH_BINARY(name) WRAP_BINARY(double, name) WRAP_BINARY(float, name##f)

UNARY(BOTH_UNARY)
BINARY(BOTH_BINARY)
WRAP_SINCOS(double, )
WRAP_SINCOS(float, f)
