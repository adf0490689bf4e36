/* The system's randomness, from a seed, which is the setting. A call's bytes depend only on that and on its number. */
#define NAME "random"
#include "conditions.h"
#include <sys/random.h>

/* What can be read from one opening of /dev/urandom. */
#define DEVICE_BYTES (1 << 20)

/* SplitMix64's finaliser. */
static uint64_t mix(uint64_t bits) {
  bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
  return bits ^ bits >> 31;
}

static uint64_t word_of(const int64_t *setting, uint64_t call, size_t index) { return mix(mix(mix(*setting) + call) + index); }

static size_t draw(const char *name, void *bytes, size_t length) {
  const uint64_t call = count_call();
  trace_call(call, name, "0x%08llx", (uint32_t)word_of(settings[0], call, 0), (uint32_t)word_of(settings[1], call, 0));
  for (size_t at = 0; at < length; at += 8) {
    const uint64_t word = word_of(setting_of(call), call, at / 8);
    memcpy((char *)bytes + at, &word, length - at < 8 ? length - at : 8);
  }
  return length;
}

static uint32_t draw_number(const char *name) {
  uint32_t number;
  draw(name, &number, sizeof number);
  return number;
}

ssize_t getrandom(void *bytes, size_t length, unsigned flags) { return draw("getrandom()", bytes, length); }
int getentropy(void *bytes, size_t length) { return draw("getentropy()", bytes, length), 0; }
void arc4random_buf(void *bytes, size_t length) { draw("arc4random_buf()", bytes, length); }
uint32_t arc4random(void) { return draw_number("arc4random()"); }
uint32_t arc4random_uniform(uint32_t bound) { return bound ? draw_number("arc4random_uniform()") % bound : 0; }

/* std::random_device of libstdc++, which may ask the CPU and not the system, and of libc++. */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return draw_number("std::random_device"); }
unsigned _ZNSt3__113random_deviceclEv(void *device) { return draw_number("std::random_device"); }

long syscall(long number, ...) {
  READ_SYSCALL_ARGS(number);
  return number == SYS_getrandom ? getrandom((void *)args[0], args[1], 0) : PASS_SYSCALL_ON(number);
}

static int is_device(const char *path) { return !strcmp(path, "/dev/urandom") || !strcmp(path, "/dev/random"); }

static int open_device(const char *path) {
  const int file = memfd_create("random", MFD_CLOEXEC);
  if (ftruncate(file, DEVICE_BYTES) != 0) return -1;
  void *bytes = mmap(NULL, DEVICE_BYTES, PROT_WRITE, MAP_SHARED, file, 0);
  draw(path, bytes, DEVICE_BYTES);
  munmap(bytes, DEVICE_BYTES);
  return file;
}

REPLACE_OPEN(open, is_device(path), open_device(path))
REPLACE_OPEN(open64, is_device(path), open_device(path))
FILE *fopen(const char *path, const char *mode) { return is_device(path) ? fdopen(open_device(path), mode) : NEXT(fopen)(path, mode); }
FILE *fopen64(const char *path, const char *mode) { return is_device(path) ? fdopen(open_device(path), mode) : NEXT(fopen64)(path, mode); }

static int takes_effect(void) { return 1; }
