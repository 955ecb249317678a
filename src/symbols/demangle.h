/* The names that linkers know, as people write them. */
#ifndef SERAC_SYMBOLS_DEMANGLE_H
#define SERAC_SYMBOLS_DEMANGLE_H

#include "base/text.h"

/* A C++, Rust or OCaml name without its parameters, or a Java method with them, as perf shows
 * it; any other name as it is. For free(). */
char *demangle(const char *name);

/* The same for Java alone: `Ljava/lang/String;charAt(I)C` is `java.lang.String.charAt(int)`. */
char *demangle_java(struct text name);

#endif
