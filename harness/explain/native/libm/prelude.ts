// What musl's libm takes from the rest of musl, said again without any system header.

/** Every name in the header has it, so that none meets one of the user's. */
export const PREFIX = 'samesim_libm_';

/** For the preprocessor, as the header is made. */
export const DEFINITIONS = `
#define hidden
#define weak_alias(name, alias)
#define inline __inline__
#define int32_t __INT32_TYPE__
#define int64_t __INT64_TYPE__
#define uint32_t __UINT32_TYPE__
#define uint64_t __UINT64_TYPE__
#define float_t float
#define double_t double
#define FLT_EVAL_METHOD 0
#define FLT_EPSILON 0x1p-23f
#define DBL_EPSILON 0x1p-52
#define DBL_MANT_DIG 53
#define LDBL_MANT_DIG 53
#define LDBL_MAX_EXP 1024
#define M_PI_2 1.57079632679489661923
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isnan __builtin_isnan
#define isinf __builtin_isinf
#define isfinite __builtin_isfinite
#define signbit __builtin_signbit
#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
`;

const cast = (name: string, from: string, to: string): string =>
  `static __inline__ ${to} ${PREFIX}${name}(${from} x) { ${to} y; __builtin_memcpy(&y, &x, sizeof y); return y; }`;

/** An instruction, since a call would break the link of a program that has no -lm. */
const squareRoot = (type: string, suffix: string, letter: string): string => `
static __inline__ ${type} ${PREFIX}sqrt${suffix}(${type} x) {
#if defined(__x86_64__)
  __asm__("sqrts${letter} %0, %0" : "+x"(x));
#elif defined(__aarch64__)
  __asm__("fsqrt %${letter}0, %${letter}0" : "+w"(x));
#else
  x = __builtin_sqrt${suffix}(x);
#endif
  return x;
}`;

/** The start of the header. Its exports are weak, so that every source file may include it. */
export const PRELUDE = `#pragma GCC system_header
#ifdef __FAST_MATH__
#error "no libm is portable under -ffast-math: remove that flag"
#endif
#define SAMESIM_LIBM_QUOTE(text) #text
#define SAMESIM_LIBM_LABEL(prefix, name) SAMESIM_LIBM_QUOTE(prefix) #name
#define SAMESIM_LIBM_EXPORT(result, name, parameters) \\
  result ${PREFIX}export_##name parameters __asm__(SAMESIM_LIBM_LABEL(__USER_LABEL_PREFIX__, name)); \\
  __attribute__((weak)) result ${PREFIX}export_##name parameters
${cast('asuint', 'float', '__UINT32_TYPE__')}
${cast('asfloat', '__UINT32_TYPE__', 'float')}
${cast('asuint64', 'double', '__UINT64_TYPE__')}
${cast('asdouble', '__UINT64_TYPE__', 'double')}
${squareRoot('double', '', 'd')}
${squareRoot('float', 'f', 's')}`;
