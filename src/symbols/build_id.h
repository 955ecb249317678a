/* The number that a linker gives to one build of a binary. */
#ifndef SERAC_SYMBOLS_BUILD_ID_H
#define SERAC_SYMBOLS_BUILD_ID_H

#include "base/text.h"

/* In bytes. perf keeps only the start of a long one, which debug files go by in full. */
enum { BUILD_ID_BYTES = 20, LONGEST_BUILD_ID = 64 };

struct build_id {
	char hex[2 * LONGEST_BUILD_ID + 1]; /* empty when it is not known */
};

struct build_id build_id_of(struct text bytes);

/* Reads one that is written in hexadecimal. Any other text gives an unknown one. */
struct build_id build_id_parse(struct text hex);

/* The build id among ELF notes in this machine's byte order, if there is one. */
struct build_id build_id_in_notes(struct text notes);

static inline bool build_id_known(const struct build_id *id)
{
	return id->hex[0] != '\0';
}

/* Whether a file's id is the one recorded, which perf may have cut, or padded with zeros. */
bool build_id_matches(const struct build_id *recorded, const struct build_id *found);

#endif
