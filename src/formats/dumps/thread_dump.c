#include "formats/dumps/thread_dump.h"

#include "base/number.h"
#include "formats/head.h"
#include "formats/text/folded_probe.h"

struct text thread_dump_content(struct text line)
{
	return text_trim(text_from(line, text_starts(line, "\xef\xbb\xbf") ? 3 : 0));
}

name_id thread_dump_name(struct thread_dump *dump, struct text text)
{
	return text.length > 0 ? builder_name(dump->reader->builder, text) : NAME_ROOT;
}

bool thread_dump_take_line_number(struct text *place, uint32_t *line)
{
	size_t colon = text_find_last(*place, ':');
	if (colon == place->length)
		return false;
	struct text digits = text_from(*place, colon + 1);
	bool negative = text_starts(digits, "-");
	long number = 0;
	if (!number_parse_whole(text_from(digits, negative), INT32_MAX, &number))
		return false;
	*place = text_before(*place, colon);
	*line = negative ? 0 : (uint32_t)number;
	return true;
}

static void add_frame(struct thread_dump *dump, frame_id frame)
{
	if (reader_allows_depth(dump->reader, dump->frames.count + 1))
		array_push(&dump->frames, frame);
}

void thread_dump_add_site(struct thread_dump *dump, const struct site *site)
{
	add_frame(dump, builder_site(dump->reader->builder, site));
}

void thread_dump_add_label(struct thread_dump *dump, const char *label)
{
	add_frame(dump, thread_dump_name(dump, text_of(label)));
}

stack_id thread_dump_take_stack(struct thread_dump *dump, stack_id base)
{
	while (dump->frames.count > 0)
		base = builder_push(dump->reader->builder, base, array_pop(&dump->frames));
	return base;
}

context_id thread_dump_context(struct thread_dump *dump, const struct dump_tag *tags, size_t count)
{
	struct tag known[DUMP_TAG_LIMIT];
	size_t used = 0;
	for (size_t i = 0; i < count; i++)
		if (tags[i].value != NAME_ROOT)
			known[used++] = (struct tag){thread_dump_name(dump, text_of(tags[i].key)),
						     tags[i].value};
	return used > 0 ? builder_context(dump->reader->builder, known, used, NAME_ROOT)
			: CONTEXT_NONE;
}

void thread_dump_add_thread(struct thread_dump *dump, stack_id stack, context_id context)
{
	struct builder *builder = dump->reader->builder;
	int metric = builder_samples_metric(builder);
	builder_set_unordered(builder);
	builder_add(builder, stack, &(struct sample){.context = context});
	builder_weigh(builder, metric, 1);
	dump->threads++;
}

void thread_dump_note_cut(struct thread_dump *dump)
{
	if (dump->cuts == 0)
		dump->first_cut = dump->reader->line;
	dump->cuts += dump->last_cut != dump->reader->line;
	dump->last_cut = dump->reader->line;
}

bool thread_dump_finish(struct thread_dump *dump, const char *if_none)
{
	struct reader *reader = dump->reader;
	array_free(&dump->frames);
	if (dump->threads == 0 && reader->line > 0)
		return reader_fail(reader, if_none);
	if (dump->cuts == 1)
		reader_warn_of_loss(reader, "the dump is cut off at line %zu", dump->first_cut);
	if (dump->cuts > 1)
		reader_warn_of_loss(reader, "the dump is cut off in %zu places, first at line %zu",
				    dump->cuts, dump->first_cut);
	if (dump->cuts > 0)
		reader_advise(reader, "threads may be missing");
	return reader_ok(reader);
}

/* A message such as `panic: a;b 3` would pass for a stack, but for its label. */
static bool is_folded_stack(struct text line)
{
	struct text rest = line;
	return !text_ends(text_take_word(&rest), ":") && folded_is_stack(line);
}

static bool is_mostly_folded(struct text text)
{
	size_t lines = 0;
	size_t stacks = 0;
	for (struct text line; head_next_line(&text, &line); lines++)
		stacks += is_folded_stack(line);
	return stacks > 0 && 2 * stacks >= lines;
}

bool thread_dump_probe(struct text head, const char *word,
		       bool (*opens)(struct text line, struct text rest))
{
	if (!text_contains(head, word))
		return false;
	struct text rest = head;
	for (struct text line; head_next_line(&rest, &line);)
		if (opens(thread_dump_content(line), rest))
			return !is_mostly_folded(text_before(head, (size_t)(line.at - head.at))) &&
			       !is_mostly_folded(head);
	return false;
}
