/*
 * An allocator in the place of malloc, and so of operator new. Its setting is the byte that fills
 * fresh memory, whether addresses fall, and whether the stack is filled too. The two orders mirror
 * each other, so any two blocks lie otherwise in one of them than in a plain run.
 */
#define NAME "heap"
#include "conditions.h"
#include <malloc.h>
#include <sched.h>

enum { FILL, FALLS, FILLS_STACK };

#define REGION_START ((void *)0x200000000000)
#define REGION_BYTES ((size_t)1 << 39)
/* A program may reserve far more than the machine has, and touch little of it. */
#define MOST_FILLED_BYTES ((size_t)256 << 20)
#define LEAST_RELEASED_BYTES ((size_t)1 << 20)
#define PAGE_BYTES ((size_t)getpagesize())
#define FILLED_STACK_BYTES (512 << 10)
#define CLASSES 160

/* It lies just before what the program gets. */
typedef struct Header {
  struct Header *next_free;
  char *block;
  size_t size, size_class;
} Header;

/*
 * A block has one offset, from the region's start if addresses rise and from its end if they fall. So
 * its address turns on its own call's setting alone, and explain cannot blame an earlier call for it.
 */
static char *start, *end;
static size_t used_bytes;
static Header *free_lists[CLASSES];
static char is_locked;

static void lock(void) { while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE)) sched_yield(); }
static void unlock(void) { __atomic_clear(&is_locked, __ATOMIC_RELEASE); }

/* Four sizes to each doubling, from 64 bytes. */
static size_t bytes_of(size_t size_class) { return (4 + size_class % 4) << (4 + size_class / 4); }
static Header *header_of(void *memory) { return (Header *)memory - 1; }
static int is_ours(void *memory) { return (char *)memory > start && (char *)memory <= end; }
static uintptr_t round_up(uintptr_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

static void reserve_region(void) {
  for (size_t bytes = REGION_BYTES; !start && bytes > 0; bytes /= 2) {
    char *region = mmap(REGION_START, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (region == MAP_FAILED) continue;
    start = region;
    end = region + bytes;
  }
}

static char *take_block(size_t size_class, int falls, int *is_reused) {
  const size_t bytes = bytes_of(size_class);
  lock();
  reserve_region();
  const size_t half = (size_t)(end - start) / 2;
  Header *freed = free_lists[size_class];
  size_t offset = used_bytes;
  const int has_room = freed || bytes <= half - used_bytes;
  *is_reused = freed != NULL;
  if (freed) {
    free_lists[size_class] = freed->next_free;
    offset = freed->block < start + half ? (size_t)(freed->block - start) : (size_t)(end - freed->block) - bytes;
  } else if (has_room) {
    used_bytes += bytes;
  }
  unlock();
  if (!has_room) return NULL;
  return falls ? end - offset - bytes : start + offset;
}

static void *allocate(size_t size, size_t alignment, int is_zeroed) {
  const uint64_t call = count_call();
  const int64_t *setting = setting_of(call);
  if (settings[0][FILL] != settings[1][FILL]) trace_call(call, "an allocation", "filled with 0x%02llx", settings[0][FILL], settings[1][FILL]);
  else trace_call(call, "an allocation", "", 0, 0);
  if (size > REGION_BYTES || alignment > REGION_BYTES) return errno = ENOMEM, NULL;
  if (alignment < 16) alignment = 16;
  size_t size_class = 0;
  while (bytes_of(size_class) < sizeof(Header) + size + alignment - 16) size_class++;
  int is_reused;
  char *block = take_block(size_class, setting[FALLS], &is_reused);
  if (!block) return errno = ENOMEM, NULL;
  void *memory = (void *)round_up((uintptr_t)block + sizeof(Header), alignment);
  *header_of(memory) = (Header){ NULL, block, size, size_class };
  if (!is_zeroed) memset(memory, setting[FILL], size < MOST_FILLED_BYTES ? size : MOST_FILLED_BYTES);
  else if (is_reused) memset(memory, 0, size);
  return memory;
}

void free(void *memory) {
  if (!is_ours(memory)) return;
  Header *header = header_of(memory);
  if (header->size >= LEAST_RELEASED_BYTES)
    madvise((void *)round_up((uintptr_t)memory, PAGE_BYTES), (header->size / PAGE_BYTES - 1) * PAGE_BYTES, MADV_DONTNEED);
  lock();
  Header **list = &free_lists[header->size_class];
  header->next_free = *list;
  *list = header;
  unlock();
}

void *realloc(void *memory, size_t size) {
  if (!memory) return allocate(size, 0, 0);
  if (size == 0) return free(memory), NULL;
  Header *header = header_of(memory);
  const size_t room = header->block + bytes_of(header->size_class) - (char *)memory;
  if (size <= room) {
    if (size > header->size) memset((char *)memory + header->size, setting_of(tally->calls)[FILL], size - header->size);
    header->size = size;
    return memory;
  }
  void *moved = allocate(size, 0, 0);
  if (!moved) return NULL;
  memcpy(moved, memory, header->size);
  free(memory);
  return moved;
}

void *calloc(size_t count, size_t size) {
  size_t total;
  return allocate(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total, 0, 1);
}

int posix_memalign(void **memory, size_t alignment, size_t size) {
  void *allocated = allocate(size, alignment, 0);
  if (allocated) *memory = allocated;
  return allocated ? 0 : ENOMEM;
}

void *malloc(size_t size) { return allocate(size, 0, 0); }
void *memalign(size_t alignment, size_t size) { return allocate(size, alignment, 0); }
void *aligned_alloc(size_t alignment, size_t size) { return allocate(size, alignment, 0); }
void *valloc(size_t size) { return allocate(size, PAGE_BYTES, 0); }
void *pvalloc(size_t size) { return allocate(round_up(size, PAGE_BYTES), PAGE_BYTES, 0); }
size_t malloc_usable_size(void *memory) { return is_ours(memory) ? header_of(memory)->size : 0; }

__attribute__((constructor)) static void fill_stack(void) {
  read_settings();
  if (!settings[1][FILLS_STACK]) return;
  volatile char *stack = __builtin_alloca(FILLED_STACK_BYTES);
  for (size_t at = 0; at < FILLED_STACK_BYTES; at++) stack[at] = settings[1][FILL];
}

/* A malloc that is linked into the program comes before ours. */
static int takes_effect(void) {
  void *(*volatile in_use)(size_t) = dlsym(RTLD_DEFAULT, "malloc");
  pthread_atfork(lock, unlock, unlock);
  return is_ours(in_use(1));
}
