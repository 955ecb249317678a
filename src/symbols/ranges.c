#include "symbols/ranges.h"

static int by_start(const void *first, const void *second)
{
	const struct address_range *a = first;
	const struct address_range *b = second;
	return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->item, b->item);
}

void ranges_sort(address_ranges *ranges)
{
	/* The largest tables, which are the kernel's, arrive in order. */
	size_t sorted = 1;
	while (sorted < ranges->count && by_start(&ranges->at[sorted - 1], &ranges->at[sorted]) < 0)
		sorted++;
	if (sorted < ranges->count)
		array_sort(ranges, by_start);
}

/* Of the first `count` ranges, how many there are up to the last that reaches the address. */
static size_t reaching(const address_ranges *ranges, size_t count, uint64_t address)
{
	while (count > 0 && ranges->at[count - 1].end <= address)
		count = ranges->at[count - 1].enclosing;
	return count;
}

void ranges_link(address_ranges *ranges)
{
	for (size_t i = 0; i < ranges->count; i++)
		ranges->at[i].enclosing = (uint32_t)reaching(ranges, i, ranges->at[i].end);
}

const struct address_range *ranges_find(const address_ranges *ranges, uint64_t address)
{
	size_t at = 0;
	find_first(at, 0, ranges->count, ranges->at[at].start > address);
	size_t count = reaching(ranges, at, address);
	return count > 0 ? &ranges->at[count - 1] : NULL;
}

const struct address_range *ranges_find_latest(const address_ranges *ranges, uint64_t address)
{
	const struct address_range *latest = ranges_find(ranges, address);
	if (!latest)
		return NULL;
	for (size_t count = (size_t)(latest - ranges->at);
	     (count = reaching(ranges, count, address)) > 0; count--)
		if (ranges->at[count - 1].item > latest->item)
			latest = &ranges->at[count - 1];
	return latest;
}
