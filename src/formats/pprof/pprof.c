/* pprof's protocol buffer, from Go and many others. Its gzip wrapper is off before it gets here.
 * A sample refers to tables that may come after it, so a profile is held until it ends. One that
 * serac saved says where its tables end, and its samples are read as they arrive. */
#include "formats/format.h"
#include "formats/pprof/pprof_wire.h"

enum { SIGNS_TO_BE_SURE = 4 };

static bool is_message(uint64_t number)
{
	return number < PROFILE_STRING || number == PROFILE_PERIOD_TYPE || number == PROFILE_SAVED;
}

/* Whether a field of a profile has the wire type that its number calls for. */
static bool has_right_type(const struct wire_field *field)
{
	if (is_message(field->number) || field->number == PROFILE_STRING)
		return field->type == WIRE_BYTES;
	return field->type == WIRE_VARINT || field->number > PROFILE_LAST_STANDARD ||
	       (field->number == PROFILE_COMMENT && field->type == WIRE_BYTES);
}

/* Counts the varint fields numbered 1 or 2, which each of pprof's messages has and text does not.
 * Returns -1 for bytes that are no message. */
static int signs_in_message(struct text message)
{
	int signs = 0;
	struct wire_field field;
	while (wire_take_field(&message, &field) == WIRE_TAKEN)
		signs += field.number <= 2 && field.type == WIRE_VARINT;
	return message.length == 0 ? signs : -1;
}

/* The format has no magic number, so this looks for signs of it in the first few fields: a message
 * as above, a sample, or the empty string with which the table of strings starts. */
static bool probe(struct text head)
{
	int signs = 0;
	enum wire_result result = WIRE_TAKEN;
	while (signs < SIGNS_TO_BE_SURE && result == WIRE_TAKEN) {
		struct wire_field field;
		result = wire_take_field(&head, &field);
		if (result != WIRE_TAKEN)
			break;
		int inside = is_message(field.number) ? signs_in_message(field.bytes) : 0;
		if (inside < 0 || !has_right_type(&field) ||
		    (field.number > PROFILE_LAST_STANDARD && signs == 0))
			return false;
		signs += inside > 0 || field.number == PROFILE_SAMPLE ||
			 (field.number == PROFILE_STRING && field.bytes.length == 0);
	}
	return signs > 0 && result != WIRE_MALFORMED;
}

#ifdef HAVE_PROTOBUF_C
#include "formats/pprof/pprof_comparison.h"
#include "formats/pprof/pprof_samples.h"

enum { HELD_LIMIT = 500 * MIB, FIELD_LIMIT = 16 * MIB, ENTRY_LIMIT = 10000000, FIRST_ROOM = 4096 };

struct parser {
	struct pprof_tables tables;
	size_t taken; /* bytes */
	struct buffer held;
};

/* Takes the profile's next field, and gives all its bytes too. False at the end or on failure. */
static bool next_field(struct parser *parser, struct wire_field *field, struct text *whole)
{
	struct reader *reader = parser->tables.reader;
	parser->tables.offset = parser->taken;
	do {
		*whole = stream_peek(reader->in);
		struct text rest = *whole;
		enum wire_result result = wire_take_field(&rest, field);
		if (result == WIRE_MALFORMED || (result == WIRE_TAKEN && !has_right_type(field)))
			return pprof_damaged(&parser->tables, "a field is damaged");
		if (field->type == WIRE_BYTES && field->value > FIELD_LIMIT)
			return pprof_damaged(&parser->tables,
					     "a field claims more than the limit of 16 MiB");
		if (result == WIRE_TAKEN) {
			whole->length -= rest.length;
			parser->taken += whole->length;
			stream_skip(reader->in, whole->length);
			return reader_continues(reader);
		}
	} while (stream_fill(reader->in));
	return stream_peek(reader->in).length > 0 &&
	       pprof_damaged(&parser->tables, "it is truncated within a field");
}

