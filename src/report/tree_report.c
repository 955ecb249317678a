#include "report/tree_report.h"

#include "analyze/own_code.h"
#include "base/unicode.h"
#include "widgets/label.h"

enum {
	COLUMNS = 3,
	DEEPEST_ROOMY = 16,   /* a deeper tree is indented by one blank a level, and not two */
	LONGEST_INDENT = 100, /* after which the indentation starts again from the left */
	ROOM_FOR_NAME = 24,   /* on a terminal, where it starts again sooner */
};

/* A frame, or the sum of some light siblings. */
struct tree_line {
	node_id node; /* NODE_NONE for a sum */
	node_id sibling;
	size_t depth;
	size_t summed; /* how many siblings */
	struct weight total;
};

typedef ARRAY(struct tree_line) line_list;

struct outline {
	const struct pane *pane;
	double percent;
	struct outlet outlet;
	line_list lines;

	int widths[COLUMNS];
	int step;      /* of the indentation */
	size_t levels; /* how many there are before it starts again */
};

/* Pushes a node's children so that the heaviest is on top, and under them the sum of the light. */
static void push_children(const struct outline *outline, line_list *pending, node_id node,
			  size_t depth)
{
	struct graph *graph = outline->pane->graph;
	double least = graph_width(graph, outline->pane->zoom) * outline->percent / 100;
	struct children children = graph_children(graph, node);
	struct tree_line light = {NODE_NONE, NODE_NONE, depth};
	uint32_t end = children.end;
	for (; end > children.first && graph->slots.at[end - 1].width < least; end--) {
		struct weight total = graph_total(graph, graph->slots.at[end - 1].node);
		light.total.of[BEFORE] += total.of[BEFORE];
		light.total.of[AFTER] += total.of[AFTER];
		light.summed++;
	}
	if (light.summed > 0)
		array_push(pending, light);
	for (uint32_t slot = end; slot-- > children.first;) {
		node_id child = graph->slots.at[slot].node;
		node_id sibling = child == children.heaviest ? children.runner_up
							     : graph->slots.at[slot - 1].node;
		array_push(pending,
			   (struct tree_line){child, sibling, depth, 0, graph_total(graph, child)});
	}
}

static void list_lines(struct outline *outline)
{
	const struct pane *pane = outline->pane;
	line_list pending = {0};
	if (pane->zoom == NODE_ROOT)
		push_children(outline, &pending, NODE_ROOT, 0);
	else
		array_push(&pending,
			   (struct tree_line){pane->zoom, NODE_NONE,
					      .total = graph_total(pane->graph, pane->zoom)});
	while (pending.count > 0) {
		struct tree_line line = array_pop(&pending);
		array_push(&outline->lines, line);
		if (line.node != NODE_NONE)
			push_children(outline, &pending, line.node, line.depth + 1);
	}
	array_free(&pending);
}

/* In a reversed graph, the first frame is where the weight was spent, and the rest are callers. */
static struct numeral self_of(const struct pane *pane, const struct tree_line *line)
{
	const struct graph *graph = pane->graph;
	if (line->node == NODE_NONE ||
	    (pane->reversed && graph_parent(graph, line->node) != NODE_ROOT))
		return (struct numeral){"-"};
	struct weight self = pane->reversed ? line->total : graph_self(graph, line->node);
	return weighting_amount(&graph->weighting, self.of[AFTER]);
}

static struct numeral figure_of(const struct pane *pane, const struct tree_line *line, int column)
{
	const struct graph *graph = pane->graph;
	const double *total = line->total.of;
	if (!pane->changes)
		return column == 0   ? weighting_amount(&graph->weighting, total[AFTER])
		       : column == 1 ? number_percent(total[AFTER],
						      graph_total(graph, pane->zoom).of[AFTER], 1)
				     : self_of(pane, line);
	if (line->node == NODE_NONE && column == SIDES)
		return (struct numeral){"-"};
	if (column == SIDES) {
		struct change change = change_of_node(graph, line->node, BASIS_TOTAL);
		return change_summary_with_doubt(&change);
	}
	double scale = column == BEFORE ? graph->weighting.scale : 1;
	return weighting_amount(&graph->weighting, total[column] * scale);
}

static const char *title_of(const struct pane *pane, int column)
{
	static const char *const titles[][COLUMNS] = {{"# TOTAL", "SHARE", "SELF"},
						      {"# BEFORE", "AFTER", "CHANGE"}};
	return titles[pane->changes != NULL][column];
}

static int name_column(const struct outline *outline)
{
	return outline->widths[0] + outline->widths[1] + outline->widths[2] + 2 * COLUMNS;
}

static size_t measure(struct outline *outline)
{
	size_t deepest = 0;
	for (int column = 0; column < COLUMNS; column++)
		outline->widths[column] = (int)strlen(title_of(outline->pane, column));
	for (size_t i = 0; i < outline->lines.count; i++) {
		const struct tree_line *line = &outline->lines.at[i];
		deepest = MAX_OF(deepest, line->depth);
		for (int column = 0; column < COLUMNS; column++) {
			int width =
				unicode_width(text_of(figure_of(outline->pane, line, column).text));
			outline->widths[column] = MAX_OF(outline->widths[column], width);
		}
	}
	int room = outline->outlet.width > 0
			   ? outline->outlet.width - name_column(outline) - ROOM_FOR_NAME
			   : LONGEST_INDENT;
	room = CLAMP(room, DEEPEST_ROOMY, LONGEST_INDENT);
	outline->step = deepest <= DEEPEST_ROOMY && 2 * deepest < (size_t)room ? 2 : 1;
	outline->levels = (size_t)(room / outline->step) + 1;
	return deepest;
}

