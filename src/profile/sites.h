/* Where in a program a frame was. A format that has only names uses a name as its frame, and pays
 * nothing for this table. */
#ifndef SERAC_PROFILE_SITES_H
#define SERAC_PROFILE_SITES_H

#include "profile/image.h"
#include "profile/names.h"

/* A frame is a name_id, or FRAME_SITE plus an index into the table of sites. */
typedef uint32_t frame_id;
#define FRAME_SITE UINT32_C(0x80000000)

/* How a site was named, as bits, so that it can be named alike from better files. Saved profiles
 * hold these numbers. */
enum site_flag {
	SITE_PROVISIONAL = 1, /* its binary had no DWARF, or was not found */
	SITE_UNNAMED = 2,     /* its name only stands in for a symbol */
	SITE_IN_CALL = 4,     /* its address is the last byte of a call */
	SITE_UNWOUND = 8,     /* calls that are inlined at its address are frames of their own */
	SITE_FLAGS = 15,
};

/* All but `function` may be zero, which means unknown. */
struct site {
	name_id function;
	name_id module, file; /* whole paths */
	uint32_t line;	      /* the one that was running */
	uint32_t column; /* where the function is defined, which tells apart those on one line */
	enum kind kind;
	unsigned flags;
	uint64_t address;
	struct image *image;	  /* the build in which `address` lies */
	struct debug_info *debug; /* finds the file and line of `address`, if `file` is unknown */
};

/* A zeroed one is empty. */
struct sites {
	ARRAY(struct site) entries;
	struct names *keys; /* interns each site's bytes, so that an equal site is found again */
};

frame_id sites_intern(struct sites *sites, const struct site *site);

/* Makes a frame stand for another site. Two frames may then have equal sites. */
void sites_replace(struct sites *sites, frame_id frame, const struct site *site);

/* Interns every site of `from`, whose names are `names[name]` here. Returns their new frames,
 * by index, for free(). */
frame_id *sites_import(struct sites *sites, const struct sites *from, const name_id *names);
void sites_free(struct sites *sites);

/* Returns what is known of a frame. Of a bare name, that is only the function. */
static inline struct site sites_at(const struct sites *sites, frame_id frame)
{
	return frame >= FRAME_SITE ? sites->entries.at[frame - FRAME_SITE]
				   : (struct site){.function = frame};
}

#endif
