#include <math.h>

#include "base/unicode.h"
#include "formats/text/folded.h"
#include "formats/text/folded_probe.h"
#include "report/report.h"

/* A node's own line, or all the lines below it. The two need not sort next to each other:
 * `a 1` and `a;x 1` have `a b 1` between them. */
struct item {
	node_id node;
	bool below;
	size_t prefix_length; /* of the stack above the node */
	size_t key_at;
	struct text key; /* what its lines start with after that prefix; only while it is sorted */
};

struct writer {
	FILE *out;
	const struct graph *graph;
	bool escape;
	struct progress *progress;
	struct names *spellings;
	name_id *spelling_of; /* by name; NAME_ROOT until it is needed */
	struct buffer line, keys;
	ARRAY(struct item) pending; /* last to first */
};

/* A name as it can stand in a stack: a `;` that would end the frame becomes `:`. */
static void spell(struct buffer *out, struct text name)
{
	while (name.length > 0) {
		size_t end = folded_frame_end(name);
		buffer_add(out, text_before(name, end));
		if (end < name.length)
			buffer_add_byte(out, ':');
		name = text_from(name, MIN_OF(end + 1, name.length));
	}
	for (size_t i = 0; i < out->bytes.count; i++)
		if (out->bytes.at[i] == '\n')
			out->bytes.at[i] = ' ';
}

static struct text spelling(struct writer *writer, node_id node)
{
	name_id *known = &writer->spelling_of[graph_name(writer->graph, node)];
	if (*known == NAME_ROOT) {
		struct buffer spelt = {0};
		struct buffer escaped = {0};
		spell(&spelt, profile_name(writer->graph->profile, node));
		if (writer->escape)
			unicode_escape(&escaped, buffer_text(&spelt));
		*known = names_intern(writer->spellings,
				      buffer_text(writer->escape ? &escaped : &spelt));
		buffer_free(&spelt);
		buffer_free(&escaped);
	}
	return names_text(writer->spellings, *known);
}

static void add_frame(struct writer *writer, struct buffer *out, node_id node, bool is_last)
{
	struct text name = spelling(writer, node);
	if (graph_parent(writer->graph, node) == NODE_ROOT &&
	    (folded_cannot_start_line(name) || (is_last && folded_is_remark(name))))
		buffer_add_byte(out, ';');
	buffer_add(out, name);
}

static void add_counts(const struct writer *writer, struct buffer *out, node_id node)
{
	const struct weighting *weighting = &writer->graph->weighting;
	struct weight self = graph_self(writer->graph, node);
	/* A pair of files is multiplied first and then truncated, to agree with difffolded.pl to
	 * the last digit. */
	bool rounds = weighting_has_runs(weighting) || weighting->of_parts;
	if (rounds)
		self.of[BEFORE] *= weighting->scale;
	else if (weighting->normalized &&
		 weighting->side[BEFORE].total != weighting->side[AFTER].total)
		self.of[BEFORE] = trunc(self.of[BEFORE] * weighting->side[AFTER].total /
					weighting->side[BEFORE].total);
	for (int side = weighting->comparing ? BEFORE : AFTER; side < SIDES; side++) {
		if (rounds)
			self.of[side] = weighting_round(weighting, self.of[side], self.of[side]);
		buffer_add_byte(out, ' ');
		buffer_add(out, text_of(number_plain(self.of[side]).text));
	}
}

static void add_item(struct writer *writer, struct buffer *out, const struct item *item)
{
	add_frame(writer, out, item->node, !item->below);
	if (item->below)
		buffer_add_byte(out, ';');
	else
		add_counts(writer, out, item->node);
}

static void write_line(struct writer *writer)
{
	buffer_add_byte(&writer->line, '\n');
	fwrite(writer->line.bytes.at, 1, writer->line.bytes.count, writer->out);
}

static void queue(struct writer *writer, node_id node)
{
	struct weight self = graph_self(writer->graph, node);
	struct item item = {.node = node, .prefix_length = writer->line.bytes.count};
	if (self.of[BEFORE] > 0 || self.of[AFTER] > 0)
		array_push(&writer->pending, item);
	item.below = true;
	if (tree_first_child(writer->graph->profile->tree, node) != NODE_ROOT &&
	    graph_has(writer->graph, node))
		array_push(&writer->pending, item);
}