static void add_name(struct buffer *out, const struct outline *outline,
		     const struct tree_line *line)
{
	const struct profile *profile = outline->pane->graph->profile;
	size_t indent = line->depth % outline->levels;
	buffer_printf(out, "%*s", (int)indent * outline->step, "");
	if (line->depth > indent)
		buffer_printf(out, "+%zu ", line->depth - indent);
	if (line->node == NODE_NONE) {
		buffer_printf(out, "[%s more, under %g%%]",
			      number_readable((double)line->summed).text, outline->percent);
		return;
	}
	struct text name = profile_name(profile, line->node);
	struct text rival =
		line->sibling != NODE_NONE ? profile_name(profile, line->sibling) : TEXT("");
	/* A tree is for people even in a file. */
	struct buffer whole = {0};
	label_whole(&whole, name);
	outlet_add_name(out, outline->outlet, unicode_width(buffer_text(out)),
			outline->outlet.width > 0 ? name : buffer_text(&whole), rival);
	buffer_free(&whole);
}

static void write_line(FILE *out, const struct outline *outline, const struct tree_line *line)
{
	struct buffer text = {0};
	for (int column = 0; column < COLUMNS; column++) {
		struct numeral figure = figure_of(outline->pane, line, column);
		buffer_printf(&text, "%*s%s  ",
			      outline->widths[column] - unicode_width(text_of(figure.text)), "",
			      figure.text);
	}
	add_name(&text, outline, line);
	fprintf(out, "%s\n", buffer_string(&text));
	buffer_free(&text);
}

void tree_write_lines(FILE *out, const struct view *view, double percent, struct outlet outlet)
{
	const struct pane *pane = &view->scene->panes[PANE_MAIN];
	struct outline outline = {pane, percent, outlet};
	list_lines(&outline);
	if (measure(&outline) >= outline.levels)
		fprintf(out, "# +%zu before a name stands for that many more levels\n",
			outline.levels);
	fprintf(out, "#%*s  %*s  %*s  %s\n", outline.widths[0] - 1, title_of(pane, 0) + 1,
		outline.widths[1], title_of(pane, 1), outline.widths[2], title_of(pane, 2),
		pane->reversed ? "FUNCTION, then its callers" : "FUNCTION, then what it calls");
	for (size_t i = 0; i < outline.lines.count; i++)
		write_line(out, &outline, &outline.lines.at[i]);
	array_free(&outline.lines);
}

/* Writes a line of the heading, and empties the text. */
static void write_comment(FILE *out, struct buffer *text)
{
	struct buffer escaped = {0};
	unicode_escape(&escaped, buffer_text(text));
	fprintf(out, "# %s\n", buffer_string(&escaped));
	buffer_free(&escaped);
	buffer_truncate(text, 0);
}

static void describe_side(struct buffer *out, const struct view *view, enum side side)
{
	const struct scene *scene = view->scene;
	const struct weighting *weighting = &scene->weighting;
	const char *name = view_side_name(view, side);
	double total = scene->panes[PANE_MAIN].all.of[side];
	if (weighting->comparing)
		buffer_add(out, side == BEFORE ? TEXT("before ") : TEXT("after "));
	bool has_own_unit = side == BEFORE && !weighting_units_agree(weighting, scene->samples);
	buffer_printf(out, "%s: total %s, metric %s", name ? name : view_side_name(view, AFTER),
		      has_own_unit ? weighting_amount_before(weighting, scene->samples, total).text
				   : weighting_amount_with_unit(weighting, total).text,
		      scene->samples->metrics.at[weighting->side[side].metric].name);
	if (weighting->comparing && side == AFTER)
		buffer_printf(out, ", %s", weighting_scaling(weighting));
}

/* Whoever reads the ticket sees no command line, so the heading says what narrows the tree. */
void tree_write_text(FILE *out, const struct view *view, double percent, struct outlet outlet)
{
	const struct scene *scene = view->scene;
	const struct pane *pane = &scene->panes[PANE_MAIN];
	struct buffer text = {0};
	if (view->options->title) {
		buffer_add(&text, text_of(view->options->title));
		write_comment(out, &text);
	}
	for (enum side side = scene->weighting.comparing ? BEFORE : AFTER; side < SIDES; side++) {
		describe_side(&text, view, side);
		write_comment(out, &text);
	}
	if (!range_is_whole(scene->settings.range) && !scene->weighting.of_parts)
		fprintf(out, "# range: %s\n", timing_describe(scene->settings.range).text);
	for (size_t i = 0; i < scene->settings.filter_count; i++) {
		if (!scene_filter_acted(scene, i))
			continue;
		buffer_add(&text, TEXT("filter: "));
		filter_describe(scene->settings.filters[i], &text);
		if (scene->settings.filters[i]->kind == FILTER_OWN)
			buffer_add(&text, TEXT(". " OWN_CODE_NOTE));
		write_comment(out, &text);
	}
	if (pane->zoom != NODE_ROOT)
		fprintf(out, "# zoom: %s of all\n",
			number_percent(graph_width(pane->graph, pane->zoom),
				       graph_width(pane->graph, NODE_ROOT), 1)
				.text);
	buffer_free(&text);
	tree_write_lines(out, view, percent, outlet);
}
