#include "perf/mappings.h"

#include <string.h>

#include "perf/hash.h"

/* The position of the first mapping that ends above the address. */
static size_t first_above(const struct mappings *mappings, uint64_t address)
{
	size_t at = 0;
	find_first(at, 0, mappings->list.count, mappings->list.at[at].end > address);
	return at;
}

void mappings_add(struct mappings *mappings, struct mapping mapping)
{
	if (mapping.start >= mapping.end)
		return;
	const uint64_t fields[] = {mapping.start, mapping.end, mapping.shift,
				   (uintptr_t)mapping.module};
	for (size_t i = 0; i < COUNT_OF(fields); i++)
		mappings->hash = hash_add(mappings->hash, fields[i]);
	size_t first = first_above(mappings, mapping.start);
	size_t last = first;
	while (last < mappings->list.count && mappings->list.at[last].start < mapping.end)
		last++;

	/* The covered ones give way to the new one, with what sticks out on either side of it. */
	struct mapping pieces[3];
	size_t count = 0;
	if (first < last && mappings->list.at[first].start < mapping.start) {
		pieces[count] = mappings->list.at[first];
		pieces[count++].end = mapping.start;
	}
	pieces[count++] = mapping;
	if (first < last && mappings->list.at[last - 1].end > mapping.end) {
		pieces[count] = mappings->list.at[last - 1];
		pieces[count++].start = mapping.end;
	}
	size_t after = mappings->list.count - last;
	array_reserve(&mappings->list, first + count + after);
	memmove(mappings->list.at + first + count, mappings->list.at + last,
		after * sizeof mapping);
	memcpy(mappings->list.at + first, pieces, count * sizeof mapping);
	mappings->list.count = first + count + after;
}

const struct mapping *mappings_find(const struct mappings *mappings, uint64_t address)
{
	size_t at = first_above(mappings, address);
	return at < mappings->list.count && mappings->list.at[at].start <= address
		       ? &mappings->list.at[at]
		       : NULL;
}

void mappings_copy(struct mappings *to, const struct mappings *from)
{
	array_copy(&to->list, &from->list);
	to->hash = from->hash;
}

void mappings_free(struct mappings *mappings)
{
	array_free(&mappings->list);
}
