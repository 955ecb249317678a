/* The values in a chunk, which are decoded where they lie and only when they are asked for. Fields
 * are found by name, since their order differs between JDKs. Whatever is missing reads as nothing:
 * 0, an empty text, or an object without fields. */
#ifndef SERAC_FORMATS_JFR_JFR_VALUES_H
#define SERAC_FORMATS_JFR_JFR_VALUES_H

#include "formats/jfr/jfr_types.h"

struct jfr_chunk {
	struct jfr_cursor events; /* spans them all */
	struct jfr_types types;
	double start; /* in nanoseconds after the start of the first chunk */
	uint64_t start_ticks;
	double tick; /* in nanoseconds */
};

/* Zeroed, it is a missing value. */
struct jfr_value {
	const struct jfr_field *field;
	uint64_t bits; /* a number, a constant's key, or else the value's offset */
};

/* An object's later fields are passed over. Only an application's own events have so many. */
enum { JFR_FIELDS_KEPT = 32 };

struct jfr_object {
	const struct jfr_field *fields;
	size_t count;
	uint64_t bits[JFR_FIELDS_KEPT];
};

void jfr_take_object(struct jfr_cursor *cursor, const struct jfr_type *type,
		     struct jfr_object *object);

/* Takes the constants in a checkpoint event, and notes where they are. */
void jfr_take_constants(struct jfr_chunk *chunk, struct jfr_cursor *cursor);

/* Reads the object that a value holds or refers to. False if there is none. */
bool jfr_open(const struct jfr_chunk *chunk, struct jfr_value value, struct jfr_object *object);

static inline struct jfr_value jfr_get(const struct jfr_object *object, const char *name)
{
	struct text wanted = text_of(name);
	for (size_t i = 0; i < object->count; i++)
		if (text_equal(object->fields[i].name, wanted))
			return (struct jfr_value){&object->fields[i], object->bits[i]};
	return (struct jfr_value){0};
}

/* Returns a number that counts something. A negative one comes to 0. */
static inline double jfr_amount(struct jfr_value value)
{
	return value.bits <= INT64_MAX ? (double)value.bits : 0;
}

/* Opens a value, and gets one of its fields. */
struct jfr_value jfr_member(const struct jfr_chunk *chunk, struct jfr_value value,
			    const char *name);

/* Returns a cursor at an array of objects, which begins with its count. For another value the
 * cursor is empty. */
struct jfr_cursor jfr_array(const struct jfr_chunk *chunk, struct jfr_value value);

/* Appends a string, or the string that an object such as a symbol wraps. */
void jfr_add_text(const struct jfr_chunk *chunk, struct jfr_value value, struct buffer *out);

/* Appends a class's name as Java spells it: `java.util.Map$Entry`, `byte[]`. */
void jfr_add_class_name(const struct jfr_chunk *chunk, struct jfr_value class, struct buffer *out);

#endif
