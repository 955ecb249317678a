/* One function's source code or instructions, with the cost of each. */
#include "analyze/reverse.h"
#include "modes/modes.h"
#include "modes/source/function_frames.h"
#include "modes/source/source_choice.h"
#include "modes/source/source_drawing.h"
#include "modes/source/source_view.h"
#include "state/navigate.h"

/* Every screen asks whether to show the tab, so the answer rests on only so many frames. */
enum { FRAMES_FOR_TAB = 500 };

/* Keys may come before the next screen is drawn, so each operation starts with this. */
static struct source_view *updated(struct view *view)
{
	source_view_fit(source_view_of(view->scene), view, view->rows, view->scene->settings.elide);
	return source_view_of(view->scene);
}

static void prepare(struct view *view)
{
	updated(view);
}

/* Live input and each change of settings make a new scene, in which nothing should move. */
static void carry_over(struct source_view *source, const struct scene *scene,
		       const struct scene *previous)
{
	if (!previous || previous->settings.mode != &mode_source ||
	    !text_equal(previous->settings.centre, scene->settings.centre))
		return;
	const struct source_view *old = source_view_of(previous);
	if (old->annotation.grain != source->annotation.grain) {
		const struct annotation_row *row = source_view_row(old);
		source->annotation.wanted_line = row ? annotation_source_line(row) : 0;
		return;
	}
	source->position = old->position;
	source->shift = old->shift;
	array_copy(&source->annotation.openings, &old->annotation.openings);
}

/* A function that lacks what the settings ask for shows what it has. */
static struct annotation annotate(const struct scene *scene, name_id function,
				  const struct scene_request *request)
{
	bool by_instruction = scene->settings.instructions;
	struct annotation annotation =
		annotation_of(scene, function, by_instruction ? BY_INSTRUCTION : BY_LINE);
	if (!line_costs_have_places(&annotation.costs, annotation.grain) &&
	    (by_instruction || source_choice_meets(scene, function, NEED_CODE))) {
		annotation_free(&annotation);
		annotation =
			annotation_of(scene, function, by_instruction ? BY_LINE : BY_INSTRUCTION);
	}
	const struct scene *previous = request->previous;
	bool has_earlier = previous && previous->settings.mode == &mode_source;
	if (annotation.grain == BY_INSTRUCTION)
		annotation.code = machine_code_for(
			&annotation.costs,
			has_earlier ? &source_view_of(previous)->annotation.code : NULL,
			request->progress);
	return annotation;
}

/* The pane is not drawn. It gives the details page and the other keys a frame to act on. */
static bool build(struct scene *scene, const struct scene_request *request)
{
	name_id function = source_choice_named(scene, scene->settings.centre);
	if (function == NAME_ROOT)
		return false;
	struct calls_around around = reverse_next_to(scene->selected, function);
	bool found = scene_can_centre_on(scene, around.callees);
	if (found) {
		scene_add_pane(scene, around.callees, false);
		struct source_view source = {annotate(scene, function, request), .stale = true};
		carry_over(&source, scene, request->previous);
		scene->state = xmemdup(&source, 1, sizeof source);
	}
	profile_release(around.callers);
	profile_release(around.callees);
	return found;
}

static void release(void *state)
{
	struct source_view *source = state;
	annotation_free(&source->annotation);
	buffer_free(&source->label);
	free(source);
}

static void capture(struct scene *scene, struct bookmark *bookmark)
{
	const struct source_view *source = source_view_of(scene);
	bookmark->body = source->position.body;
	bookmark->line = source->position.line;
}

static void restore(struct scene *scene, const struct bookmark *bookmark, name_id function)
{
	(void)function;
	struct source_view *source = source_view_of(scene);
	if (!source->position.known && bookmark->mode == &mode_source &&
	    text_equal(bookmark->centre, scene->settings.centre))
		source->position = (struct source_position){true, bookmark->body, bookmark->line,
							    ROWS_CENTRED};
}

static bool is_offered(const struct samples *samples)
{
	return function_frames_have_lines(samples, FRAMES_FOR_TAB) ||
	       function_frames_have_code(samples, FRAMES_FOR_TAB);
}

