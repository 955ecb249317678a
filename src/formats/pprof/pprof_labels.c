#include "formats/pprof/pprof_labels.h"

#include <inttypes.h>

enum { LABEL_LIMIT = 1000 };

typedef ARRAY(struct tag) tag_list;

/* Appends a label's value. A unit that only repeats the key, or says `count`, adds nothing. */
static void spell_value(struct pprof_tables *tables, const Pprof__Label *label, struct buffer *out)
{
	if (label->text != 0) {
		buffer_add(out, pprof_string(tables, label->text));
		return;
	}
	buffer_printf(out, "%" PRId64, label->number);
	struct text unit = pprof_string(tables, label->unit);
	if (unit.length > 0 && !text_is(unit, "count") &&
	    !text_equal(unit, pprof_string(tables, label->key)))
		buffer_printf(out, " %.*s", (int)unit.length, unit.at);
}

/* An encoder may leave out both an empty string and a zero. pprof ignores such a label. */
static bool has_value(const Pprof__Label *label)
{
	return label->text != 0 || label->number != 0 || label->unit != 0;
}

/* Fills `tags`, with one for each key. `keys` has each label's, or NAME_ROOT to pass it over. */
static void gather(struct pprof_tables *tables, const Pprof__Sample *sample, name_id *keys,
		   tag_list *tags)
{
	struct buffer value = {0};
	for (size_t first = 0; first < sample->n_labels; first++) {
		name_id key = keys[first];
		if (key == NAME_ROOT)
			continue;
		buffer_truncate(&value, 0);
		for (size_t i = first; i < sample->n_labels && value.bytes.count <= MIB; i++) {
			if (keys[i] != key)
				continue;
			if (i > first)
				buffer_add_byte(&value, ',');
			spell_value(tables, sample->labels[i], &value);
			if (sample->labels[i]->text == 0)
				builder_set_numeric(tables->reader->builder, key);
			keys[i] = NAME_ROOT;
		}
		if (value.bytes.count > MIB) {
			error_set(&tables->reader->error,
				  "a label is longer than the limit of 1 MiB");
			break;
		}
		array_push(tags, (struct tag){key, builder_name(tables->reader->builder,
								buffer_text(&value))});
	}
	buffer_free(&value);
}

static context_id context_of(struct pprof_tables *tables, const Pprof__Sample *sample)
{
	struct builder *builder = tables->reader->builder;
	if (sample->n_labels > LABEL_LIMIT) {
		error_set(&tables->reader->error, "a sample has more than the limit of %d labels",
			  LABEL_LIMIT);
		return CONTEXT_NONE;
	}
	name_id *keys = xcalloc(sample->n_labels, sizeof *keys);
	for (size_t i = 0; i < sample->n_labels; i++)
		if (has_value(sample->labels[i]))
			keys[i] =
				builder_name(builder, pprof_string(tables, sample->labels[i]->key));
	tag_list tags = {0};
	gather(tables, sample, keys, &tags);
	name_id root = sample->has_root ? builder_name(builder, pprof_string(tables, sample->root))
					: NAME_ROOT;
	context_id context = builder_context(builder, tags.at, tags.count, root);
	array_free(&tags);
	free(keys);
	return context;
}

context_id pprof_labels_context(struct pprof_labels *labels, struct pprof_tables *tables,
				struct text fields)
{
	if (fields.length == 0)
		return CONTEXT_NONE;
	if (!labels->sets)
		labels->sets = names_new();
	size_t set = names_intern(labels->sets, fields) - 1;
	if (set == labels->contexts.count) {
		Pprof__Sample *sample = pprof_unpack(tables, &pprof__sample__descriptor, fields);
		array_push(&labels->contexts, sample ? context_of(tables, sample) : CONTEXT_NONE);
		pprof_free_message(sample);
	}
	return labels->contexts.at[set];
}

void pprof_labels_free(struct pprof_labels *labels)
{
	names_release(labels->sets);
	array_free(&labels->contexts);
}
