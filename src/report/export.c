#include "report/export.h"

#include "modes/modes.h"
#include "report/report.h"
#include "report/top_report.h"
#include "state/export_state.h"
#include "state/view.h"
#include "stream/output_file.h"

static void write_table(FILE *out, struct view *view,
			void (*write)(FILE *out, const struct top *top))
{
	struct top top = top_collect(view, 0);
	write(out, &top);
	array_free(&top.rows);
}

static bool write_kind(FILE *out, struct view *view, enum export_kind kind, bool in_time_order,
		       struct error *error)
{
	if (kind == EXPORT_PPROF)
		return report_pprof(out, view, error);
	if (kind == EXPORT_SVG)
		report_svg(out, view, 0, 0);
	else if (kind == EXPORT_FOLDED)
		report_folded(out, view, in_time_order, false);
	else if (kind == EXPORT_TEXT && view_mode(view)->print)
		report_print(out, view, (struct medium){GAMUT_NONE, true}, view->columns, 0);
	else
		write_table(out, view, kind == EXPORT_TEXT ? top_write_text : top_write_markdown);
	return true;
}

/* Returns the mode that a kind of file is written from. Stacks are saved from the graph, since
 * every other mode merges, cuts or rearranges them. */
static const struct mode *mode_to_save(const struct view *view, enum export_kind kind)
{
	const struct mode *mode = view_mode(view);
	if (kind == EXPORT_MARKDOWN)
		return &mode_functions;
	if (kind == EXPORT_TEXT)
		return mode->print ? mode : &mode_functions;
	return kind == EXPORT_SVG && mode->write_svg ? mode : &mode_graph;
}

/* Returns the settings with which to save. The configuration's filters are a way of looking at
 * profiles, and must not take samples from the only copy of a recording. */
static struct settings settings_to_save(struct view *view, enum export_kind kind)
{
	struct settings settings = view_settings(view);
	settings.mode = mode_to_save(view, kind);
	if (kind != EXPORT_PPROF || !view->options->recording)
		return settings;
	size_t count = settings.filter_count;
	settings.filter_count = 0;
	for (size_t i = 0; i < count; i++)
		if (!settings.filters[i]->configured)
			settings_add_filter(&settings, settings.filters[i]);
	return settings;
}

static struct settings settings_for_everything(const struct view *view)
{
	struct settings settings = settings_default(&mode_graph);
	settings.weighting = view->scene->settings.weighting;
	settings.verbatim = settings.roots_apart = true;
	return settings;
}

static void move_to_same_place(struct view *other, const struct view *view)
{
	if (view_mode(view)->has_own_tree)
		return;
	struct bookmark bookmark = bookmark_capture(view->scene, view->words);
	bookmark_restore(&bookmark, other->scene, view->words);
	bookmark_free(&bookmark);
}

/* Returns the share of the input's weight that is left by the filters, the range and the zoom. */
static double share_shown(const struct view *view)
{
	const struct pane *pane = view_pane(view);
	struct weight zoom = graph_total(pane->graph, pane->zoom);
	struct weight root = graph_total(pane->graph, NODE_ROOT);
	return scene_share_left(view->scene) * (zoom.of[BEFORE] + zoom.of[AFTER]) /
	       (root.of[BEFORE] + root.of[AFTER]);
}

static void announce(struct view *view, const struct view *source, const char *path)
{
	const struct settings *settings = &source->scene->settings;
	double share = share_shown(source);
	bool whole = share > 1 - 1e-9;
	bool complete = !view_is_live(view);
	/* A later file may have taken the place of one that was whole. */
	if (export_kind_of(text_of(path), NULL) == EXPORT_PPROF)
		view->export.saved = whole && complete && settings->filter_count == 0 &&
				     settings->frames == FRAMES_FUNCTION && !settings->group &&
				     !scene_has_parts(source->scene);
	if (whole)
		view_say(view, "saved %s", path);
	else
		view_say(view, "saved the %s in view as %s", number_percent(share, 1, 0).text,
			 path);
}

static bool write_file(struct view *view, struct view *source, const char *path,
		       struct error *error)
{
	enum export_kind kind = export_kind_of(text_of(path), NULL);
	struct output_file file;
	if (!output_file_open(&file, path, error))
		return false;
	bool written = write_kind(file.out, source, kind, view_mode(view)->is_chart, error);
	if (!output_file_close(&file, written && !progress_cancelled(view->progress), error))
		return false;
	announce(view, source, path);
	return true;
}

bool export_view(struct view *view, const char *path, struct error *error)
{
	enum export_kind kind = export_kind_of(text_of(path), NULL);
	/* Whatever is left out of a recording that is saved on quitting would be lost for good. */
	bool everything = view->export.quitting && kind == EXPORT_PPROF;
	if (scene_is_empty(view->scene) && !everything)
		return error_set(error, "there are no samples in this range");
	if (view->progress)
		view->progress->cancelled = false;
	struct view_options options = *view->options;
	options.settings =
		everything ? settings_for_everything(view) : settings_to_save(view, kind);
	options.zoom = options.search = NULL;
	options.as_given = true;
	if (!everything && options.settings.mode == view_mode(view) &&
	    options.settings.filter_count == view->scene->settings.filter_count)
		return write_file(view, view, path, error);
	struct view *source = view_new(view->scene->input, &options, view->progress, error);
	if (source && !everything)
		move_to_same_place(source, view);
	bool saved = source && write_file(view, source, path, error);
	view_free(source);
	return saved;
}
