/* An index of address ranges that may nest, as symbols do, and inlined calls. */
#ifndef SERAC_SYMBOLS_RANGES_H
#define SERAC_SYMBOLS_RANGES_H

#include <stdint.h>

#include "base/array.h"

struct address_range {
	uint64_t start, end;
	uint32_t item;	    /* the owner's number for what lies there */
	uint32_t enclosing; /* the index of the range around this one, plus 1; or 0 */
};

typedef ARRAY(struct address_range) address_ranges;

static inline void ranges_add(address_ranges *ranges, uint64_t start, uint64_t end, size_t item)
{
	array_push(ranges, (struct address_range){start, end, (uint32_t)item, 0});
}

/* Orders the ranges by start, and then by item. */
void ranges_sort(address_ranges *ranges);

/* Makes sorted ranges fit for ranges_find(). */
void ranges_link(address_ranges *ranges);

/* Of the ranges that hold the address, the last in order, which is the innermost. NULL if none. */
const struct address_range *ranges_find(const address_ranges *ranges, uint64_t address);

/* Of the ranges that hold the address, the one with the highest item. NULL if none. */
const struct address_range *ranges_find_latest(const address_ranges *ranges, uint64_t address);

#endif
