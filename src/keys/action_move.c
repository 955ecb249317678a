#include "keys/action_move.h"

#include "keys/action_lanes.h"
#include "state/navigate.h"

void action_move(struct view *view, int motion)
{
	if (view->page.kind != PAGE_NONE)
		page_move(&view->page, (enum motion)motion);
	else if (view_mode(view)->move)
		view_mode(view)->move(view, (enum motion)motion);
	else
		motion_apply(view_pane(view), (enum motion)motion);
}

static void follow_link(struct view *view, name_id function)
{
	struct pane *pane = view_pane(view);
	page_open(&view->page, view->page.kind);
	if (view_mode(view)->has_own_tree) {
		struct settings settings = view_settings(view);
		settings.centre =
			view_keep(view, names_text(view->scene->samples->names, function));
		if (view_go(view, &settings)) {
			view->scene->active = PANE_MAIN;
			pane_select(view_pane(view), NODE_ROOT);
		}
		return;
	}
	/* The caller or callee of this very frame, if it is one; else wherever it is widest. */
	node_id node = graph_parent(pane->graph, pane->cursor);
	if (graph_name(pane->graph, node) != function)
		node = graph_widest(pane->graph, pane->cursor, function);
	if (node == NODE_NONE)
		node = graph_widest(pane->graph, NODE_ROOT, function);
	view_remember(view);
	if (view_mode(view)->is_table)
		view_search(view, NULL, &(struct error){0});
	if (node != NODE_NONE)
		pane_select(pane, node);
}

void action_enter(struct view *view, int unused)
{
	(void)unused;
	if (view->page.kind != PAGE_NONE && page_link(&view->page) != NAME_ROOT)
		follow_link(view, page_link(&view->page));
	else if (view->page.kind != PAGE_NONE)
		view->page.kind = PAGE_NONE;
	else if (view_mode(view)->enter)
		view_mode(view)->enter(view);
	else
		navigate_zoom_in(view);
}

/* Whether zooming out should drop the range. With a clock that is so only in the chart, since
 * elsewhere a range is chosen in the lanes and undone like a filter. Without one, the range came
 * from a zoom in the chart, and the other modes have no other way to drop it. */
static bool has_range(struct view *view)
{
	const struct mode *mode = view_mode(view);
	bool is_zoom =
		samples_have_clock(view->scene->samples) ? mode->on_clock : !mode->shows_window;
	return is_zoom && !range_is_whole(view->scene->settings.range);
}

void action_zoom_out(struct view *view, int unused)
{
	(void)unused;
	struct pane *pane = view_pane(view);
	if (!pane_is_zoomed(pane) && !has_range(view))
		return;
	view_remember(view);
	if (!pane_is_zoomed(pane))
		view_set_range(view, (struct range){0});
	else if (pane_window_narrower(pane, pane->zoom))
		pane_zoom(pane, pane->zoom);
	else
		pane_zoom(pane, graph_parent(pane->graph, pane->zoom));
}

void action_reset(struct view *view, int unused)
{
	(void)unused;
	struct scene *scene = view->scene;
	if (pane_is_zoomed(view_pane(view)) || has_range(view))
		view_remember(view);
	for (size_t i = 0; i < scene->pane_count; i++)
		pane_zoom(&scene->panes[i], NODE_ROOT);
	if (has_range(view))
		view_set_range(view, (struct range){0});
}

void action_scale(struct view *view, int direction)
{
	if (view_mode(view)->scale)
		view_mode(view)->scale(view, direction);
	else if (direction > 0)
		navigate_zoom_in(view);
	else
		action_zoom_out(view, 0);
}

void action_pan(struct view *view, int direction)
{
	if (view_mode(view)->pan)
		view_mode(view)->pan(view, direction);
	else if (samples_have_clock(view->scene->samples))
		action_slide_range(view, direction);
	else
		view_say(view, "only the chart (%s) has a time axis",
			 view_key_for(view, "chart").text);
}

void action_escape(struct view *view, int unused)
{
	if (view->page.kind != PAGE_NONE)
		view->page.kind = PAGE_NONE;
	else if (view->search.pattern)
		view_search(view, NULL, &(struct error){0});
	else
		action_reset(view, unused);
}

static bool has_no_messages(const struct view *view)
{
	const struct bulletin *bulletin = view->bulletin;
	return view->messages.warnings.count == 0 &&
	       (!bulletin || (bulletin->warnings.count == 0 && bulletin->output.bytes.count == 0));
}

void action_page(struct view *view, int kind)
{
	struct page *page = &view->page;
	if (kind == PAGE_MESSAGES && has_no_messages(view)) {
		view_say(view, "there have been no warnings");
		return;
	}
	page_open(page, (int)page->kind == kind ? PAGE_NONE : (enum page_kind)kind);
}
