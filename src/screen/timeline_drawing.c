#include "screen/timeline_drawing.h"

#include <math.h>

#include "base/unicode.h"
#include "widgets/bars.h"
#include "widgets/label.h"
#include "widgets/ruler.h"

enum { LOWEST_SCREEN = 20, SHARE_WIDTH = 6, OVERVIEW_LABEL_WIDTH = 20, WIDEST_LABEL = 28 };

/* The lanes' labels and shares take the cells to the left of this. It does not depend on the
 * labels, so that the bars stay where they are when a filter removes the longest. */
static int bars_left(int width)
{
	return MIN_OF(width / 5 + 2, WIDEST_LABEL) + SHARE_WIDTH;
}

/* Above a chart the bars leave no room for a label, so that they line up with its ruler. */
static int overview_columns(const struct view *view, int width)
{
	return width >= 3 * OVERVIEW_LABEL_WIDTH && !view_mode(view)->on_clock
		       ? width - OVERVIEW_LABEL_WIDTH
		       : width;
}

int timeline_plan(struct view *view, int width, int height, int spare)
{
	struct timeline *timeline = &view->timeline;
	if (!timeline->open &&
	    (!samples_have_clock(view->scene->samples) || height < LOWEST_SCREEN))
		return 0;
	timeline_update(timeline, view->scene);
	if (!timeline->open) {
		timeline_fit(timeline, overview_columns(view, width), 0);
		return 1;
	}
	size_t most = (size_t)MAX_OF(spare * 2 / 5, 1);
	timeline_fit(timeline, width - bars_left(width),
		     (int)MIN_OF(timeline->lanes.list.count, most));
	return spare > timeline->rows + 1 ? timeline->rows + 1 : 0;
}

/* Makes targets of a row's bars and of their label. */
static void mark_row(struct canvas *canvas, int y, size_t lane, int left, int columns)
{
	int column = canvas->pointer_x - left;
	struct target target = {TARGET_TIME, lane,
				.column = column >= 0 && column < columns ? column : -1};
	canvas_mark(canvas, y, 0, canvas->grid.width, target);
}

static void draw_overview(struct canvas *canvas, const struct view *view, int y)
{
	const struct timeline *timeline = &view->timeline;
	const struct activity *activity = &timeline->overview;
	bars_draw(
		canvas,
		&(struct bar_row){activity, 0, view->scene->settings.range, timeline->lit != NULL},
		0, y);
	mark_row(canvas, y, LANE_NONE, 0, activity->columns);
	struct pen pen = {&canvas->grid, activity->columns, y, canvas->grid.width};
	double end = activity->window.to;
	pen_printf(&pen, canvas_style(canvas, ROLE_FAINT), "▏%s",
		   timing_label(end, end / 100, end).text);
	struct key_label key;
	if (keymap_label(view->options->keymap, "lanes", &key) &&
	    pen_write_right(&pen, canvas_style(canvas, ROLE_FAINT),
			    timeline->lanes.list.count > 1 ? TEXT(" threads ") : TEXT(" range ")))
		pen_write_right(&pen, canvas_style(canvas, ROLE_KEY), text_of(key.text));
}

static void restyle(struct grid *grid, int y, int x, struct style style)
{
	grid_fill(grid, y, x, x + 1, grid_cell(grid, x, y)->code, style);
}

static void draw_ruler(struct canvas *canvas, const struct view *view, int left, int y)
{
	const struct timeline *timeline = &view->timeline;
	struct range range = view->scene->settings.range;
	struct grid *grid = &canvas->grid;
	ruler_draw_time(canvas, (struct pen){grid, left, y, grid->width}, timeline->bars.window);
	struct columns inside = bars_columns_of(&timeline->bars, range);
	if (!range_is_whole(range) && inside.from < inside.to) {
		struct style style = canvas_style(canvas, ROLE_BAR_ACTIVE);
		for (int x = left + inside.from; x < MIN_OF(left + inside.to, grid->width); x++)
			restyle(grid, y, x, style);
		if (grid->medium.gamut < GAMUT_256) {
			grid_fill(grid, y, left + inside.from, left + inside.from + 1, '[', style);
			grid_fill(grid, y, left + inside.to - 1, left + inside.to, ']', style);
		}
	}
	mark_row(canvas, y, LANE_NONE, left, timeline->bars.columns);
}

