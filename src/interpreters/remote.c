#include "interpreters/remote.h"

void remote_pages_reset(struct remote_pages *pages, struct remote_memory *memory)
{
	pages->memory = memory;
	pages->failed = false;
	pages->count = 0;
}

/* Returns the copy of an address, or NULL. */
static const unsigned char *copy_of(struct remote_pages *pages, uint64_t address)
{
	uint64_t page = address - address % REMOTE_PAGE;
	for (size_t i = 0; i < MIN_OF(pages->count, REMOTE_PAGES_KEPT) && !pages->failed; i++)
		if (pages->addresses[i] == page)
			return pages->bytes[i] + address % REMOTE_PAGE;
	size_t slot = pages->count++ % REMOTE_PAGES_KEPT;
	pages->addresses[slot] = page;
	pages->failed =
		pages->failed || !remote_read(pages->memory, page, pages->bytes[slot], REMOTE_PAGE);
	return pages->failed ? NULL : pages->bytes[slot] + address % REMOTE_PAGE;
}

uint64_t remote_word(struct remote_pages *pages, uint64_t address)
{
	uint64_t word = 0;
	pages->failed = pages->failed || address % sizeof word != 0;
	const unsigned char *copy = copy_of(pages, address);
	if (copy)
		memcpy(&word, copy, sizeof word);
	return word;
}

uint8_t remote_byte(struct remote_pages *pages, uint64_t address)
{
	const unsigned char *copy = copy_of(pages, address);
	return copy ? *copy : 0;
}
