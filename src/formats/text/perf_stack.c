#include "formats/text/perf_stack.h"

#include "formats/perf_event.h"
#include "formats/text/perf_line.h"
#include "profile/location.h"

/* Past this many distinct lines all are forgotten, so that memory stays bounded. */
enum { LINES_REMEMBERED = 200000 };

/* Returns how many inlined frames follow a frame at its address. */
static size_t inlined_after(const struct perf_call *calls, size_t count, size_t at)
{
	size_t end = at + 1;
	while (end < count && calls[end].inlined && calls[end].address == calls[at].address)
		end++;
	return end - at - 1;
}

/* Whether the frame is the function that holds the inlined frames printed after it. perf marks a
 * holder as inlined too when its name in DWARF differs from its symbol. Such a holder is known by
 * being repeated as the last line at its address. */
static bool holds_next_frames(const struct perf_call *calls, size_t count, size_t at)
{
	if (!calls[at].inlined)
		return true;
	size_t last = at + inlined_after(calls, count, at);
	bool held_by_next = last + 1 < count && calls[last + 1].address == calls[at].address;
	return !held_by_next && calls[last].name == calls[at].name;
}

/* When perf unwinds by DWARF, it may print the leaf twice in a row. With frame pointers a repeated
 * leaf is real recursion, but those samples have no inlined frames and so never come here. */
static bool repeats_leaf(const struct perf_call *calls, size_t count)
{
	return count > 1 && !calls[0].inlined && calls[0].address == calls[1].address &&
	       calls[0].name == calls[1].name;
}

static bool contains(struct text whole, struct text part)
{
	return memmem(whole.at, whole.length, part.at, part.length) != NULL;
}

/* At one address perf prints inlined frames and then the function that holds them. Sometimes it
 * prints the holder first as well, or instead, which is not recursion. */
static void place_holders(perf_call_list *list, const struct builder *builder)
{
	struct perf_call *calls = list->at;
	size_t count = list->count;
	size_t kept = 0;
	for (size_t i = repeats_leaf(calls, count); i < count; i++) {
		struct perf_call holder = calls[i];
		bool among_inlined = kept > 0 && calls[kept - 1].inlined &&
				     calls[kept - 1].address == holder.address;
		size_t inlined = !among_inlined && holds_next_frames(calls, count, i)
					 ? inlined_after(calls, count, i)
					 : 0;
		for (size_t moved = 0; moved < inlined; moved++)
			calls[kept++] = calls[++i];
		if (inlined > 0 && i + 1 < count && calls[i + 1].address == holder.address &&
		    calls[i + 1].name == holder.name)
			holder = calls[++i];
		else if (inlined > 0 && contains(builder_text(builder, holder.name),
						 builder_text(builder, calls[kept - 1].name)))
			kept--; /* that call is the holder, under its short name */
		calls[kept++] = holder;
	}
	list->count = kept;
}

/* Rewrites calls, innermost first, so that a function that holds inlined calls comes once, directly
 * after them. Gives the inlined calls the module of their holder. */
static void arrange_inlined(perf_call_list *list, const struct builder *builder)
{
	place_holders(list, builder);
	for (size_t i = list->count; i-- > 1;) {
		struct perf_call *inner = &list->at[i - 1];
		if (inner->inlined && inner->module == NAME_ROOT &&
		    inner->address == list->at[i].address)
			inner->module = list->at[i].module;
	}
}

void perf_stack_add_frame(struct perf_stack *stack, struct reader *reader, struct text line)
{
	buffer_add(&stack->text, line);
	array_push(&stack->calls, (struct perf_call){.text_end = stack->text.bytes.count,
						     .input_line = reader->line});
	reader_allows_depth(reader, stack->calls.count);
}

void perf_stack_add_source(struct perf_stack *stack, struct reader *reader, struct text line)
{
	struct perf_call *call = &array_last(&stack->calls);
	stack->has_source = true;
	line = text_trim(perf_without_trailer(line));
	call->inlined = text_ends(line, " (inlined)");
	if (call->inlined)
		text_take_last_word(&line);
	line = text_trim(line);
	if (location_take_number(&line, &call->line) && call->line > 0)
		call->file = builder_name(reader->builder, line);
}

/* A frame without a symbol is named for its module, as `[libc.so.6]`. */
static name_id function_of(struct builder *builder, const struct perf_frame *frame)
{
	return frame->symbol.length > 0 ? builder_name(builder, frame->symbol)
					: perf_name_for_module(builder, frame->module);
}

static struct perf_site parse_site(struct builder *builder, struct text line)
{
	struct perf_frame frame;
	struct perf_site site = {.is_listing = perf_is_listing(line)};
	if (site.is_listing || !perf_parse_frame(line, &frame))
		return site;
	site.name = function_of(builder, &frame);
	site.kind = perf_frame_kind(&frame);
	site.is_chain = perf_is_inline_chain(frame.symbol);
	site.address = frame.address;
	if (site.kind == KIND_JIT)
		site.file = perf_locate_compiled(builder, site.name);
	if (frame.module.length > 0 && site.kind != KIND_INLINED)
		site.module = builder_name(builder, frame.module);
	return site;
}