static void draw_heading(struct canvas *canvas, const struct view *view, int left, int y)
{
	const struct timeline *timeline = &view->timeline;
	const struct lanes *lanes = &timeline->lanes;
	struct pen pen = {&canvas->grid, 1, y, left - 1};
	if (lanes->key == NAME_ROOT)
		return;
	struct style style = canvas_style(canvas, ROLE_FAINT);
	if (lanes->busy)
		pen_write_right(&pen, style, TEXT(" busy"));
	if (lanes->list.count > (size_t)timeline->rows) {
		char *place = string_printf(" %zu of %s", timeline->index + 1,
					    number_readable((double)lanes->list.count).text);
		pen_write_right(&pen, style, text_of(place));
		free(place);
	}
	pen_write(&pen, style, names_text(lanes->profile->names, lanes->key));
	struct key_label key;
	if (keymap_label(view->options->keymap, "lane-key", &key) &&
	    pen_room(&pen) > (int)strlen(key.text) + 7) {
		pen_printf(&pen, canvas_style(canvas, ROLE_KEY), "  %s", key.text);
		pen_write(&pen, style, TEXT(" next"));
	}
}

/* A thread's number is what tells it apart, so it is the name that gets cut. */
static void write_label(struct pen *pen, struct style style, const struct lanes *lanes,
			size_t index)
{
	const struct tag_total *lane = &lanes->list.at[index];
	struct buffer label = {0};
	lanes_label(lanes->profile->samples, lane->context, lanes->key, &label);
	struct text name = buffer_text(&label);
	bool numbered =
		lanes->key != NAME_ROOT && lane->text.length > 0 && name.length > lane->text.length;
	if (numbered && unicode_width(name) > pen_room(pen) &&
	    pen_write_right(pen, style, lane->text))
		name.length -= lane->text.length;
	pen_write(pen, style, name);
	buffer_free(&label);
}

static void draw_share(struct canvas *canvas, const struct lanes *lanes, size_t index,
		       struct pen pen)
{
	double weight = tags_both_sides(lanes->list.at[index].weight);
	int length = (int)lround(weight / tags_both_sides(lanes->list.at[0].weight) *
				 (pen_room(&pen) - 1));
	grid_fill(pen.grid, pen.y, pen.x, pen.x + MAX_OF(length, 1), U'▆',
		  canvas_style(canvas, ROLE_ACTIVITY));
}

static void draw_cursor(struct canvas *canvas, const struct timeline *timeline, int left, int y)
{
	struct columns cursor =
		bars_columns_of(&timeline->bars, timeline_step_at(timeline, timeline->cursor));
	grid_fill(&canvas->grid, y, left + cursor.from, left + cursor.to,
		  canvas->grid.medium.gamut == GAMUT_NONE ? U'┃' : ' ',
		  canvas_style(canvas, ROLE_CURSOR));
}

static void draw_lane(struct canvas *canvas, const struct view *view, size_t index, int y)
{
	const struct timeline *timeline = &view->timeline;
	const struct lanes *lanes = &timeline->lanes;
	int left = bars_left(canvas->grid.width);
	bool chosen = index == timeline->index;
	struct style style = canvas_style(canvas, chosen ? ROLE_CURSOR : ROLE_PLAIN);
	struct pen pen = {&canvas->grid, 0, y, left - 1};
	grid_fill(pen.grid, y, 0, pen.end, ' ', style);
	pen_write(&pen, style, chosen ? TEXT("▸") : TEXT(" "));
	double part = lanes->busy ? lanes->busy[index]
				  : tags_both_sides(lanes->list.at[index].weight) / lanes->weight;
	char *share = string_printf(" %4s", number_percent(part, 1, 0).text);
	pen_write_right(&pen, style, text_of(share));
	free(share);
	write_label(&pen, style, lanes, index);
	if (!timeline_has_clock(timeline)) {
		draw_share(canvas, lanes, index,
			   (struct pen){pen.grid, left, y, canvas->grid.width});
		mark_row(canvas, y, index, left, 0);
		return;
	}
	bars_draw(canvas,
		  &(struct bar_row){&timeline->bars, index, view->scene->settings.range,
				    timeline->lit != NULL},
		  left, y);
	if (chosen)
		draw_cursor(canvas, timeline, left, y);
	mark_row(canvas, y, index, left, timeline->bars.columns);
}

