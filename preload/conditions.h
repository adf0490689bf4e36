/*
 * What the conditions-NAME.c libraries share. Each is preloaded into a native scene's program to
 * change one thing. It defines NAME first, and is told what to do by these variables:
 *
 *   SAMESIM_CONDITION_NAME  a call's number, the setting before that call, and the setting from it on
 *   SAMESIM_TALLIES         a folder with a file NAME, in which it says that it took effect
 *   SAMESIM_TRACE           a file in which to describe that call, at which the program then ends
 */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define SETTING_LENGTH 3
#define MOST_FRAMES 32
#define LOCAL __thread __attribute__((tls_model("initial-exec")))

/* The function that ours hides. Before glibc 2.36, dlsym gives an obsolete pthread_cond_*. */
#define NEXT(name) ({ \
  static void *found; \
  if (!found && !strncmp(#name, "pthread_cond_", 13)) found = dlvsym(RTLD_NEXT, #name, "GLIBC_2.3.2"); \
  if (!found) found = dlsym(RTLD_NEXT, #name); \
  (__typeof__(&name))found; \
})

/* It is mapped, since a program that is stopped at a step has no chance to write it out. */
typedef struct { uint64_t has_loaded, has_escaped, calls; } Tally;

static Tally unshared, *tally = &unshared;
static uint64_t split_call;
static int64_t settings[2][SETTING_LENGTH];

/* Other libraries call ours before its constructor has run. So each call comes here, and nothing here allocates. */
static void read_settings(void) {
  static int is_read;
  if (is_read) return;
  is_read = 1;
  char *text = getenv("SAMESIM_CONDITION_" NAME), *folder = getenv("SAMESIM_TALLIES"), path[4096];
  if (!text || !folder) return;
  split_call = strtoull(text, &text, 10);
  for (int at = 0; at < 2 * SETTING_LENGTH; at++) settings[at / SETTING_LENGTH][at % SETTING_LENGTH] = strtoll(text, &text, 10);
  snprintf(path, sizeof path, "%s/" NAME, folder);
  const int file = openat(AT_FDCWD, path, O_RDWR);
  Tally *mapped = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped != MAP_FAILED) tally = mapped;
  close(file);
}

/* Whether the library can do its job in this process. */
static int takes_effect(void);

__attribute__((constructor)) static void report_loading(void) {
  read_settings();
  if (takes_effect()) tally->has_loaded = 1;
  else tally->has_escaped = 1;
}

/* Numbers a call, from 1. */
static inline uint64_t count_call(void) {
  read_settings();
  return __atomic_add_fetch(&tally->calls, 1, __ATOMIC_RELAXED);
}

static inline const int64_t *setting_of(uint64_t call) { return settings[call >= split_call]; }

/* If this is the call to trace: writes its name, its two values and its stack, and ends the program. */
static inline void trace_call(uint64_t call, const char *name, const char *format, int64_t before, int64_t after) {
  const char *path = call == split_call ? getenv("SAMESIM_TRACE") : NULL;
  if (!path) return;
  const int file = openat(AT_FDCWD, path, O_WRONLY | O_CREAT, 0600);
  char program[4096] = "";
  void *frames[MOST_FRAMES];
  if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) _exit(1);
  dprintf(file, "%s\n", name);
  for (int side = 0; side < 2; side++) {
    dprintf(file, format, (long long)(side ? after : before));
    dprintf(file, "\n");
  }
  for (int at = 0, count = backtrace(frames, MOST_FRAMES); at < count; at++) {
    Dl_info symbol;
    struct link_map *object;
    if (!dladdr1(frames[at], &symbol, (void **)&object, RTLD_DL_LINKMAP)) continue;
    /* A return address may be on the line after the call. */
    dprintf(file, "%lx %s\n", (unsigned long)frames[at] - object->l_addr - 1, *object->l_name ? object->l_name : program);
  }
  _exit(1);
}

static int is_static_program(const char *path) {
  const int file = openat(AT_FDCWD, path, O_RDONLY);
  ElfW(Ehdr) header;
  ElfW(Phdr) segment;
  int is_static = pread(file, &header, sizeof header, 0) == sizeof header && !memcmp(header.e_ident, ELFMAG, SELFMAG);
  for (int at = 0; is_static && at < header.e_phnum; at++) {
    const ssize_t length = pread(file, &segment, sizeof segment, header.e_phoff + at * sizeof segment);
    if (length == sizeof segment && segment.p_type == PT_INTERP) is_static = 0;
  }
  close(file);
  return is_static;
}

/* A launcher script loads the library, which says nothing of the program that it starts. */
int execve(const char *path, char *const args[], char *const variables[]) {
  int is_passed_on = 0;
  for (char *const *next = variables; next && *next; next++)
    if (!strncmp(*next, "LD_PRELOAD=", 11) && strstr(*next, "conditions-" NAME)) is_passed_on = 1;
  if (!is_passed_on || is_static_program(path)) tally->has_escaped = 1;
  return NEXT(execve)(path, args, variables);
}

/* Declares `args`, for a stand-in for syscall(). No system call has more than six. */
#define READ_SYSCALL_ARGS(number) \
  long args[6]; \
  va_list list; \
  va_start(list, number); \
  for (int at = 0; at < 6; at++) args[at] = va_arg(list, long); \
  va_end(list)

#define PASS_SYSCALL_ON(number) NEXT(syscall)(number, args[0], args[1], args[2], args[3], args[4], args[5])

/* Defines a stand-in for open() or open64(), which gives `answer` if `is_ours`. */
#define REPLACE_OPEN(name, is_ours, answer) \
  int name(const char *path, int flags, ...) { \
    va_list list; \
    va_start(list, flags); \
    const mode_t mode = va_arg(list, mode_t); \
    va_end(list); \
    return (is_ours) ? (answer) : NEXT(name)(path, flags, mode); \
  }
