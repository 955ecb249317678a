/* The table of functions: the zoomed part of a pane as a sorted list. Its selected row is always
 * the function under the pane's cursor, so whatever acts on the cursor acts on the row. */
#include <math.h>

#include "base/unicode.h"
#include "modes/modes.h"
#include "state/view.h"
#include "widgets/bars.h"
#include "widgets/canvas.h"
#include "widgets/contrast.h"
#include "widgets/label.h"

enum { AMOUNT_WIDTH = 9, SHARE_WIDTH = 7, VERDICT_WIDTH = 7, NARROWEST_WITH_GAUGES = 72 };

struct table {
	function_list rows;
	size_t selected, top;
	int height;
	double longest[2]; /* the greatest self and total, or change in them, for the bars */
	bool has_calls;

	/* What the rows were collected for. */
	node_id zoom;
	unsigned searches;
};

static struct table *table_of(const struct scene *scene)
{
	return scene->state;
}

/* A reversed pane is zoomed out as far as its top row, which is where its self time is. */
static void collect(struct table *table, struct scene *scene)
{
	struct pane *pane = &scene->panes[PANE_MAIN];
	node_id top = pane->zoom;
	while (pane->reversed && graph_parent(pane->graph, top) != NODE_ROOT)
		top = graph_parent(pane->graph, top);
	if (top != pane->zoom)
		pane_zoom(pane, top);
	table->has_calls = scene->settings.calls && !pane->reversed;
	uint32_t *calls = table->has_calls ? chart_count_calls(scene->selected,
							       scene->weighting.side[AFTER].metric)
					   : NULL;
	function_list *rows = &table->rows;
	functions_collect(rows, pane->graph,
			  (struct function_scope){pane->zoom, pane->reversed, calls});
	free(calls);

	size_t count = rows->count;
	rows->count = 0;
	table->longest[BY_SELF] = table->longest[BY_TOTAL] = 0;
	for (size_t i = 0; i < count; i++) {
		table->longest[BY_SELF] = fmax(table->longest[BY_SELF],
					       functions_size(rows->at[i].self, &scene->weighting));
		table->longest[BY_TOTAL] =
			fmax(table->longest[BY_TOTAL],
			     functions_size(rows->at[i].total, &scene->weighting));
		if (!pane->search || pane->search->hits[rows->at[i].name])
			rows->at[rows->count++] = rows->at[i];
	}
	functions_sort(rows, &scene->weighting, scene->settings.rank_by);
	table->zoom = pane->zoom;
	table->searches = scene->searches;
}

function_list mode_functions_rows(struct scene *scene)
{
	struct table table = {0};
	collect(&table, scene);
	return table.rows;
}

static void select_row(struct table *table, struct scene *scene, long row)
{
	if (table->rows.count == 0)
		return;
	table->selected = (size_t)CLAMP(row, 0, (long)table->rows.count - 1);
	struct pane *pane = &scene->panes[PANE_MAIN];
	const struct function *function = &table->rows.at[table->selected];
	if (graph_name(pane->graph, pane->cursor) != function->name)
		pane_select(pane, function->widest);
}

/* Collects the rows if need be, and settles the selection and the scroll. */
static void update(struct table *table, struct scene *scene)
{
	const struct pane *pane = &scene->panes[PANE_MAIN];
	if (table->searches != scene->searches || table->zoom != pane->zoom) {
		collect(table, scene);
		table->top = 0;
	}
	name_id name = graph_name(pane->graph, pane->cursor);
	if (table->selected >= table->rows.count || table->rows.at[table->selected].name != name) {
		const struct function *row = functions_find(&table->rows, name);
		table->selected = 0;
		select_row(table, scene, row ? row - table->rows.at : 0);
	}
	size_t height = (size_t)MAX_OF(table->height, 1);
	if (table->selected >= table->top + height)
		table->top = table->selected + 1 - height;
	table->top = MIN_OF(table->top, table->selected);
}

static void move(struct view *view, enum motion motion)
{
	struct table *table = table_of(view->scene);
	long rows = motion_rows(motion == MOTION_HOT ? MOTION_TOP : motion, (size_t)table->height,
				table->rows.count);
	select_row(table, view->scene, (long)table->selected + rows);
}

static bool build(struct scene *scene, const struct scene_request *request)
{
	scene->state = xmemdup(&(struct table){.zoom = NODE_NONE}, 1, sizeof(struct table));
	return mode_graph.build(scene, request);
}

static void release(void *state)
{
	struct table *table = state;
	array_free(&table->rows);
	free(table);
}

/* Enter on a row searches for that function in the graph. On coming back, that search would narrow
 * the table to one row, so it is cleared. */
static void review(struct view *view, bool interactive)
{
	if (interactive && view->search.pattern && pattern_is_exact(view->search.pattern))
		view_search(view, NULL, &(struct error){0});
}

static void prepare(struct view *view)
{
	table_of(view->scene)->height = view->rows - 1;
	update(table_of(view->scene), view->scene);
}

