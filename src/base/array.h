/* Growable arrays of any type. A zeroed one is empty; growth invalidates pointers into it.
 * The macros take the array's address and may evaluate it more than once. */
#ifndef SERAC_BASE_ARRAY_H
#define SERAC_BASE_ARRAY_H

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))
#define MIN_OF(a, b) ((a) < (b) ? (a) : (b))
#define MAX_OF(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MAX_OF(MIN_OF(value, high), low)

/* Gives -1, 0 or 1, as qsort() needs. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define ARRAY(type)                                                                                \
	struct {                                                                                   \
		type *at;                                                                          \
		size_t count, capacity;                                                            \
	}

/* Makes room for `wanted` items in all. */
#define array_reserve(array, wanted)                                                               \
	((array)->at =                                                                             \
		 array_with_room((array)->at, &(array)->capacity, wanted, sizeof *(array)->at))

/* Lengthens the array to at least `wanted` items; the new ones are zero. */
#define array_extend(array, wanted)                                                                \
	((array)->at = array_zero_filled((array)->at, &(array)->count, &(array)->capacity, wanted, \
					 sizeof *(array)->at))

/* Appends an item, which must not be read from the array itself. */
#define array_push(array, ...)                                                                     \
	(array_reserve(array, (array)->count + 1), (array)->at[(array)->count++] = (__VA_ARGS__))

/* Sets an item, and lengthens the array with zeros if it ends before that. */
#define array_set(array, index, value)                                                             \
	((array)->count == (index) ? array_push(array, value)                                      \
				   : (array_extend(array, (index) + 1)[index] = (value)))
#define array_pop(array) ((array)->at[--(array)->count])
#define array_last(array) ((array)->at[(array)->count - 1])

#define array_sort(array, compare)                                                                 \
	((array)->count > 1 ? qsort((array)->at, (array)->count, sizeof *(array)->at, compare)     \
			    : (void)0)

/* Makes `to`, which must own nothing, a copy of `from`. */
#define array_copy(to, from)                                                                       \
	((to)->at = xmemdup((from)->at, (from)->count, sizeof *(from)->at),                        \
	 (to)->count = (to)->capacity = (from)->count)

/* Writes the items of `from` at `start` and on, which must not be before the end of `to`. A gap is
 * filled with zeros. Does nothing if `from` is empty. */
#define array_place(to, start, from)                                                               \
	((from)->count > 0 ? (void)memcpy(array_extend(to, (start) + (from)->count) + (start),     \
					  (from)->at, (from)->count * sizeof *(from)->at)          \
			   : (void)0)

/* Removes the items from `first` up to `end`. Does nothing to an empty array. */
#define array_remove(array, first, end)                                                            \
	((array)->count > 0 ? (memmove((array)->at + (first), (array)->at + (end),                 \
				       ((array)->count - (end)) * sizeof *(array)->at),            \
			       (void)((array)->count -= (end) - (first)))                          \
			    : (void)0)

#define array_free(array)                                                                          \
	(free((array)->at), (array)->at = NULL, (array)->count = (array)->capacity = 0)

/* A binary search. Sets `at` to the first index from `first` up to `end` for which `condition`, an
 * expression of `at`, holds; or to `end`. It must hold for every index after that one too. */
#define find_first(at, first, end, condition)                                                      \
	for (size_t low_ = (first), high_ = (end);                                                 \
	     (at) = low_ + (high_ - low_) / 2, low_ < high_;)                                      \
	(condition) ? (high_ = (at)) : (low_ = (at) + 1)

/* The rest is for the macros alone. */
void *array_grown(void *items, size_t *capacity, size_t wanted, size_t size)
	__attribute__((returns_nonnull));
void *array_zero_filled(void *items, size_t *count, size_t *capacity, size_t wanted, size_t size)
	__attribute__((returns_nonnull));

static inline void *array_with_room(void *items, size_t *capacity, size_t wanted, size_t size)
{
	return items && wanted <= *capacity ? items : array_grown(items, capacity, wanted, size);
}

#endif