void timeline_draw(struct canvas *canvas, const struct view *view, int top)
{
	const struct timeline *timeline = &view->timeline;
	int left = timeline->open ? bars_left(canvas->grid.width) : 0;
	if (timeline->open) {
		draw_heading(canvas, view, left, top);
		if (timeline_has_clock(timeline))
			draw_ruler(canvas, view, left, top);
		for (int row = 0; row < timeline->rows; row++)
			draw_lane(canvas, view, timeline->top + (size_t)row, top + 1 + row);
	} else {
		draw_overview(canvas, view, top);
	}
	/* A drag goes on wherever the pointer strays. */
	if (timeline->pressed)
		canvas->pointed_at = (struct target){TARGET_TIME, LANE_NONE,
						     .column = MAX_OF(canvas->pointer_x - left, 0)};
}

static struct range summed_range(const struct view *view)
{
	const struct timeline *timeline = &view->timeline;
	struct range range = view->scene->settings.range;
	if (!timeline_has_clock(timeline))
		return (struct range){0};
	bool within = range.from <= timeline->cursor && timeline->cursor < range.to;
	return within ? range : timeline_step_at(timeline, timeline->cursor);
}

void timeline_draw_status(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	const struct timeline *timeline = &view->timeline;
	const struct lanes *lanes = &timeline->lanes;
	const struct weighting *weighting = &view->scene->input_weighting;
	struct range range = summed_range(view);
	struct lane_summary summary = lanes_summarize(lanes, timeline->index, range);
	struct style style = canvas_style(canvas, ROLE_BAR);
	struct buffer text = {0};
	lanes_label(view->scene->samples, lanes->list.at[timeline->index].context, lanes->key,
		    &text);
	pen_write(pen, (struct style){style.fg, style.bg, style.attributes | BOLD},
		  buffer_text(&text));
	if (!range_is_whole(range))
		pen_printf(pen, style, " · %s", timing_describe(range).text);
	buffer_truncate(&text, 0);
	if (summary.weight == 0) {
		pen_write(pen, style, TEXT(" · no samples"));
	} else if (weighting->comparing) {
		pen_printf(pen, style, " · %s → %s",
			   weighting_amount(weighting, summary.before * weighting->scale).text,
			   weighting_amount_with_unit(weighting,
						      fmax(summary.weight - summary.before, 0))
				   .text);
	} else {
		pen_printf(pen, style, " · %s, %s in ",
			   weighting_amount_with_unit(weighting, summary.weight).text,
			   number_percent(summary.hottest_weight, summary.weight, 0).text);
		label_fit(&text, names_text(lanes->profile->names, summary.hottest), pen_room(pen),
			  "");
		pen_write(pen, style, buffer_text(&text));
	}
	buffer_free(&text);
}

struct hints timeline_hints(const struct view *view)
{
	const struct scene *scene = view->scene;
	bool splits = !scene->weighting.comparing;
	const char *compare = splits && view->timeline.lanes.list.count > 1 ? "compare lane" : NULL;
	const char *pin = splits && scene->settings.against.kind == AGAINST_NOTHING ? "pin" : NULL;
	if (!timeline_has_clock(&view->timeline))
		return (struct hints){{{"lane", {"down", "up"}},
				       {"keep", {"focus"}},
				       {"drop", {"ignore"}},
				       {compare, {"compare"}},
				       {"undo", {"undo"}},
				       {"tag", {"lane-key"}},
				       {"group", {"group"}},
				       {"close", {"escape"}}}};
	if (view->timeline.selecting)
		return (struct hints){{{"move the end", {"left", "right"}},
				       {"end the range", {"range"}},
				       {"close", {"escape"}},
				       {"zoom", {"narrow", "widen"}}}};
	if (!range_is_whole(view->scene->settings.range))
		return (struct hints){{{"lane", {"down", "up"}},
				       {"slide", {"earlier", "later"}},
				       {pin, {"pin"}},
				       {"keep", {"focus"}},
				       {"undo", {"undo"}},
				       {"close", {"escape"}},
				       {"new range", {"range"}},
				       {"drop", {"ignore"}},
				       {"time", {"left", "right"}},
				       {"zoom", {"narrow", "widen"}},
				       {"tag", {"lane-key"}},
				       {"group", {"group"}}}};
	return (struct hints){{{"lane", {"down", "up"}},
			       {"time", {"left", "right"}},
			       {"range", {"range"}},
			       {"keep", {"focus"}},
			       {compare, {"compare"}},
			       {"close", {"escape"}},
			       {"drop", {"ignore"}},
			       {pin, {"pin"}},
			       {"zoom", {"narrow", "widen"}},
			       {"undo", {"undo"}},
			       {"tag", {"lane-key"}},
			       {"group", {"group"}}}};
}
