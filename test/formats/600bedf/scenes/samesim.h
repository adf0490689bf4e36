/*
 * samesim.h: makes a C99 or C++ program a samesim scene, and gives a game the same digest as samesim's.
 * It needs only the C library. The calls and the protocol are experimental; see docs/native.md.
 * SPDX-License-Identifier: MIT
 *
 *   samesim_scene scene;
 *   samesim_start(&scene);
 *   create_world(scene.seed);
 *   for (uint64_t step = 0; step <= scene.last_step; step++) {
 *     if (step > 0) advance_world();
 *     for (each entity) samesim_add(&scene, id, &transform);
 *     samesim_end_step(&scene, step);
 *   }
 *   return 0;
 */
#ifndef SAMESIM_H
#define SAMESIM_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The records of the layouts f32, f64 (and mm) and fixed, whose values are raw Q32.32. */
typedef struct samesim_transform { float x, y, z, qx, qy, qz, qw; } samesim_transform;
typedef struct samesim_transform_f64 { double x, y, z, qx, qy, qz, qw; } samesim_transform_f64;
typedef struct samesim_transform_fixed { int64_t x, y, z, qx, qy, qz, qw; } samesim_transform_fixed;

/* C99 has no static_assert, and an array of negative size does not compile. */
typedef char samesim_transform_must_be_28_bytes_with_no_padding[sizeof(samesim_transform) == 28 && sizeof(float) == 4 ? 1 : -1];
typedef char samesim_transform_f64_must_be_56_bytes_with_no_padding[sizeof(samesim_transform_f64) == 56 && sizeof(double) == 8 ? 1 : -1];
typedef char samesim_transform_fixed_must_be_56_bytes_with_no_padding[sizeof(samesim_transform_fixed) == 56 ? 1 : -1];

/* ---- Internals ---- */

#define SAMESIM_LONGEST_NAME 200
#define SAMESIM_LONGEST_LINE 256

/* Reads the bits of one of a record's values, which are 4 or 8 bytes wide. */
static inline uint64_t samesim_bits_(const void *values, size_t index, size_t width) {
  uint32_t narrow;
  uint64_t wide;
  if (width == 4) {
    memcpy(&narrow, (const char *)values + index * 4, 4);
    return narrow;
  }
  memcpy(&wide, (const char *)values + index * 8, 8);
  return wide;
}

/* ---- The digest, for a game's own desync check. A scene does not need it. ---- */

#define SAMESIM_FNV_OFFSET_BASIS UINT64_C(0xcbf29ce484222325)

/* Folds bytes into an FNV-1a 64 hash, which starts at SAMESIM_FNV_OFFSET_BASIS. */
static inline uint64_t samesim_fnv1a(uint64_t hash, const void *bytes, size_t length) {
  for (size_t at = 0; at < length; at++) hash = (hash ^ ((const unsigned char *)bytes)[at]) * UINT64_C(0x100000001b3);
  return hash;
}

/* Little-endian, whatever the CPU is. */
static inline uint64_t samesim_fold_(uint64_t hash, uint64_t bits, size_t width) {
  unsigned char bytes[8];
  for (size_t at = 0; at < 8; at++) bytes[at] = (unsigned char)(bits >> (8 * at));
  return samesim_fnv1a(hash, bytes, width);
}

static inline uint64_t samesim_digest_(const void *records, size_t count, size_t width) {
  uint64_t hash = SAMESIM_FNV_OFFSET_BASIS;
  for (size_t index = 0; index < count * 7; index++) hash = samesim_fold_(hash, samesim_bits_(records, index, width), width);
  /* The count is 8 bytes everywhere, though size_t is 4 on wasm32. */
  return samesim_fold_(hash, (uint64_t)count, 8);
}

static inline uint64_t samesim_digest(const samesim_transform *records, size_t count) { return samesim_digest_(records, count, 4); }
static inline uint64_t samesim_digest_f64(const samesim_transform_f64 *records, size_t count) { return samesim_digest_(records, count, 8); }
static inline uint64_t samesim_digest_fixed(const samesim_transform_fixed *records, size_t count) { return samesim_digest_(records, count, 8); }

/* ---- The scene. Use it from one thread. ---- */

typedef struct samesim_scene {
  uint64_t last_step; /* Report every step from 0 to this one. */
  uint64_t seed;
  uint64_t lines_;
  size_t length_;
  char buffer_[1024]; /* No more than a C library writes at once, so that other output cannot land inside a line. */
} samesim_scene;

static inline void samesim_fail_(const char *reason) {
  fprintf(stderr, "samesim.h: %s\n", reason);
  exit(1);
}

static inline void samesim_flush_(samesim_scene *scene) {
  fflush(stdout);
  if (fwrite(scene->buffer_, 1, scene->length_, stdout) != scene->length_ || fflush(stdout) != 0) samesim_fail_("standard output is closed");
  scene->length_ = 0;
}

static inline void samesim_text_(samesim_scene *scene, const char *text) {
  const size_t length = strlen(text);
  memcpy(scene->buffer_ + scene->length_, text, length);
  scene->length_ += length;
}

static inline void samesim_decimal_(samesim_scene *scene, const char *before, uint64_t value) {
  char digits[21];
  size_t first = 20;
  digits[first] = '\0';
  do digits[--first] = (char)('0' + value % 10); while ((value /= 10) != 0);
  samesim_text_(scene, before);
  samesim_text_(scene, digits + first);
}

