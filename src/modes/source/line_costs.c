#include "modes/source/line_costs.h"

#include "analyze/functions.h"
#include "modes/source/line_profile.h"

static struct text text_of_word(const struct names *words, name_id word)
{
	return word == NAME_ROOT ? TEXT("") : names_text(words, word);
}

/* Returns a cost for each frame, for free(), with no weights or children yet. */
static struct cost *describe_frames(const struct line_profile *lines)
{
	const struct name *words = lines->words->entries.at;
	struct cost *costs = xcalloc(lines->frames.count, sizeof *costs);
	for (size_t i = 1; i < lines->frames.count; i++) {
		const struct line_frame *frame = &lines->frames.at[i];
		const uint32_t parts[] = {costs[frame->parent].key, words[frame->function].hash,
					  words[frame->file].hash, frame->line,
					  (uint32_t)frame->address};
		costs[i] = (struct cost){
			.kind = (enum cost_kind)frame->kind,
			.function = text_of_word(lines->words, frame->function),
			.file = text_of_word(lines->words, frame->file),
			.line = frame->line,
			.block = frame->block,
			.address = frame->address,
			.parent = &costs[frame->parent],
		};
		for (size_t part = 0; part < COUNT_OF(parts); part++)
			costs[i].key =
				(costs[i].key ^ costs[i].key >> 15 ^ parts[part]) * 0x9e3779b1U;
	}
	return costs;
}

static void weigh(struct cost *costs, const struct line_profile *lines,
		  const struct weighting *weighting)
{
	struct graph *graph = graph_new(lines->profile, weighting, SORT_WEIGHT, WIDTHS_BOTH);
	function_list sums = {0};
	functions_collect(&sums, graph, (struct function_scope){.top = NODE_ROOT});
	costs[NAME_ROOT].total = graph_total(graph, NODE_ROOT);
	for (size_t i = 0; i < sums.count; i++) {
		costs[sums.at[i].name].total = sums.at[i].total;
		costs[sums.at[i].name].self = sums.at[i].self;
	}
	array_free(&sums);
	graph_free(graph);

	for (size_t i = lines->frames.count - 1; i > 0; i--)
		if (costs[i].kind != COST_CALLEE)
			cost_add(&costs[lines->frames.at[i].parent].self, costs[i].self);
}

static double both_sides(const struct cost *cost)
{
	return cost->total.of[BEFORE] + cost->total.of[AFTER];
}

static int compare_siblings(const void *first, const void *second)
{
	const struct cost *a = *(struct cost *const *)first;
	const struct cost *b = *(struct cost *const *)second;
	if (a->line != b->line)
		return COMPARE(a->line, b->line);
	/* Of blocks, the one in which most samples end comes first. */
	double self_a = a->self.of[BEFORE] + a->self.of[AFTER];
	double self_b = b->self.of[BEFORE] + b->self.of[AFTER];
	if (a->kind == COST_BODY && a->address + b->address != 0 && self_a != self_b)
		return COMPARE(self_b, self_a);
	if (both_sides(a) != both_sides(b))
		return COMPARE(both_sides(b), both_sides(a));
	return COMPARE(a->key, b->key);
}

/* Leaves out the frames that only dropped samples, or other metrics, have. */
static void link_children(struct cost *costs, size_t count)
{
	ARRAY(struct cost *) order = {0};
	for (size_t i = 1; i < count; i++)
		if (both_sides(&costs[i]) > 0)
			array_push(&order, &costs[i]);
	array_sort(&order, compare_siblings);
	while (order.count > 0) {
		struct cost *cost = array_pop(&order);
		struct cost *parent = &costs[cost->parent - costs];
		cost->next_sibling = parent->first_child;
		parent->first_child = cost;
	}
	array_free(&order);
}

struct line_costs line_costs_of(const struct profile *profile, const struct weighting *weighting,
				name_id function, enum cost_grain grain)
{
	struct function_frames frames = function_frames_find(profile, function);
	struct line_profile lines = line_profile_new(profile, &frames, grain);
	struct cost *costs = describe_frames(&lines);
	weigh(costs, &lines, weighting);
	link_children(costs, lines.frames.count);
	struct line_costs result = {
		costs, frames.defined_at,	 frames.running_at, lines.blocks, lines.has_code,
		costs, names_retain(lines.words)};
	lines.blocks = (code_blocks){0};
	line_profile_free(&lines);
	free(frames.names);
	return result;
}

void line_costs_free(struct line_costs *costs)
{
	array_free(&costs->blocks);
	free(costs->storage);
	names_release(costs->words);
}

static bool have_lines(const struct line_costs *costs)
{
	if (costs->defined_at == DEFINED_SOMEWHERE && costs->function->first_child)
		return true;
	for (const struct cost *body = costs->function->first_child; body;
	     body = body->next_sibling)
		for (const struct cost *line = body->first_child; line; line = line->next_sibling)
			if (line->line > 0)
				return true;
	return false;
}

static bool have_addresses(const struct line_costs *costs)
{
	for (const struct cost *body = costs->function->first_child; body;
	     body = body->next_sibling)
		if (costs->blocks.at[body->block].image)
			return true;
	return false;
}

bool line_costs_have_places(const struct line_costs *costs, enum cost_grain grain)
{
	return grain == BY_LINE ? have_lines(costs) : have_addresses(costs);
}

const struct cost *cost_child(const struct cost *cost, enum cost_kind kind)
{
	const struct cost *child = cost->first_child;
	while (child && child->kind != kind)
		child = child->next_sibling;
	return child;
}

void cost_add(struct weight *sum, struct weight more)
{
	for (int track = 0; track < TRACKS; track++)
		sum->of[track] += more.of[track];
}

void cost_subtract(struct weight *rest, struct weight part)
{
	for (int track = 0; track < TRACKS; track++) {
		double difference = rest->of[track] - part.of[track];
		/* Rounding must not leave a weight where there is none. */
		rest->of[track] = difference > rest->of[track] * 1e-12 ? difference : 0;
	}
}