static struct selected selected(const struct view *view)
{
	const struct table *table = table_of(view->scene);
	if (table->rows.count == 0)
		return (struct selected){.empty = true};
	const struct function *row = &table->rows.at[table->selected];
	return (struct selected){row->name, row->total, row->self, true};
}

static void show_in_graph(struct view *view)
{
	name_id function = view_function(view);
	if (function == NAME_ROOT)
		return;
	struct pattern *pattern = pattern_exact(names_text(view->scene->samples->names, function));
	view_open_mode(view, &mode_graph);
	view_search(view, pattern, &(struct error){0});
}

static void sort(struct view *view)
{
	struct settings *settings = &view->scene->settings;
	settings->rank_by = (settings->rank_by + 1) % (BY_NAME + 1);
	collect(table_of(view->scene), view->scene);
	select_row(table_of(view->scene), view->scene, 0);
	view_say(view, "sorted by %s", rank_by_names[settings->rank_by]);
}

static void scroll(struct view *view, int rows)
{
	struct table *table = table_of(view->scene);
	select_row(table, view->scene, (long)table->selected + rows);
}

static void click_row(struct view *view, size_t row)
{
	if (row == table_of(view->scene)->selected)
		show_in_graph(view);
	else
		select_row(table_of(view->scene), view->scene, (long)row);
}

/* The search narrows the table, so every row is a match. */
static void step(struct view *view, int direction)
{
	struct table *table = table_of(view->scene);
	update(table, view->scene);
	select_row(table, view->scene, direction == 0 ? 0 : (long)table->selected + direction);
}

struct row {
	struct canvas *canvas;
	struct pen pen;
	struct style style;
	int gauge_width; /* 0 when there is no room for gauges */
};

static void write_figure(struct row *row, int width, const char *figure)
{
	pen_printf(&row->pen, row->style, "%*s%s",
		   MAX_OF(width - unicode_width(text_of(figure)), 1), "", figure);
}

static void write_gauge(struct row *row, double value, double longest, paint color)
{
	gauge_write(&row->pen, row->style, color, row->gauge_width, value, longest);
}

static void write_weights(struct row *row, const struct view *view, const struct function *function)
{
	const struct weighting *weighting = &view->scene->weighting;
	const struct pane *pane = view_pane(view);
	for (int by = BY_SELF; by <= BY_TOTAL; by++) {
		double weight = (by == BY_SELF ? function->self : function->total).of[AFTER];
		write_figure(row, AMOUNT_WIDTH, weighting_amount(weighting, weight).text);
		write_figure(
			row, SHARE_WIDTH,
			number_percent(weight, graph_total(pane->graph, pane->zoom).of[AFTER], 1)
				.text);
		write_gauge(row, weight, table_of(view->scene)->longest[by],
			    canvas_style(row->canvas,
					 by == BY_SELF ? ROLE_SELF_GAUGE : ROLE_TOTAL_GAUGE)
				    .fg);
	}
	if (table_of(view->scene)->has_calls) {
		write_figure(row, AMOUNT_WIDTH, number_readable((double)function->calls).text);
		write_figure(row, AMOUNT_WIDTH,
			     function->calls > 0
				     ? weighting_amount(weighting, function->total.of[AFTER] /
									   (double)function->calls)
					       .text
				     : "");
	}
}

/* The star leads to a note under the table. */
static const char *verdict_cell(const struct change *change)
{
	if (change->doubt == DOUBT_NONE)
		return change_verdict_name(change->verdict);
	return change->doubt == DOUBT_FEW_SAMPLES ? "few" : "noise*";
}

static void write_change(struct row *row, const struct view *view, const struct function *function)
{
	const struct weighting *weighting = &view->scene->weighting;
	const struct settings *settings = &view->scene->settings;
	struct change change = functions_change(function, weighting, settings->rank_by);
	int shade = change_shade(&change, settings->dim_noise);
	struct style fill = palette_shade(row->canvas->grid.medium.gamut, shade, settings->negate);
	if (shade == 0 && !(row->style.attributes & REVERSE))
		row->style = canvas_style(row->canvas, ROLE_FAINT);
	write_figure(row, AMOUNT_WIDTH, weighting_amount(weighting, change.before).text);
	write_figure(row, AMOUNT_WIDTH, weighting_amount(weighting, change.after).text);
	write_figure(row, AMOUNT_WIDTH,
		     weighting_difference(weighting, change.after - change.before).text);
	if (weighting_has_runs(weighting))
		write_figure(row, AMOUNT_WIDTH, change_margin(weighting, &change).text);
	write_figure(row, SHARE_WIDTH, change_summary(&change).text);
	write_gauge(row, fabs(change.after - change.before),
		    table_of(view->scene)->longest[settings->rank_by == BY_TOTAL], fill.bg);
	int verdict_end = MIN_OF(row->pen.x + VERDICT_WIDTH, row->pen.end);
	row->pen.x++;
	pen_printf(&row->pen, shade != 0 ? fill : row->style, " %-5s", verdict_cell(&change));
	row->pen.x = verdict_end;
}

