#include "report/pprof_label_writer.h"

#include <inttypes.h>
#include <stdio.h>

/* A number, and its unit if it has one. */
struct quantity {
	int64_t number;
	struct text unit;
};

/* Reads `250` or `250 ms`, but only if the reader would spell it in just that way again. */
static bool parse_quantity(struct text text, struct text key, struct quantity *quantity)
{
	char digits[24] = "";
	char again[sizeof digits];
	struct text word = text_before(text, text_find(text, " "));
	memcpy(digits, word.at, MIN_OF(word.length, sizeof digits - 1));
	*quantity = (struct quantity){strtoll(digits, NULL, 10),
				      text_from(text, MIN_OF(word.length + 1, text.length))};
	snprintf(again, sizeof again, "%" PRId64, quantity->number);
	bool unit_shows = quantity->unit.length > 0 && !text_is(quantity->unit, "count") &&
			  !text_equal(quantity->unit, key);
	return text_is(word, again) && (word.length == text.length || unit_shows);
}

/* A key that had several numbers has them with commas between. */
static bool is_numeric(const struct names *names, struct tag tag)
{
	struct text key = names_text(names, tag.key);
	struct text rest = names_text(names, tag.value);
	bool is_id = text_is(key, "pid") || text_is(key, "tid") || text_is(key, "cpu");
	bool numeric = names_has_trait(names, tag.key, TRAIT_NUMERIC)
			       ? rest.length > 0 && !text_ends(rest, ",")
			       : is_id && text_all(rest, is_digit);
	for (struct quantity unused; numeric && rest.length > 0;)
		numeric = parse_quantity(text_take_until(&rest, ','), key, &unused);
	return numeric;
}

static void add_tag(struct label_writer *writer, struct table_writer *tables, struct tag tag)
{
	const struct names *names = tables->samples->names;
	Pprof__Label label = PPROF__LABEL__INIT;
	label.has_key = true;
	label.key = table_writer_name(tables, tag.key);
	if (!is_numeric(names, tag)) {
		label.has_text = true;
		label.text = table_writer_name(tables, tag.value);
		array_push(&writer->labels, label);
		return;
	}
	for (struct text rest = names_text(names, tag.value); rest.length > 0;) {
		struct quantity quantity;
		parse_quantity(text_take_until(&rest, ','), names_text(names, tag.key), &quantity);
		label.has_number = true;
		label.number = quantity.number;
		/* pprof drops a zero that has no unit. The key is the unit that it would assume. */
		label.has_unit = quantity.unit.length > 0 || quantity.number == 0;
		label.unit = quantity.unit.length > 0 ? table_writer_string(tables, quantity.unit)
						      : label.key;
		array_push(&writer->labels, label);
	}
}

void label_writer_fill(struct label_writer *writer, struct table_writer *tables, context_id context,
		       Pprof__Sample *message)
{
	if (context != writer->context) {
		const struct context *entry = &tables->samples->contexts.entries.at[context];
		writer->context = context;
		writer->labels.count = writer->pointers.count = 0;
		for (size_t i = 0; i < entry->tag_count; i++)
			add_tag(writer, tables, entry->tags[i]);
		for (size_t i = 0; i < writer->labels.count; i++)
			array_push(&writer->pointers, &writer->labels.at[i]);
	}
	message->n_labels = writer->pointers.count;
	message->labels = writer->pointers.at;
}

void label_writer_free(struct label_writer *writer)
{
	array_free(&writer->labels);
	array_free(&writer->pointers);
}