static inline void samesim_hex_(samesim_scene *scene, const void *values, size_t count, size_t width) {
  char *next = scene->buffer_ + scene->length_;
  for (size_t index = 0; index < count; index++) {
    const uint64_t bits = samesim_bits_(values, index, width);
    *next++ = ' ';
    for (size_t digit = width * 2; digit-- > 0;) *next++ = "0123456789abcdef"[(bits >> (4 * digit)) & 15];
  }
  scene->length_ += count * (width * 2 + 1);
}

static inline void samesim_begin_line_(samesim_scene *scene, const char *words) {
  if (scene->length_ + SAMESIM_LONGEST_LINE > sizeof scene->buffer_) samesim_flush_(scene);
  samesim_text_(scene, "@samesim ");
  samesim_text_(scene, words);
  scene->lines_++;
}

static inline void samesim_entity_(samesim_scene *scene, const char *words, uint64_t id, const void *values, size_t count, size_t width) {
  samesim_begin_line_(scene, words);
  samesim_hex_(scene, values, count, width);
  samesim_decimal_(scene, " ", id);
  samesim_text_(scene, "\n");
}

static inline void samesim_name_(samesim_scene *scene, const char *name) {
  if (name[0] == '\0' || strlen(name) > SAMESIM_LONGEST_NAME || strpbrk(name, "\r\n") != NULL) {
    fprintf(stderr, "samesim.h: a reading is named \"%s\"\n", name);
    samesim_fail_("give each reading a name of 1 to 200 bytes, on one line");
  }
  samesim_text_(scene, " ");
  samesim_text_(scene, name);
  samesim_text_(scene, "\n");
}

/* Whether samesim started the program, for a game that is a scene only then. */
static inline int samesim_is_running(void) { return getenv("SAMESIM_LAST_STEP") != NULL && getenv("SAMESIM_SEED") != NULL; }

/* Call it once, before the others. */
static inline void samesim_start(samesim_scene *scene) {
  const char *last_step = getenv("SAMESIM_LAST_STEP"), *seed = getenv("SAMESIM_SEED");
  memset(scene, 0, sizeof *scene);
  if (last_step == NULL || seed == NULL) {
    samesim_fail_("this program is a scene. Run it with `npx samesim sanity`, or set SAMESIM_LAST_STEP and SAMESIM_SEED");
    return;
  }
  scene->last_step = strtoull(last_step, NULL, 10);
  scene->seed = strtoull(seed, NULL, 10);
  samesim_begin_line_(scene, "start 1\n");
  samesim_flush_(scene);
  scene->lines_ = 0;
}

/* Report every entity at every step, in the engine's own order. */
static inline void samesim_add(samesim_scene *scene, uint64_t id, const samesim_transform *transform) {
  samesim_entity_(scene, "add f32", id, transform, 7, 4);
}

static inline void samesim_add_f64(samesim_scene *scene, uint64_t id, const samesim_transform_f64 *transform) {
  samesim_entity_(scene, "add f64", id, transform, 7, 8);
}

static inline void samesim_add_fixed(samesim_scene *scene, uint64_t id, const samesim_transform_fixed *transform) {
  samesim_entity_(scene, "add i64", id, transform, 7, 8);
}

/* It takes doubles so that none is narrowed in silence. A float passes through exactly, and suits the layout f32. */
static inline void samesim_add2d(samesim_scene *scene, uint64_t id, double x, double y, double angle) {
  const double values[3] = { x, y, angle };
  samesim_entity_(scene, "add2d f64", id, values, 3, 8);
}

static inline void samesim_add2d_fixed(samesim_scene *scene, uint64_t id, int64_t x, int64_t y, int64_t angle) {
  const int64_t values[3] = { x, y, angle };
  samesim_entity_(scene, "add2d i64", id, values, 3, 8);
}

/* Reports a decorative entity, which is counted and never hashed. */
static inline void samesim_skip(samesim_scene *scene, uint64_t id) { samesim_entity_(scene, "skip", id, NULL, 0, 0); }

/* Readings are other sim state, by name. In JavaScript this one is a number, and the next two are bigints. */
static inline void samesim_reading(samesim_scene *scene, const char *name, double value) {
  samesim_begin_line_(scene, "reading f64");
  samesim_hex_(scene, &value, 1, 8);
  samesim_name_(scene, name);
}

static inline void samesim_reading_i64(samesim_scene *scene, const char *name, int64_t value) {
  samesim_begin_line_(scene, "reading i64");
  samesim_hex_(scene, &value, 1, 8);
  samesim_name_(scene, name);
}

static inline void samesim_reading_u64(samesim_scene *scene, const char *name, uint64_t value) {
  samesim_begin_line_(scene, "reading u64");
  samesim_hex_(scene, &value, 1, 8);
  samesim_name_(scene, name);
}

/* Says that what was reported since the last call is the state after `step` steps. Pass the sim's own count. */
static inline void samesim_end_step(samesim_scene *scene, uint64_t step) {
  const uint64_t lines = scene->lines_;
  samesim_begin_line_(scene, "step");
  samesim_decimal_(scene, " ", step);
  samesim_decimal_(scene, " ", lines);
  samesim_text_(scene, "\n");
  samesim_flush_(scene);
  scene->lines_ = 0;
}

/* For a scene with a replay: reads the next step's input, as JSON, into `json`, and returns it. */
static inline const char *samesim_input(char *json, int size) {
  if (fgets(json, size, stdin) == NULL) samesim_fail_("there is no more input. Give the scene a replay, and read one input for each step from 1");
  if (strchr(json, '\n') == NULL) samesim_fail_("an input is longer than the buffer given to samesim_input()");
  json[strcspn(json, "\r\n")] = '\0';
  return json;
}

#endif