static bool hold_fields(struct parser *parser)
{
	struct reader *reader = parser->tables.reader;
	struct wire_field field = {0};
	struct text whole;
	size_t entries = 0;
	while (field.number != PROFILE_SAVED && next_field(parser, &field, &whole)) {
		if (parser->taken > HELD_LIMIT)
			return error_set(&reader->error,
					 "larger than this format's limit of %d MiB, uncompressed",
					 HELD_LIMIT / MIB);
		entries += field.number != PROFILE_SAMPLE;
		if (entries > ENTRY_LIMIT)
			return error_set(&reader->error, "it has more than the limit of 10,000,000 "
							 "strings, functions and locations");
		/* The room doubles from a power of two, so that it never passes 512 MiB. */
		while (parser->held.bytes.capacity <= parser->taken)
			array_reserve(&parser->held.bytes,
				      MAX_OF(parser->held.bytes.capacity + 1, FIRST_ROOM));
		buffer_add(&parser->held, whole);
	}
	return reader_ok(reader);
}

static void read_saved_samples(struct parser *parser, struct pprof_samples *samples)
{
	struct reader *reader = parser->tables.reader;
	struct wire_field field;
	struct text whole;
	while (next_field(parser, &field, &whole)) {
		if (field.number == PROFILE_SAMPLE)
			pprof_samples_add(samples, field.bytes);
		else if (field.number <= PROFILE_LAST_STANDARD)
			pprof_damaged(&parser->tables, "another profile is joined to it");
	}
	if (builder_count(reader->builder) != parser->tables.header->saved->sample_count)
		pprof_damaged(
			&parser->tables,
			"it lacks some of the samples that were saved, as when it is truncated");
}

static void recall_history(struct pprof_tables *tables, const Pprof__Saved *saved)
{
	enum { LONGEST_TEXT = 1000 };
	size_t counts[WARNING_KINDS] = {0};
	for (size_t i = 0; i < saved->n_warnings; i++) {
		/* A later serac may know more kinds, and a check must not pass in spite of one. */
		uint32_t number = saved->warnings[i]->kind;
		bool known = number > WARNING_TRANSIENT && number < WARNING_KINDS;
		enum warning_kind kind = known ? (enum warning_kind)number : WARNING_LOSS;
		struct text text = pprof_string(tables, saved->warnings[i]->text);
		text.length = MIN_OF(text.length, LONGEST_TEXT);
		if (counts[kind]++ < PPROF_WARNINGS_OF_A_KIND)
			array_push(&tables->reader->warnings,
				   (struct warning){kind, text_copy(text), .remembered = true});
	}
	for (size_t i = 0; i < saved->n_endings; i++)
		tables->reader->ended_by[MIN_OF(saved->endings[i], ENDING_INTERRUPT)] = true;
}

static name_id name_or_none(struct pprof_tables *tables, int64_t string)
{
	struct text text = pprof_string(tables, string);
	return text.length > 0 ? builder_name(tables->reader->builder, text) : NAME_ROOT;
}

static void note_sampling(struct pprof_tables *tables)
{
	const Pprof__Profile *header = tables->header;
	struct sampling sampling = {.period = header->period, header->start, header->duration};
	if (header->period_type) {
		sampling.event = name_or_none(tables, header->period_type->name);
		sampling.unit = name_or_none(tables, header->period_type->unit);
	}
	builder_set_sampling(tables->reader->builder, sampling);
}

static void read_samples(struct parser *parser)
{
	struct reader *reader = parser->tables.reader;
	const Pprof__Saved *saved = parser->tables.header->saved;
	if (saved && saved->version > PPROF_VERSION_OF_COMPARISONS) {
		error_set(&reader->error, "a newer serac saved it, and is needed to open it");
		return;
	}
	if (saved)
		recall_history(&parser->tables, saved);
	note_sampling(&parser->tables);
	if (!saved || !saved->ordered)
		builder_set_unordered(reader->builder);
	struct pprof_samples *samples = pprof_samples_new(&parser->tables);
	pprof_comparison_begin(&parser->tables);
	if (saved)
		read_saved_samples(parser, samples);
	else
		pprof_samples_add_all(samples, buffer_text(&parser->held));
	pprof_comparison_end(&parser->tables);
	pprof_samples_free(samples);
}

static bool read_pprof(struct reader *reader)
{
	struct parser parser = {.tables.reader = reader};
	if (hold_fields(&parser) && pprof_tables_index(&parser.tables, buffer_text(&parser.held)))
		read_samples(&parser);
	pprof_tables_free(&parser.tables);
	buffer_free(&parser.held);
	return reader_ok(reader);
}
#endif

const struct format format_pprof = {
	.name = "pprof",
	.title = "a pprof profile",
	.probe = probe,
#ifdef HAVE_PROTOBUF_C
	.read = read_pprof,
#endif
	.needs = "protobuf-c",
};