/* Finds the site of each of the sample's lines, and parses only those that are new. */
static void identify_lines(struct perf_stack *stack, struct builder *builder)
{
	if (!stack->seen || stack->sites.count > LINES_REMEMBERED) {
		names_release(stack->seen);
		stack->seen = names_new();
		stack->sites.count = stack->plain_frames.count = 0;
	}
	size_t count = stack->calls.count;
	array_reserve(&stack->texts, count);
	array_reserve(&stack->ids, count);
	struct text text = buffer_text(&stack->text);
	for (size_t i = 0, start = 0; i < count; start = stack->calls.at[i++].text_end)
		stack->texts.at[i] =
			(struct text){text.at + start, stack->calls.at[i].text_end - start};
	names_intern_all(stack->seen, stack->texts.at, count, stack->ids.at);
	while (stack->sites.count < stack->seen->entries.count) {
		struct perf_site site =
			parse_site(builder, names_text(stack->seen, (name_id)stack->sites.count));
		array_push(&stack->sites, site);
	}
	array_extend(&stack->plain_frames, stack->sites.count);
}

/* Fills in the calls from their lines, and drops those that are no frames. Returns whether any is
 * inlined. */
static bool resolve(struct perf_stack *stack, struct reader *reader)
{
	struct perf_call *calls = stack->calls.at;
	bool any_inlined = false;
	size_t kept = 0;
	for (size_t i = 0; i < stack->calls.count; i++) {
		const struct perf_site *site = &stack->sites.at[stack->ids.at[i]];
		if (site->name == NAME_ROOT) {
			if (!site->is_listing)
				reader_skip_line(reader, calls[i].input_line,
						 "not a frame of perf script");
			continue;
		}
		struct perf_call *call = &calls[kept++];
		if (call != &calls[i])
			*call = calls[i];
		call->site = stack->ids.at[i];
		call->address = site->address;
		call->name = site->name;
		call->module = site->module;
		call->inlined |= site->kind == KIND_INLINED;
		any_inlined |= call->inlined;
	}
	stack->calls.count = kept;
	if (stack->starts_in_header && kept > 1)
		array_remove(&stack->calls, 0, 1);
	return any_inlined;
}

static void push_chain(struct perf_stack *stack, struct builder *builder, struct site site)
{
	struct text chain = builder_text(builder, site.function);
	for (; chain.length > 0; site.kind = KIND_INLINED) {
		site.function = builder_name(builder, perf_take_method(&chain));
		array_push(&stack->frames, builder_site(builder, &site));
	}
}

static void push_call(struct perf_stack *stack, struct builder *builder,
		      const struct perf_call *call)
{
	const struct perf_site *line = &stack->sites.at[call->site];
	struct site site = {
		.function = call->name,
		.module = call->module,
		.file = call->file != NAME_ROOT ? call->file : line->file,
		.line = call->line,
		.kind = call->inlined ? KIND_INLINED : line->kind,
	};
	if (line->is_chain) {
		push_chain(stack, builder, site);
	} else if (call->inlined || call->file != NAME_ROOT) {
		array_push(&stack->frames, builder_site(builder, &site));
	} else {
		frame_id *frame = &stack->plain_frames.at[call->site];
		if (*frame == NAME_ROOT)
			*frame = builder_site(builder, &site);
		array_push(&stack->frames, *frame);
	}
}

/* Most samples have only lines that stood for one plain frame before. Returns whether this one
 * does, and if so gives it those frames. */
static bool reuse_frames(struct perf_stack *stack)
{
	size_t count = stack->calls.count;
	if (count == 0 || stack->has_source || (stack->starts_in_header && count > 1))
		return false;
	frame_id *frames = array_reserve(&stack->frames, count);
	for (size_t i = 0; i < count; i++) {
		frames[i] = stack->plain_frames.at[stack->ids.at[count - 1 - i]];
		if (frames[i] == NAME_ROOT)
			return false;
	}
	stack->frames.count = count;
	stack->outermost = stack->sites.at[stack->ids.at[count - 1]].name;
	return true;
}

static void build_frames(struct perf_stack *stack, struct reader *reader)
{
	if (resolve(stack, reader))
		arrange_inlined(&stack->calls, reader->builder);
	stack->outermost = stack->calls.count > 0 ? array_last(&stack->calls).name : NAME_ROOT;
	stack->frames.count = 0;
	for (size_t i = stack->calls.count; i-- > 0;)
		push_call(stack, reader->builder, &stack->calls.at[i]);
	reader_allows_depth(reader, stack->frames.count);
}

void perf_stack_finish(struct perf_stack *stack, struct reader *reader)
{
	identify_lines(stack, reader->builder);
	if (!reuse_frames(stack))
		build_frames(stack, reader);
	stack->calls.count = 0;
	stack->starts_in_header = stack->has_source = false;
	buffer_truncate(&stack->text, 0);
}

void perf_stack_free(struct perf_stack *stack)
{
	names_release(stack->seen);
	array_free(&stack->calls);
	buffer_free(&stack->text);
	array_free(&stack->sites);
	array_free(&stack->plain_frames);
	array_free(&stack->texts);
	array_free(&stack->ids);
	array_free(&stack->frames);
}