static int by_key_descending(const void *a, const void *b)
{
	return text_compare(((const struct item *)b)->key, ((const struct item *)a)->key);
}

static void sort_from(struct writer *writer, size_t first)
{
	size_t count = writer->pending.count - first;
	if (count < 2)
		return;
	struct item *items = writer->pending.at + first;
	buffer_truncate(&writer->keys, 0);
	for (size_t i = 0; i < count; i++) {
		items[i].key_at = writer->keys.bytes.count;
		add_item(writer, &writer->keys, &items[i]);
		items[i].key.length = writer->keys.bytes.count - items[i].key_at;
	}
	for (size_t i = 0; i < count; i++)
		items[i].key.at = writer->keys.bytes.at + items[i].key_at;
	qsort(items, count, sizeof *items, by_key_descending);
}

static void queue_children(struct writer *writer, node_id parent)
{
	const struct tree *tree = writer->graph->profile->tree;
	size_t first = writer->pending.count;
	for (node_id child = tree_first_child(tree, parent); child != NODE_ROOT;
	     child = tree_next_sibling(tree, child))
		queue(writer, child);
	sort_from(writer, first);
}

/* Starts the line with the stack down to a node, each frame followed by `;`. */
static void start_line(struct writer *writer, node_id node, node_list *path)
{
	buffer_truncate(&writer->line, 0);
	tree_path(writer->graph->profile->tree, NODE_ROOT, node, path);
	for (size_t i = 0; i < path->count; i++)
		add_item(writer, &writer->line, &(struct item){.node = path->at[i], .below = true});
}

/* A line costs as much as it is long. */
static bool continues(struct writer *writer, size_t done, size_t total)
{
	progress_spend(writer->progress, writer->line.bytes.count / 64);
	return !ferror(writer->out) && progress_continues(writer->progress, done, total);
}

static void write_sorted(struct writer *writer, node_id top, node_list *path)
{
	start_line(writer, graph_parent(writer->graph, top), path);
	if (top == NODE_ROOT) {
		queue_children(writer, top);
	} else {
		queue(writer, top);
		sort_from(writer, 0);
	}
	size_t nodes = profile_size(writer->graph->profile);
	for (size_t done = 0; writer->pending.count > 0 && continues(writer, done, nodes); done++) {
		struct item item = array_pop(&writer->pending);
		buffer_truncate(&writer->line, item.prefix_length);
		add_item(writer, &writer->line, &item);
		if (item.below)
			queue_children(writer, item.node);
		else
			write_line(writer);
	}
}

static void write_in_order(struct writer *writer, node_id top, node_list *path)
{
	const struct profile *profile = writer->graph->profile;
	int metric = writer->graph->weighting.side[AFTER].metric;
	size_t count = samples_count(profile->samples);
	for (size_t i = 0; i < count && continues(writer, i, count); i++) {
		if (!chart_takes_part(profile, metric, i, true) ||
		    !tree_within(profile->tree, profile_leaf(profile, i), top))
			continue;
		node_id leaf = profile_leaf(profile, i);
		start_line(writer, graph_parent(writer->graph, leaf), path);
		add_frame(writer, &writer->line, leaf, true);
		buffer_printf(&writer->line, " %s",
			      number_plain(profile_weight(profile, metric, i)).text);
		write_line(writer);
	}
}

void report_folded(FILE *out, struct view *view, bool in_time_order, bool escape)
{
	const struct pane *pane = view_pane(view);
	struct writer writer = {.out = out,
				.graph = pane->graph,
				.escape = escape,
				.progress = view->progress,
				.spellings = names_new()};
	writer.spelling_of =
		xcalloc(pane->graph->profile->names->entries.count, sizeof *writer.spelling_of);
	node_list path = {0};
	if (in_time_order)
		write_in_order(&writer, pane->zoom, &path);
	else
		write_sorted(&writer, pane->zoom, &path);
	array_free(&path);
	array_free(&writer.pending);
	buffer_free(&writer.line);
	buffer_free(&writer.keys);
	free(writer.spelling_of);
	names_release(writer.spellings);
}
