/* One function in the middle, with all its callers above and all its callees below. Beyond each
 * pane its first row is listed by name, since boxes are too narrow for that when there are many. */
#include "analyze/reverse.h"
#include "base/unicode.h"
#include "modes/modes.h"
#include "state/navigate.h"
#include "widgets/canvas.h"
#include "widgets/label.h"
#include "widgets/pane_drawing.h"

enum { NAME_WIDTH = 32, ROOM_FOR_REST = 12 };

/* Each list is shown only if the panes would still have this many rows. */
enum { LEAST_WITH_CALLERS = 8, LEAST_WITH_CALLEES = 7 };

static bool build(struct scene *scene, const struct scene_request *request)
{
	name_id centre = scene_centre(scene);
	if (centre == NAME_ROOT)
		return false;
	struct calls_around around = reverse_around(scene->selected, centre, request->progress);
	bool found = scene_can_centre_on(scene, around.callees);
	if (found) {
		/* The root of the callees is only the outermost call, but the function's self
		 * weight includes that of its recursive calls. */
		const struct graph *callees = scene_add_pane(scene, around.callees, false)->graph;
		struct weight self =
			functions_weigh(callees, graph_name(callees, NODE_ROOT), NULL).self;
		scene_add_pane(scene, around.callers, true)->rootless = true;
		scene->state = xmemdup(&self, 1, sizeof self);
	}
	profile_release(around.callers);
	profile_release(around.callees);
	return found;
}

static struct selected selected(const struct view *view)
{
	struct selected frame = view_selected_frame(view);
	if (view->scene->active == PANE_MAIN && view_pane(view)->cursor == NODE_ROOT)
		frame.self = *(const struct weight *)view->scene->state;
	return frame;
}

static bool open_on_function(struct view *view, struct settings *settings)
{
	settings->centre =
		view_keep(view, names_text(view->scene->samples->names, navigate_function(view)));
	return true;
}

static bool lists_callers(const struct view *view)
{
	return view->rows > LEAST_WITH_CALLERS;
}

static bool lists_callees(const struct view *view)
{
	return view->rows - lists_callers(view) > LEAST_WITH_CALLEES;
}

/* Returns how many rows a pane would fill if it had all of them. */
static int rows_wanted(const struct pane *pane, int columns, int rows, bool upward)
{
	struct pane trial = pane_fitted_copy(pane, columns, rows, upward, false);
	int wanted = pane_breadcrumb_rows(&trial) +
		     MAX_OF(pane_rows_used(&trial), trial.cursor_row + 1 - trial.scroll);
	pane_free_copy(&trial);
	return wanted;
}

/* Each pane has half of the rows, and also those that the other has no use for. A few stay spare,
 * for the list of names at each end. */
static void prepare(struct view *view)
{
	enum { SPARE_ROWS = 2 };
	struct scene *scene = view->scene;
	struct pane *callers = &scene->panes[PANE_CALLERS];
	struct pane *callees = &scene->panes[PANE_MAIN];
	int rows = view->rows - lists_callers(view) - lists_callees(view);
	int above = rows / 2;
	int wanted_above = rows_wanted(callers, view->columns, rows, true) + SPARE_ROWS;
	int wanted_below = rows_wanted(callees, view->columns, rows, false) + SPARE_ROWS;
	bool too_thin = graph_children(callees->graph, NODE_ROOT).width * view->columns <
			graph_width(callees->graph, NODE_ROOT);
	if (too_thin && callees->cursor == NODE_ROOT)
		above = MAX_OF(above, rows - 1 - SPARE_ROWS);
	else if (wanted_below > rows - above)
		above = CLAMP(rows - wanted_below, MIN_OF(wanted_above, above), above);
	else if (wanted_above > above)
		above = MIN_OF(wanted_above, rows - wanted_below);
	pane_fit(callers, view->columns, above, true, scene->settings.elide);
	pane_fit(callees, view->columns, rows - above, false, scene->settings.elide);
}

/* Past the function in the middle of the callers view lies the other pane. */
static void cross_panes(struct view *view)
{
	struct scene *scene = view->scene;
	struct pane *callers = &scene->panes[PANE_CALLERS];
	if (scene->active == PANE_CALLERS) {
		scene->active = PANE_MAIN;
		pane_select(scene_pane(scene), NODE_ROOT);
	} else if (graph_children(callers->graph, NODE_ROOT).heaviest != NODE_NONE) {
		scene->active = PANE_CALLERS;
		if (callers->cursor == NODE_ROOT)
			motion_apply(callers, MOTION_UP);
	}
}

