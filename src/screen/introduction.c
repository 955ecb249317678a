#include "screen/introduction.h"

#include "base/unicode.h"
#include "keys/conditions.h"
#include "profile/thread_state.h"

static void add_offer(struct buffer *out, const struct view *view, const char *action,
		      const char *what)
{
	struct key_label key;
	if (keymap_label(view->options->keymap, action, &key))
		buffer_printf(out, "  %s %s", key.text, what);
}

/* Returns what a frame's colour says of it, or NULL if that is nothing of its own. */
static const char *meaning_of(const struct graph *graph, node_id node, enum colors colors)
{
	if (frame_is_waiting(profile_name(graph->profile, node)))
		return "waiting";
	if (colors != COLORS_HOT && colors != COLORS_KIND)
		return NULL;
	enum kind kind = names_kind(graph->profile->names, graph_name(graph, node));
	return kind == KIND_KERNEL    ? "kernel"
	       : kind == KIND_JIT     ? "JIT"
	       : kind == KIND_INLINED ? "inlined"
	       : kind == KIND_WAKER   ? "waker"
				      : NULL;
}

/* Draws a sample of each such colour that is in sight, and tells whether there was any. */
static bool draw_swatches(const struct view *view, struct pen *pen)
{
	const struct pane *pane = view_pane(view);
	enum colors colors = view->scene->settings.colors;
	string_list drawn = {0};
	for (size_t i = 0; i < pane->layout.boxes.count; i++) {
		const struct box *box = &pane->layout.boxes.at[i];
		const char *meaning =
			box->kind == BOX_FRAME ? meaning_of(pane->graph, box->node, colors) : NULL;
		if (meaning && (int)strlen(meaning) + 2 <= pen_room(pen) &&
		    string_list_add_once(&drawn, meaning))
			pen_printf(pen,
				   palette_frame(pen->grid->medium.gamut, colors, pane->graph,
						 box->node, 0),
				   " %s ", meaning);
	}
	bool any = drawn.count > 0;
	string_list_free(&drawn);
	return any;
}

static void draw_colors(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	static const char *const phrases[COLORS_CYCLED][2] = {
		[COLORS_HOT] = {"colours only tell names apart", "colours by name"},
		[COLORS_KIND] = {"colours: C++ yellow, the rest red", "colours by kind"},
		[COLORS_MODULE] = {"colours tell modules apart", "colours by module"},
		[COLORS_SELF] = {"colours: red has most self time", "colours by self"},
	};
	enum colors colors = view->scene->settings.colors;
	const char *const *phrase = phrases[colors < COLORS_CYCLED ? colors : COLORS_HOT];
	const char *lead = draw_swatches(view, pen) ? " other " : "";
	for (size_t i = 0; i < COUNT_OF(phrases[0]); i++) {
		if ((int)(strlen(lead) + strlen(phrase[i])) <= pen_room(pen)) {
			pen_printf(pen, canvas_style(canvas, ROLE_BAR_FAINT), "%s%s", lead,
				   phrase[i]);
			return;
		}
	}
}

void introduction_draw(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	const struct mode *mode = view_mode(view);
	if (view_pane(view)->cursor != NODE_ROOT || view->page.kind != PAGE_NONE ||
	    mode->is_table || mode->has_own_tree || mode->on_clock)
		return;
	struct buffer offers = {0};
	if (when_other_metric(view))
		add_offer(&offers, view, "metric", "metrics");
	if (when_tagged(view))
		add_offer(&offers, view, "lanes", "tags");
	pen_write_right(pen, canvas_style(canvas, ROLE_BAR_FAINT), buffer_text(&offers));
	buffer_free(&offers);
	pen->x += 2;
	/* A comparison has a legend of its own. */
	if (canvas->grid.medium.gamut != GAMUT_NONE && !view->scene->weighting.comparing)
		draw_colors(canvas, view, pen);
}
