#include "screen/header.h"

#include <math.h>

#include "base/unicode.h"
#include "screen/tabs.h"
#include "widgets/label.h"

enum { CLAUSE_LIMIT = 24, SHORTEST_NAME = 8, SHORTEST_STATE = 22 };

/* How a piece of the header gives way when room is short. */
enum give {
	GIVE_NOTHING,
	GIVE_LENGTH, /* filters and the zoom */
	GIVE_ALL,    /* names of files, which the user knows */
	GIVE_PLACE,  /* it is left out whole, and first */
};

struct clause {
	const char *separator;
	struct buffer text;
	int width; /* 0 once it is dropped */
	enum give give;
};

struct clauses {
	struct clause at[CLAUSE_LIMIT];
	size_t count;
};

static struct buffer *add(struct clauses *clauses, const char *separator, enum give give)
{
	struct clause *clause = &clauses->at[clauses->count++];
	*clause = (struct clause){.separator = separator, .give = give};
	return &clause->text;
}

static void add_word(struct clauses *clauses, bool wanted, const char *word)
{
	if (wanted)
		buffer_add(add(clauses, " · ", GIVE_NOTHING), text_of(word));
}

/* Base names, unless only their folders tell the two files apart. Commands keep their start. */
static void add_sides(struct clauses *clauses, const struct view *view)
{
	struct text paths[] = {text_of(view_side_name(view, BEFORE)),
			       text_of(view_side_name(view, AFTER))};
	bool whole = text_equal(text_basename(paths[0]), text_basename(paths[1])) ||
		     view->scene->samples->comparison.of_commands;
	size_t shared = text_common_prefix(paths[0], paths[1]);
	while (shared > 0 && paths[0].at[shared - 1] != '/')
		shared--;
	for (size_t i = 0; i < SIDES; i++)
		buffer_add(add(clauses, i == 0 ? "" : " → ", GIVE_ALL),
			   whole ? text_from(paths[i], shared) : text_basename(paths[i]));
}

static void add_inputs(struct clauses *clauses, const struct view *view)
{
	const struct view_options *options = view->options;
	const struct weighting *weighting = &view->scene->weighting;
	bool named = view_side_name(view, BEFORE);
	if (named && !options->title && !weighting->of_parts) {
		add_sides(clauses, view);
		return;
	}
	buffer_add(add(clauses, "", GIVE_ALL),
		   options->title ? text_of(options->title)
				  : text_basename(text_of(options->names[AFTER])));
	add_word(clauses, weighting->comparing && !named,
		 weighting->swapped ? "two columns, swapped" : "two columns");
	for (enum side side = BEFORE; weighting->of_parts && side < SIDES; side++)
		buffer_add(add(clauses, side == BEFORE ? " · " : " → ", GIVE_LENGTH),
			   text_of(view_side_name(view, side)));
}

static void add_pin(struct clauses *clauses, const struct scene *scene)
{
	struct parts_choice parts = settings_parts(&scene->settings);
	if (parts.against.kind == AGAINST_NOTHING || scene_has_parts(scene))
		return;
	struct buffer *text = add(clauses, " · ", GIVE_LENGTH);
	buffer_add(text, TEXT("pinned: "));
	parts_describe(&parts, scene->input, BEFORE, text);
}

static void add_totals(struct clauses *clauses, const struct scene *scene)
{
	const struct weighting *weighting = &scene->weighting;
	struct weight whole = scene->panes[PANE_MAIN].all;
	/* The names of parts and of commands matter more, and the rows below give their totals. */
	enum give give = weighting->of_parts || scene->samples->comparison.of_commands
				 ? GIVE_PLACE
				 : GIVE_NOTHING;
	struct buffer *text = add(clauses, " · ", give);
	if (weighting->comparing)
		buffer_printf(
			text, "%s → ",
			weighting_amount_before(weighting, scene->samples, whole.of[BEFORE]).text);
	buffer_printf(text, "%s", weighting_amount_with_unit(weighting, whole.of[AFTER]).text);
	const char *metric = scene->samples->metrics.at[weighting->side[AFTER].metric].name;
	if (strcmp(metric, "samples") != 0 && strcmp(metric, "time") != 0 &&
	    strcmp(metric, weighting->shown_unit) != 0)
		buffer_printf(add(clauses, " ", give == GIVE_PLACE ? give : GIVE_LENGTH), "%s",
			      metric);
	if (weighting->comparing && !weighting->normalized && !weighting->of_parts &&
	    whole.of[BEFORE] > 0)
		buffer_printf(add(clauses, " ", give == GIVE_PLACE ? give : GIVE_ALL), "(%s)",
			      number_change(whole.of[BEFORE], whole.of[AFTER]).text);
	add_word(clauses, weighting->comparing, weighting_scaling(weighting));
}

