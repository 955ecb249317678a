/* Takes a protocol buffer apart, a field at a time. protobuf-c can only unpack a whole message,
 * with several allocations for each sample, and cannot be stopped. So a profile's own fields and
 * its samples are split here, and the library unpacks the rest. */
#ifndef SERAC_FORMATS_PPROF_PPROF_WIRE_H
#define SERAC_FORMATS_PPROF_PPROF_WIRE_H

#include <stdint.h>

#include "base/text.h"

/* The field numbers of pprof.proto that are needed without the library. */
enum profile_field {
	PROFILE_SAMPLE_TYPE = 1,
	PROFILE_SAMPLE = 2,
	PROFILE_MAPPING = 3,
	PROFILE_LOCATION = 4,
	PROFILE_FUNCTION = 5,
	PROFILE_STRING = 6,
	PROFILE_PERIOD_TYPE = 11,
	PROFILE_COMMENT = 13,
	PROFILE_LAST_STANDARD = 15,
	PROFILE_SAVED = 1000,
};

/* The value of Saved.version. It changes only if an older serac would misread a newer file, and
 * a file has the lowest that serves. */
enum { PPROF_VERSION_OF_PROFILES = 1, PPROF_VERSION_OF_COMPARISONS = 2 };

/* What the names of BEFORE's sample types start with, since no two types may have one name. */
#define PPROF_BEFORE_PREFIX "before:"

enum { PPROF_TYPE_LIMIT = 256 };

/* A merge of many inputs is saved with no more than this many warnings of each kind. */
enum { PPROF_WARNINGS_OF_A_KIND = 10 };

/* Without this limit, a few bytes of a sample could stand for a million frames. */
enum { PPROF_INLINED_LIMIT = 1000 };

enum wire_type { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5 };
enum wire_result { WIRE_TAKEN, WIRE_CUT_SHORT, WIRE_MALFORMED };

struct wire_field {
	uint64_t number;
	enum wire_type type;
	uint64_t value;	   /* of a varint; otherwise the length that the field claims */
	struct text bytes; /* the field without its tag and length */
};

/* Removes a number of 7 bits to the byte, lowest first, from `*rest`. */
static inline enum wire_result wire_take_varint(struct text *rest, uint64_t *value)
{
	enum { LONGEST = 10 };
	uint64_t sum = 0;
	for (size_t i = 0; i < LONGEST; i++) {
		if (i == rest->length)
			return WIRE_CUT_SHORT;
		unsigned char byte = (unsigned char)rest->at[i];
		sum |= (uint64_t)(byte & 0x7f) << 7 * i;
		if (byte < 0x80) {
			*rest = text_from(*rest, i + 1);
			*value = sum;
			return WIRE_TAKEN;
		}
	}
	return WIRE_MALFORMED;
}

/* Removes a field from `*rest`, or else leaves it alone. Of a field that is cut short, `*field`
 * gets what has arrived, and zeros for the rest. */
enum wire_result wire_take_field(struct text *rest, struct wire_field *field);

#endif