static void write_title(struct row *row, int width, const char *title, bool sorted)
{
	char *text = string_printf("%s%s", sorted ? "▾ " : "", title);
	write_figure(row, width, text);
	free(text);
}

static void draw_titles(struct row row, const struct view *view)
{
	enum rank_by by = view->scene->settings.rank_by;
	int gauge = row.gauge_width > 0 ? row.gauge_width + 1 : 0;
	row.style = canvas_style(row.canvas, ROLE_STRONG);
	if (view->scene->weighting.comparing) {
		write_title(&row, AMOUNT_WIDTH, "before", false);
		write_title(&row, AMOUNT_WIDTH, "after", false);
		bool runs = weighting_has_runs(&view->scene->weighting);
		char *title = string_printf("%s change%s", by == BY_TOTAL ? "total" : "self",
					    runs ? " (95%)" : "");
		write_title(&row, (runs ? 2 : 1) * AMOUNT_WIDTH + SHARE_WIDTH, title,
			    by != BY_NAME);
		free(title);
		row.pen.x += gauge + VERDICT_WIDTH;
	} else {
		for (int column = BY_SELF; column <= BY_TOTAL; column++) {
			write_title(&row, AMOUNT_WIDTH, rank_by_names[column], (int)by == column);
			row.pen.x += SHARE_WIDTH + gauge;
		}
	}
	if (table_of(view->scene)->has_calls) {
		write_title(&row, AMOUNT_WIDTH, "calls", false);
		write_title(&row, AMOUNT_WIDTH, "mean", false);
	}
	pen_printf(&row.pen, row.style, "  %sfunction", by == BY_NAME ? "▾ " : "");
}

static void draw_function(struct row row, const struct view *view, size_t index)
{
	const struct function *function = &table_of(view->scene)->rows.at[index];
	row.style = canvas_style(row.canvas, index == table_of(view->scene)->selected ? ROLE_CURSOR
										      : ROLE_PLAIN);
	grid_fill(row.pen.grid, row.pen.y, 0, row.pen.end, ' ', row.style);
	canvas_mark(row.canvas, row.pen.y, 0, row.pen.end, (struct target){TARGET_ROW, 0, index});
	if (view->scene->weighting.comparing)
		write_change(&row, view, function);
	else
		write_weights(&row, view, function);
	row.pen.x += 2;
	struct buffer label = {0};
	label_fit(&label, function->text, pen_room(&row.pen), "");
	const struct table *table = table_of(view->scene);
	size_t end = MIN_OF(table->top + (size_t)table->height, table->rows.count);
	bool is_whole = text_equal(buffer_text(&label), function->text);
	for (size_t other = table->top; !is_whole && other < end; other++)
		if (label_is_like(function->text, table->rows.at[other].text, pen_room(&row.pen),
				  "") &&
		    contrast_label(&label, function->text, table->rows.at[other].text,
				   pen_room(&row.pen), ""))
			break;
	pen_write(&row.pen, row.style, buffer_text(&label));
	buffer_free(&label);
}

/* Draws the titles on the row `top`, and the functions below it. */
static void draw(struct canvas *canvas, const struct view *view, int top)
{
	const struct table *table = table_of(view->scene);
	int room = canvas->grid.width - (table->has_calls ? 2 * AMOUNT_WIDTH : 0) -
		   (weighting_has_runs(&view->scene->weighting) ? AMOUNT_WIDTH : 0);
	struct row row = {canvas,
			  pen_on(&canvas->grid, top),
			  {0},
			  room < NARROWEST_WITH_GAUGES ? 0 : MIN_OF(room / 14, 20)};
	draw_titles(row, view);
	for (size_t i = table->top; i < table->rows.count && row.pen.y < top + table->height; i++) {
		row.pen.y++;
		draw_function(row, view, i);
	}
}

static struct hints hints(const struct view *view)
{
	return (struct hints){{{"move", {"down", "up"}},
			       {"show in graph", {"zoom"}},
			       {scene_meaning_of_own(view->scene), {"own"}},
			       {"save", {"export"}},
			       {"sort", {"sort"}},
			       {"narrow", {"search"}},
			       {"callers", {"callers"}},
			       {"details", {"details"}}}};
}

const struct mode mode_functions = {
	.name = "functions",
	.explanation = "Each row is a function. Self is its own work, and total adds all that it "
		       "calls. The width of a bar is that share.",
	.merges_tiers = true,
	.is_table = true,
	.has_figures = true,
	.build = build,
	.release = release,
	.review = review,
	.prepare = prepare,
	.draw = draw,
	.hints = hints,
	.selected = selected,
	.move = move,
	.enter = show_in_graph,
	.sort = sort,
	.scroll = scroll,
	.click_row = click_row,
	.step = step,
};