static void add_range(struct clauses *clauses, const struct scene *scene)
{
	const struct pane *pane = &scene->panes[PANE_MAIN];
	struct range range = scene->settings.range;
	if (scene_has_parts(scene) && scene->settings.against.kind != AGAINST_TAG)
		return;
	if (samples_have_clock(scene->samples) || !range_is_whole(scene->samples->cut)) {
		range = samples_have_clock(scene->samples) ? range : scene->samples->cut;
		add_word(clauses, !range_is_whole(range), timing_describe(range).text);
		return;
	}
	int metric = scene->input_weighting.side[AFTER].metric;
	bool window = scene->settings.mode->shows_window;
	double from = window ? pane->left : chart_distance(scene->filtered, metric, range.from);
	double to = window ? pane->left + pane->width
			   : chart_distance(scene->filtered, metric, range.to);
	bool cut = window ? pane_window_narrower(pane, pane->zoom) : !range_is_whole(range);
	if (cut)
		buffer_printf(add(clauses, " · ", GIVE_NOTHING), "from %s to %s",
			      weighting_amount(&scene->weighting, from).text,
			      weighting_amount(&scene->weighting, to).text);
}

/* Lists the latest filter first, since the end of the list may be cut off. */
static void add_filters(struct clauses *clauses, const struct scene *scene)
{
	const struct settings *settings = &scene->settings;
	struct buffer *text = NULL;
	for (size_t i = settings->filter_count; i-- > 0;) {
		if (scene_splits_by(scene, settings->filters[i]))
			continue;
		if (text)
			buffer_add(text, TEXT(", "));
		text = text ? text : add(clauses, " · ", GIVE_LENGTH);
		filter_describe(settings->filters[i], text);
	}
	bool explained = !scene_has_parts(scene) && (text || !samples_have_clock(scene->samples));
	if (explained && scene_share_left(scene) < 1 - 1e-9)
		buffer_printf(add(clauses, ": ", GIVE_NOTHING), "%s left",
			      number_percent(scene_share_left(scene), 1, 0).text);
}

static bool is_estimated(const struct scene *scene)
{
	return scene->samples->metrics.at[scene->weighting.side[AFTER].metric].flags &
	       METRIC_ESTIMATED;
}

static void collect(struct clauses *clauses, const struct view *view)
{
	static const char *const input_states[] = {NULL, "live", "paused", "ended"};
	const struct settings *settings = &view->scene->settings;
	const struct pane *pane = view_pane(view);
	add_inputs(clauses, view);
	add_totals(clauses, view->scene);
	if (!isnan(view->scene->load) && !view->scene->weighting.comparing)
		buffer_printf(add(clauses, " · ", GIVE_NOTHING), "running %s",
			      number_percent(view->scene->load, 1, 0).text);
	bool staged =
		view->input == INPUT_LIVE && view->bulletin && view->bulletin->stage[0] != '\0';
	add_word(clauses, view->input != INPUT_COMPLETE,
		 staged ? view->bulletin->stage : input_states[view->input]);
	if (view->bulletin && view->bulletin->dropped > 0)
		buffer_printf(add(clauses, " · ", GIVE_NOTHING), "%s dropped",
			      number_readable((double)view->bulletin->dropped).text);
	add_word(clauses, settings->reverse && !settings->mode->has_own_tree, "reversed");
	add_word(clauses, is_estimated(view->scene), "estimated");
	add_word(clauses, settings->calls, "calls");
	if (settings->frames != FRAMES_FUNCTION)
		buffer_printf(add(clauses, " · ", GIVE_NOTHING), "%ss",
			      frames_names[settings->frames]);
	const char *remark = settings->mode->remark ? settings->mode->remark(view->scene) : NULL;
	add_word(clauses, remark, remark);
	add_pin(clauses, view->scene);
	add_range(clauses, view->scene);
	add_filters(clauses, view->scene);
	if (pane->zoom != NODE_ROOT) {
		struct buffer *text = add(clauses, " · ", GIVE_LENGTH);
		buffer_add(text, TEXT("zoom: "));
		label_fit(text, profile_name(pane->graph->profile, pane->zoom), 24, "");
	}
}