static bool open_on_function(struct view *view, struct settings *settings)
{
	const struct samples *samples = view->scene->samples;
	const char *refusal = source_choice_refusal(samples, NEED_EITHER);
	if (refusal) {
		view_alert(view, "%s", refusal);
		return false;
	}
	name_id function = view_function(view);
	if (function == NAME_ROOT)
		function = source_choice_hottest(view->scene, NULL, NEED_EITHER);
	if (function == NAME_ROOT)
		function = navigate_function(view);
	settings->centre = view_keep(view, names_text(samples->names, function));
	return true;
}

/* A search elsewhere matches names, but here it matches code, so the one that led here is
 * cleared. */
static void review(struct view *view, bool interactive)
{
	if (interactive)
		view_search(view, NULL, &(struct error){0});
}

static struct selected selected(const struct view *view)
{
	const struct source_view *source = source_view_of(view->scene);
	const struct annotation_row *row = source_view_row(source);
	struct selected selected = view_selected_frame(view);
	if (!row)
		return selected;
	selected.total = row->total;
	selected.self = row->self;
	selected.label = buffer_text(&source->label);
	return selected;
}

static void move(struct view *view, enum motion motion)
{
	struct source_view *source = updated(view);
	long rows = motion_rows(motion, (size_t)source->height, source->annotation.rows.count);
	if (motion == MOTION_HOT)
		source_view_jump(source, annotation_hottest_row(&source->annotation));
	else if (motion == MOTION_LEFT || motion == MOTION_RIGHT)
		source_view_shift(source, motion == MOTION_LEFT ? -1 : 1);
	else
		source_view_select(source, (long)source->cursor + rows);
}

static void scroll(struct view *view, int rows)
{
	source_view_scroll(updated(view), rows);
}

static void follow_call(struct view *view, const struct cost *callee)
{
	const struct scene *scene = view->scene;
	name_id name = source_choice_named(scene, callee->function);
	if (name == NAME_ROOT) {
		view_say(view, "a filter has hidden the function that this line calls");
		return;
	}
	struct settings settings = view_settings(view);
	settings.centre = view_keep(view, names_text(scene->samples->names, name));
	if (view_go(view, &settings))
		view_say(view, "%s goes back", view_key_for(view, "back").text);
}

static bool opens_or_closes(const struct annotation_row *row)
{
	return row && (row->kind == ROW_ELIDED || row->inlining != INLINING_NONE);
}

static void enter(struct view *view)
{
	struct source_view *source = updated(view);
	const struct annotation_row *row = source_view_row(source);
	const struct cost *callee = row && row->cost ? cost_child(row->cost, COST_CALLEE) : NULL;
	if (opens_or_closes(row)) {
		annotation_toggle(&source->annotation, row);
		source->stale = true;
	} else if (callee) {
		follow_call(view, callee);
	} else {
		view_say(view, "no call was sampled here");
	}
}

static void click_row(struct view *view, size_t row)
{
	struct source_view *source = updated(view);
	bool again = row == source->cursor;
	if (row >= source->top && row < source_view_end(source))
		source_view_point(source, row);
	else
		source_view_jump(source, row);
	if (again)
		enter(view);
}

static void step_unsearched(struct view *view, int direction)
{
	struct source_view *source = updated(view);
	hot_lines hot = annotation_hot_lines(&source->annotation);
	if (hot.count == 0) {
		view_say(view, view->scene->weighting.comparing ? "no line changed"
								: "no line was sampled");
		return;
	}
	size_t rank = 0;
	while (rank < hot.count && hot.at[rank].row != source->cursor)
		rank++;
	if (rank == hot.count)
		rank = direction > 0 ? hot.count - 1 : 0;
	rank = (rank + hot.count + (size_t)direction) % hot.count;
	source_view_jump(source, hot.at[rank].row);
	view_say(view, "%s %s %zu of %zu", view->scene->weighting.comparing ? "changed" : "hot",
		 source->annotation.grain == BY_LINE ? "line" : "instruction", rank + 1, hot.count);
	array_free(&hot);
}

static size_t count_matches(const struct view *view)
{
	const annotation_rows *rows = &source_view_of(view->scene)->annotation.rows;
	size_t count = 0;
	for (size_t i = 0; i < rows->count; i++)
		count += rows->at[i].matches;
	return count;
}

