/* Reading the memory of another process. A system call costs far more than its bytes do, so reads
 * are made in batches, or a page at a time. */
#ifndef SERAC_INTERPRETERS_REMOTE_H
#define SERAC_INTERPRETERS_REMOTE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/array.h"

struct remote_piece {
	uint64_t address;
	void *to;
	size_t size;
};

/* Whoever provides the memory embeds this. */
struct remote_memory {
	/* Returns whether all of the pieces could be read. */
	bool (*read)(struct remote_memory *memory, const struct remote_piece *pieces, size_t count);
};

static inline bool remote_read(struct remote_memory *memory, uint64_t address, void *to,
			       size_t size)
{
	return memory->read(memory, &(struct remote_piece){address, to, size}, 1);
}

enum { REMOTE_PAGE = 4096, REMOTE_PAGES_KEPT = 4 };

/* The latest few pages of a process. It starts with remote_pages_reset(). */
struct remote_pages {
	struct remote_memory *memory;
	bool failed; /* some read has, since the reset */
	uint64_t addresses[REMOTE_PAGES_KEPT];
	size_t count;
	unsigned char bytes[REMOTE_PAGES_KEPT][REMOTE_PAGE];
};

/* Forgets the pages, which the process may since have changed. */
void remote_pages_reset(struct remote_pages *pages, struct remote_memory *memory);

/* Both return 0, and set `failed`, if there is no such memory, so that one test after the last does
 * for all. A word must be aligned. */
uint64_t remote_word(struct remote_pages *pages, uint64_t address);
uint8_t remote_byte(struct remote_pages *pages, uint64_t address);

#endif