static int measure(struct clauses *clauses)
{
	int total = 0;
	for (size_t i = 0; i < clauses->count; i++) {
		clauses->at[i].width = unicode_width(buffer_text(&clauses->at[i].text));
		total += clauses->at[i].width + unicode_width(text_of(clauses->at[i].separator));
	}
	return total;
}

/* Takes cells from the widest pieces of a kind, one at a time. Returns the excess that is left. */
static int shorten(struct clauses *clauses, enum give give, int least, int excess)
{
	for (; excess > 0; excess--) {
		struct clause *widest = NULL;
		for (size_t i = 0; i < clauses->count; i++)
			if (clauses->at[i].give == give &&
			    clauses->at[i].width > (widest ? widest->width : least))
				widest = &clauses->at[i];
		if (!widest)
			break;
		widest->width--;
	}
	return excess;
}

/* Leaves out the pieces of a kind. Returns the excess that is left. */
static int drop(struct clauses *clauses, enum give give, int excess)
{
	for (size_t i = 0; i < clauses->count; i++) {
		if (clauses->at[i].give == give) {
			excess -= clauses->at[i].width +
				  unicode_width(text_of(clauses->at[i].separator));
			clauses->at[i].width = 0;
		}
	}
	return excess;
}

static void shrink(struct clauses *clauses, int excess)
{
	if (excess > 0)
		excess = drop(clauses, GIVE_PLACE, excess);
	struct clauses trial = *clauses;
	bool fits = shorten(&trial, GIVE_LENGTH, SHORTEST_STATE,
			    shorten(&trial, GIVE_ALL, SHORTEST_NAME, excess)) <= 0;
	if (fits) {
		*clauses = trial;
		return;
	}
	excess = drop(clauses, GIVE_ALL, excess);
	/* The clause that is now first is drawn without its separator, which frees those cells
	 * too. */
	shorten(clauses, GIVE_LENGTH, SHORTEST_NAME, excess - unicode_width(TEXT(" · ")));
}

static void free_clauses(struct clauses *clauses)
{
	for (size_t i = 0; i < clauses->count; i++)
		buffer_free(&clauses->at[i].text);
}

/* The figures are given a fixed width, so that the answer stays the same while they change. */
int header_usual_width(const struct view *view)
{
	const struct scene *scene = view->scene;
	const struct weighting *weighting = &scene->input_weighting;
	const char *metric = scene->input->metrics.at[weighting->side[AFTER].metric].name;
	struct clauses clauses = {0};
	add_inputs(&clauses, view);
	add_filters(&clauses, scene);
	int width = measure(&clauses) + unicode_width(TEXT(" · 1.23 s ")) +
		    unicode_width(text_of(metric));
	free_clauses(&clauses);
	if (scene->weighting.comparing)
		width += unicode_width(TEXT("1.23 s →  (+50%) · absolute"));
	if (!isnan(scene->load))
		width += unicode_width(TEXT(" · running 100%"));
	return width + (view->input != INPUT_COMPLETE ? unicode_width(TEXT(" · ended")) : 0);
}

void header_draw(struct canvas *canvas, const struct view *view, int y, bool with_tabs)
{
	struct style style = canvas_style(canvas, ROLE_BAR);
	struct pen pen = pen_on(&canvas->grid, y);
	grid_fill(pen.grid, y, 0, pen.end, ' ', style);
	pen.x = 1;
	struct clauses clauses = {0};
	collect(&clauses, view);
	int width = measure(&clauses);
	if (with_tabs)
		tabs_draw(canvas, view, &pen, pen_room(&pen) - width - 1);
	pen.end--;
	shrink(&clauses, width - pen_room(&pen));
	for (size_t i = 0; i < clauses.count; i++) {
		struct clause *clause = &clauses.at[i];
		if (clause->width > 0 && pen.x > 1)
			pen_write(&pen, canvas_style(canvas, ROLE_BAR_FAINT),
				  text_of(clause->separator));
		struct pen part = {pen.grid, pen.x, y, MIN_OF(pen.x + clause->width, pen.end)};
		pen_write(&part, style, buffer_text(&clause->text));
		pen.x = part.x;
	}
	free_clauses(&clauses);
}
