/* Interned frame names. Each distinct text has one small id, so trees compare integers. */
#ifndef SERAC_PROFILE_NAMES_H
#define SERAC_PROFILE_NAMES_H

#include <stdint.h>

#include "base/array.h"
#include "base/text.h"

typedef uint32_t name_id;

/* The root's text is "all", but a frame that happens to be called that gets an id of its own. This
 * id therefore also serves for "no name". */
enum { NAME_ROOT = 0 };

/* Bits, since one name may turn up as several kinds. */
enum kind { KIND_PLAIN = 1, KIND_KERNEL = 2, KIND_JIT = 4, KIND_INLINED = 8, KIND_WAKER = 16 };

/* What few names have, as bits. */
enum name_trait {
	TRAIT_DEFINED = 1, /* its line is that of the function's definition, and not one that ran */
	TRAIT_NUMERIC = 2, /* it is the key of a tag whose values the input gave as numbers */
};

struct name {
	struct text text; /* lives as long as the table */
	uint32_t hash;	  /* the same in every run */
	uint32_t kinds;	  /* 0 where the reader did not say */
	name_id file;	  /* a location that the reader kept out of the text, or NAME_ROOT */
	uint32_t line;
};

/* A text is known by 96 bits of its hash, so that a lookup fetches one slot and never the text.
 * Among a billion names, the chance that any two share them is below one in 10^11. */
struct name_slot {
	uint64_t low;
	uint32_t high;
	name_id id; /* NAME_ROOT when free */
};

/* Shared by a profile and all that is derived from it. Names are only ever added. */
struct names {
	ARRAY(struct name) entries;
	ARRAY(uint8_t) traits; /* by id, up to the last that has any */
	struct name_slot *slots;
	size_t slot_mask;
	ARRAY(char *) blocks; /* the texts' storage */
	char *spare;
	size_t spare_length;
	unsigned references;
};

/* Releasing NULL does nothing. */
struct names *names_new(void);
struct names *names_retain(struct names *names);
void names_release(struct names *names);

name_id names_intern(struct names *names, struct text text);

/* Interns many texts. This is much faster than a names_intern() for each, since their cache misses
 * overlap. */
void names_intern_all(struct names *names, const struct text *texts, size_t count, name_id *ids);

/* NAME_ROOT when the text is not in the table. */
name_id names_find(const struct names *names, struct text text);

/* The first records some line of a function, and the second the line of its definition. The first
 * location that either gives stays. */
void names_locate(struct names *names, name_id id, struct text file, uint32_t line);
void names_define(struct names *names, name_id id, struct text file, uint32_t line);

void names_add_trait(struct names *names, name_id id, enum name_trait trait);
bool names_has_trait(const struct names *names, name_id id, enum name_trait trait);

/* Gives a name the kinds, traits and location of one in another table, or in the same one. */
void names_inherit(struct names *names, name_id id, const struct names *from, name_id from_id);

/* Interns every name of `from`. Returns their new ids, indexed by the old, for free(). */
name_id *names_import(struct names *names, const struct names *from);

/* Returns a name's kind: the one that its reader gave, if that is a single kind and not plain, or
 * else the one that a suffix such as `_[k]` tells. */
enum kind names_kind(const struct names *names, name_id id);

/* Returns the text without a suffix such as `_[k]`. */
struct text names_without_suffix(struct text text);

static inline struct text names_text(const struct names *names, name_id id)
{
	return names->entries.at[id].text;
}

#endif