static void move(struct view *view, enum motion motion)
{
	if (!motion_apply(view_pane(view), motion))
		cross_panes(view);
}

static void centre_on_cursor(struct view *view)
{
	if (view_pane(view)->cursor != NODE_ROOT)
		view_open_mode(view, &mode_callers);
}

static void describe(struct buffer *out, const struct graph *graph, node_id node)
{
	buffer_truncate(out, 0);
	label_fit(out, profile_name(graph->profile, node), NAME_WIDTH, "");
	buffer_truncate(out, unicode_prefix(buffer_text(out), NAME_WIDTH).length);
	buffer_printf(out, " %s", change_or_share(graph, node, 0).text);
}

/* Lists the children of a pane's root on `rows` rows from `top`. */
static void draw_list(struct canvas *canvas, const struct scene *scene, size_t pane, int top,
		      int rows)
{
	struct graph *graph = scene->panes[pane].graph;
	struct children children = graph_children(graph, NODE_ROOT);
	uint32_t count = children.end - children.first;
	struct pen pen = pen_on(&canvas->grid, top);
	pen_printf(&pen, canvas_style(canvas, ROLE_STRONG), " %u %s%s%s", count,
		   pane == PANE_CALLERS ? "caller" : "callee", count == 1 ? "" : "s",
		   count > 0 ? ":" : "");
	struct buffer entry = {0};
	for (; children.first < children.end; children.first++) {
		node_id node = graph->slots.at[children.first].node;
		describe(&entry, graph, node);
		int width = unicode_width(buffer_text(&entry)) + 2;
		if (width > pen_room(&pen) && pen.y + 1 < top + rows)
			pen = pen_on(&canvas->grid, pen.y + 1);
		if (pen.y + 1 == top + rows &&
		    width + (children.first + 1 < children.end ? ROOM_FOR_REST : 0) >
			    pen_room(&pen))
			break;
		pen.x += pen.x == 0 ? 1 : 2;
		bool selected = scene->active == pane && scene->panes[pane].cursor == node;
		canvas_mark(canvas, pen.y, pen.x, pen.x + width - 2,
			    (struct target){TARGET_FRAME, pane, node});
		pen_write(&pen, canvas_style(canvas, selected ? ROLE_CURSOR : ROLE_PLAIN),
			  buffer_text(&entry));
	}
	if (children.first < children.end)
		pen_printf(&pen, canvas_style(canvas, ROLE_FAINT), "  +%u more",
			   children.end - children.first);
	buffer_free(&entry);
}

/* Returns how many rows a list gets besides its own: those that its pane leaves blank, less one for
 * a gap. */
static int spare_rows(const struct pane *pane)
{
	return MAX_OF(pane_graph_rows(pane) - pane_rows_used(pane) - 1, 0);
}

static void draw(struct canvas *canvas, const struct view *view, int top)
{
	const struct scene *scene = view->scene;
	const struct pane *callers = &scene->panes[PANE_CALLERS];
	const struct pane *callees = &scene->panes[PANE_MAIN];
	pane_draw(canvas, view, callers, top + lists_callers(view));
	pane_draw(canvas, view, callees, top + lists_callers(view) + callers->rows);
	if (lists_callers(view))
		draw_list(canvas, scene, PANE_CALLERS, top, 1 + spare_rows(callers));
	int rows = 1 + spare_rows(callees);
	if (lists_callees(view))
		draw_list(canvas, scene, PANE_MAIN, top + view->rows - rows, rows);
}

static struct hints hints(const struct view *view)
{
	(void)view;
	return (struct hints){{{"callers", {"up"}},
			       {"callees", {"down"}},
			       {"centre here", {"zoom"}},
			       {"back", {"back"}},
			       {"graph", {"graph"}},
			       {"details", {"details"}}}};
}

const struct mode mode_callers = {
	.name = "callers",
	.explanation = "One function is in the middle, with its callers above it and what it calls "
		       "below. The width of a box is its share of that function.",
	.has_own_tree = true,
	.merges_tiers = true,
	.build = build,
	.release = free,
	.fallback = &mode_graph,
	.open = open_on_function,
	.prepare = prepare,
	.draw = draw,
	.hints = hints,
	.selected = selected,
	.move = move,
	.enter = centre_on_cursor,
};
