#include "analyze/siblings.h"

/* A frame that calls JIT code may have 200,000 children, with a few weights among them and
 * addresses for names. A crowd is sorted faster by counting than by comparing. */
enum { CROWD = 512, BYTE_VALUES = 256, INITIALS = 4, KEY_BYTES = INITIALS + 8 };

/* Doubles that are not negative are in the order of their bits. */
uint64_t siblings_rank(double width)
{
	uint64_t bits = 0;
	memcpy(&bits, &width, sizeof bits);
	return width > 0 ? ~bits : UINT64_MAX;
}

int siblings_compare(const void *left, const void *right)
{
	const struct sibling *a = left;
	const struct sibling *b = right;
	return a->rank != b->rank ? COMPARE(a->rank, b->rank) : text_compare(*a->name, *b->name);
}

/* Takes them from where the names first differ. */
static void add_initials(sibling_list *siblings)
{
	struct text shared = *siblings->at[0].name;
	for (size_t i = 1; i < siblings->count; i++)
		shared.length = text_common_prefix(shared, *siblings->at[i].name);
	for (size_t i = 0; i < siblings->count; i++) {
		struct sibling *sibling = &siblings->at[i];
		struct text rest = text_from(*sibling->name, shared.length);
		for (size_t at = 0; at < INITIALS; at++)
			sibling->initials = sibling->initials << 8 |
					    (at < rest.length ? (unsigned char)rest.at[at] : 0U);
	}
}

/* From the least significant: the initials, then the rank. */
static uint8_t key_byte(const struct sibling *sibling, unsigned place)
{
	return (uint8_t)(place < INITIALS ? sibling->initials >> 8 * place
					  : sibling->rank >> 8 * (place - INITIALS));
}

/* One pass of a radix sort, which keeps the order of equal bytes. */
static void sort_by_byte(sibling_list *siblings, sibling_list *spare, unsigned place)
{
	size_t starts[BYTE_VALUES + 1] = {0};
	for (size_t i = 0; i < siblings->count; i++)
		starts[key_byte(&siblings->at[i], place) + 1]++;
	if (starts[key_byte(&siblings->at[0], place) + 1] == siblings->count)
		return;
	for (size_t byte = 1; byte < BYTE_VALUES; byte++)
		starts[byte] += starts[byte - 1];
	for (size_t i = 0; i < siblings->count; i++)
		spare->at[starts[key_byte(&siblings->at[i], place)]++] = siblings->at[i];
	sibling_list sorted = *spare;
	*spare = *siblings;
	*siblings = sorted;
}

static void break_ties(sibling_list *siblings)
{
	const struct sibling *end = siblings->at + siblings->count;
	for (struct sibling *first = siblings->at, *next = first; first < end; first = next) {
		while (next < end && next->rank == first->rank && next->initials == first->initials)
			next++;
		if (next - first > 1)
			qsort(first, (size_t)(next - first), sizeof *first, siblings_compare);
	}
}

void siblings_sort(sibling_list *siblings)
{
	if (siblings->count < CROWD) {
		array_sort(siblings, siblings_compare);
		return;
	}
	add_initials(siblings);
	sibling_list spare = {0};
	array_extend(&spare, siblings->count);
	for (unsigned place = 0; place < KEY_BYTES; place++)
		sort_by_byte(siblings, &spare, place);
	array_free(&spare);
	break_ties(siblings);
}