static void step(struct view *view, int direction)
{
	struct source_view *source = updated(view);
	const annotation_rows *rows = &source->annotation.rows;
	size_t row = source->cursor;
	for (size_t tried = 0; tried < rows->count; tried++) {
		if (tried > 0 || direction != 0)
			row = (direction < 0 ? row + rows->count - 1 : row + 1) % rows->count;
		if (rows->at[row].matches) {
			source_view_jump(source, row);
			return;
		}
	}
}

/* Eliding again also closes the lines that were opened one by one. */
static void elide(struct view *view)
{
	struct source_view *source = source_view_of(view->scene);
	struct annotation *annotation = &source->annotation;
	for (size_t i = annotation->openings.count; i-- > 0;)
		if (annotation->openings.at[i].kind == ROW_ELIDED)
			array_remove(&annotation->openings, i, i + 1);
	view_say(view, view->scene->settings.elide
			       ? "cold lines fold where the function is too tall"
			       : "every line is shown");
}

/* Returns what enter() would do, or NULL. */
static const char *meaning_of_enter(const struct annotation_row *row)
{
	if (opens_or_closes(row))
		return row->inlining == INLINING_OPEN ? "close" : "open";
	return row && row->cost && cost_child(row->cost, COST_CALLEE) ? "callee" : NULL;
}

/* Returns what the key for instructions would show, as far as that is quick to tell; or NULL. */
static const char *other_grain(const struct scene *scene)
{
	const struct source_view *source = source_view_of(scene);
	const struct annotation_row *row = source_view_row(source);
	if (source->annotation.grain == BY_INSTRUCTION)
		return row && annotation_source_line(row) > 0 ? "source" : NULL;
	return source->annotation.costs.has_code ? "asm" : NULL;
}

static struct hints hints(const struct view *view)
{
	const struct source_view *source = source_view_of(view->scene);
	const struct annotation_row *row = source_view_row(source);
	return (struct hints){
		{{"move", {"down", "up"}},
		 {source->annotation.grain == BY_LINE ? "hot lines" : "hot", {"next", "previous"}},
		 {meaning_of_enter(row), {"zoom"}},
		 {other_grain(view->scene), {"instructions"}},
		 {"folds", {"fold"}},
		 {row && row->file->name.length == 0 ? NULL : "edit", {"edit"}}}};
}

void mode_source_toggle_instructions(struct view *view, int unused)
{
	(void)unused;
	struct settings settings = view_settings(view);
	bool is_open = view_mode(view) == &mode_source;
	settings.instructions =
		!is_open || source_view_of(view->scene)->annotation.grain == BY_LINE;
	enum source_need need = settings.instructions ? NEED_CODE : NEED_LINES;
	const char *refusal = source_choice_refusal(view->scene->samples, NEED_CODE);
	if (refusal) {
		view_alert(view, "%s", refusal);
		return;
	}
	if (!is_open && !open_on_function(view, &settings))
		return;
	settings.mode = &mode_source;
	if (!source_choice_meets(view->scene, source_choice_named(view->scene, settings.centre),
				 need))
		view_alert(view, need == NEED_CODE ? "this function has no addresses in a binary"
						   : "this function has no source lines");
	else if (is_open)
		view_change(view, &settings);
	else if (view_go(view, &settings))
		review(view, true);
}

const struct mode mode_source = {
	.name = "source",
	.explanation = "Each row is a line or an instruction of one function. Self is the work "
		       "done there, and total adds what it calls. A bar's width is that share.",
	.has_own_tree = true,
	.merges_tiers = true,
	.has_figures = true,
	.is_offered = is_offered,
	.build = build,
	.release = release,
	.fallback = &mode_graph,
	.capture = capture,
	.restore = restore,
	.open = open_on_function,
	.review = review,
	.prepare = prepare,
	.draw = source_draw,
	.hints = hints,
	.selected = selected,
	.print = source_print,
	.move = move,
	.enter = enter,
	.elide = elide,
	.scroll = scroll,
	.click_row = click_row,
	.step = step,
	.step_unsearched = step_unsearched,
	.count_matches = count_matches,
};
