/* libiberty has allocators with the names of base/alloc.h's. So this file does not include that
 * header, and calls the two demanglers that do not bring them into the program. */
#include "symbols/demangle.h"

#include <libiberty/demangle.h>
#include <stdlib.h>

static bool is_ocaml(struct text name)
{
	return text_starts(name, "caml") && name.length > 4 && name.at[4] >= 'A' &&
	       name.at[4] <= 'Z';
}

/* OCaml, which libiberty does not know, writes a dot as `__` and any other sign as `$` and hex. */
static char *demangle_ocaml(const char *rest)
{
	char *plain = text_copy(text_of(rest));
	char *out = plain;
	while (*rest) {
		if (rest[0] == '_' && rest[1] == '_') {
			*out++ = '.';
			rest += 2;
		} else if (rest[0] == '$' && is_hex_digit(rest[1]) && is_hex_digit(rest[2])) {
			*out++ = (char)strtol((char[]){rest[1], rest[2], '\0'}, NULL, 16);
			rest += 3;
		} else {
			*out++ = *rest++;
		}
	}
	*out = '\0';
	return plain;
}

char *demangle(const char *name)
{
	if (is_ocaml(text_of(name)))
		return demangle_ocaml(name + strlen("caml"));
	/* Rust's older names are valid C++ too, so Rust is asked first. */
	char *plain = rust_demangle(name, DMGL_NO_OPTS);
	if (!plain)
		plain = cplus_demangle_v3(name, DMGL_NO_OPTS);
	return plain ? plain : demangle_java(text_of(name));
}
