/* musl's libm as a shared library, for libm.c to answer from. The build includes the code. */
#ifndef SAMESIM_PORTABLE_LIBM
#error "compile this with -include portable-libm.h"
#endif
