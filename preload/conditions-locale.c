/* Changes nothing. A C library falls back in silence from a locale that it lacks, so this asks the program's own. */
#define NAME "locale"
#include "conditions.h"
#include <locale.h>

static int takes_effect(void) {
  const locale_t locale = newlocale(LC_ALL_MASK, "", (locale_t)0);
  if (locale) freelocale(locale);
  return locale != (locale_t)0;
}
