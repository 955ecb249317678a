#include "state/scene.h"

#include <math.h>

#include "analyze/compare/builds.h"
#include "analyze/compare/calibrate.h"
#include "analyze/frames.h"
#include "analyze/own_code.h"
#include "analyze/reverse.h"
#include "analyze/tiers.h"
#include "analyze/waiting.h"
#include "state/mode.h"

const char *scene_why_unordered(const struct samples *samples)
{
	if (samples->whole && !samples_have_clock(samples))
		return "only a chart on the clock can show a comparison of parts";
	samples = samples->whole ? samples->whole : samples;
	if (samples->order == ORDER_DROPPED && samples->summed == samples_count(samples))
		return "the input was too long to keep its time order; save it to a file and open "
		       "that";
	if (samples->order == ORDER_SUMMED)
		return "this format holds sums, and no time order";
	if (samples->order == ORDER_MIXED || samples_are_comparison(samples))
		return "separate profiles have no common time axis; open one alone to chart it";
	return NULL;
}

const char *scene_refusal(const struct mode *mode, const struct samples *samples)
{
	return mode->refusal ? mode->refusal(samples) : NULL;
}

bool scene_splits_by(const struct scene *scene, const struct filter *filter)
{
	struct parts_choice parts = settings_parts(&scene->settings);
	return scene_has_parts(scene) && parts_differ_in(&parts, filter);
}

/* Returns how many filters two scenes begin with alike, and use alike. */
static size_t shared_filters(const struct scene *a, const struct scene *b)
{
	size_t count = 0;
	for (; count < MIN_OF(a->settings.filter_count, b->settings.filter_count); count++) {
		const struct filter *filter = a->settings.filters[count];
		if (filter != b->settings.filters[count] ||
		    scene_splits_by(a, filter) != scene_splits_by(b, filter))
			break;
	}
	return count;
}

/* Two threads or processes would have no stack in common under their own roots. */
static const char *group_of(const struct scene *scene)
{
	static const char *const rooted_keys[] = {"thread", "tid", "process", "pid"};
	const struct settings *settings = &scene->settings;
	for (size_t i = 0; !settings->group && i < settings->filter_count; i++)
		for (size_t k = 0; k < COUNT_OF(rooted_keys); k++)
			if (scene_splits_by(scene, settings->filters[i]) &&
			    strcmp(settings->filters[i]->text, rooted_keys[k]) == 0)
				return "none";
	return settings->group;
}

/* Returns how many filters there are up to the last one that frames_apply() must see. */
static size_t filters_for_frames(const struct settings *settings)
{
	size_t count = settings->filter_count;
	while (count > 0 && !filter_is_for_frames(settings->filters[count - 1], settings->frames))
		count--;
	return count;
}

static bool has_same_frames(const struct scene *scene, const struct scene *earlier)
{
	if (!earlier || earlier->input != scene->input)
		return false;
	const struct settings *a = &scene->settings;
	const struct settings *b = &earlier->settings;
	return a->frames == b->frames && group_of(scene) == group_of(earlier) &&
	       a->verbatim == b->verbatim &&
	       shared_filters(scene, earlier) >=
		       MAX_OF(filters_for_frames(a), filters_for_frames(b));
}

static void match_inputs(struct scene *scene, struct progress *progress)
{
	if (scene->settings.roots_apart)
		return;
	struct profile *unmatched = builds_merge(scene->unfiltered, &scene->input_weighting,
						 &scene->rebuilt_module, progress);
	profile_release(scene->unfiltered);
	scene->unfiltered = unmatched;
	if (!scene->input_weighting.comparing || progress_cancelled(progress))
		return;
	scene->roots = roots_find_match(unmatched, &scene->weighting);
	scene->unfiltered = roots_merge(unmatched, scene->roots, progress);
	profile_release(unmatched);
}

static bool apply_frames(struct scene *scene, const struct scene_request *request,
			 struct error *error)
{
	const struct settings *settings = &scene->settings;
	struct frames_choice choice = {settings->frames, group_of(scene), settings->verbatim,
				       settings->filters, filters_for_frames(settings)};
	if (has_same_frames(scene, request->previous)) {
		scene->unfiltered = profile_retain(request->previous->unfiltered);
		scene->filters_matched = request->previous->filters_matched;
		scene->roots = request->previous->roots;
		scene->rebuilt_module = request->previous->rebuilt_module;
		return true;
	}
	scene->unfiltered = frames_apply(scene->input, &choice, &scene->filters_matched,
					 request->progress, error);
	if (scene->unfiltered && !progress_cancelled(request->progress))
		match_inputs(scene, request->progress);
	return scene->unfiltered && !progress_cancelled(request->progress);
}

static struct profile *filtered_by(const struct scene *scene, const struct filter *filter,
				   struct progress *progress, struct error *error)
{
	if (filter->kind == FILTER_OWN)
		return own_code_keep(scene->filtered, scene->settings.frames, filter, progress,
				     error);
	bool selects = filter->kind == FILTER_FOCUS || filter->kind == FILTER_IGNORE;
	if (!selects || filter->frames == scene->settings.frames)
		return filter_apply(scene->filtered, filter, progress, error);
	struct frames_choice choice = {filter->frames, group_of(scene), scene->settings.verbatim};
	struct profile *other =
		frames_apply(scene->input, &choice, &(uint64_t){0}, progress, error);
	struct profile *result =
		other ? filter_select_by_both(scene->filtered, other, filter, progress, error)
		      : NULL;
	profile_release(other);
	return result;
}

/* The frame of a stack that hiding has emptied did not exist when the filters before that one were
 * applied. Those that drop such a name get their turn now. */
static void ignore_emptied(struct scene *scene, size_t index, struct progress *progress)
{
	enum filter_kind kind = scene->settings.filters[index]->kind;
	struct text filler = kind == FILTER_OWN ? TEXT(OTHER_CODE) : TEXT(NO_STACK);
	for (size_t i = 0; (kind == FILTER_OWN || kind == FILTER_HIDE) && i < index; i++) {
		const struct filter *earlier = scene->settings.filters[i];
		if (earlier->kind != FILTER_IGNORE || !pattern_matches(earlier->pattern, filler))
			continue;
		struct filter *exact = filter_new(FILTER_IGNORE, pattern_exact(filler), NULL);
		struct profile *next =
			filter_apply(scene->filtered, exact, progress, &(struct error){0});
		filter_free(exact);
		if (!next)
			return;
		scene->filters_matched |= (uint64_t)(next != scene->filtered) << i;
		profile_release(scene->filtered);
		scene->filtered = next;
	}
}

static bool apply_filter(struct scene *scene, size_t index, struct progress *progress,
			 struct error *error)
{
	const struct filter *filter = scene->settings.filters[index];
	if (scene_splits_by(scene, filter)) {
		scene->filters_matched |= UINT64_C(1) << index;
		return true;
	}
	struct profile *next = filtered_by(scene, filter, progress, error);
	if (!next)
		return false;
	if (!filter_is_for_frames(filter, scene->settings.frames))
		scene->filters_matched &= ~(UINT64_C(1) << index);
	scene->filters_matched |= (uint64_t)(next != scene->filtered) << index;
	profile_release(scene->filtered);
	scene->filtered = next;
	ignore_emptied(scene, index, progress);
	if (progress_cancelled(progress) || scene_weight_of(scene, scene->filtered) > 0)
		return !progress_cancelled(progress);
	struct buffer text = {0};
	filter_describe(filter, &text);
	error_set(error, "the filters leave no samples, after '%s'", buffer_string(&text));
	buffer_free(&text);
	return false;
}

static bool apply_filters(struct scene *scene, const struct scene_request *request,
			  struct error *error)
{
	const struct scene *earlier = request->previous;
	bool continues = earlier && earlier->unfiltered == scene->unfiltered &&
			 shared_filters(scene, earlier) == earlier->settings.filter_count;
	scene->filtered = profile_retain(continues ? earlier->filtered : scene->unfiltered);
	for (size_t i = continues ? earlier->settings.filter_count : 0;
	     i < scene->settings.filter_count; i++)
		if (!apply_filter(scene, i, request->progress, error))
			return false;
	return scene_weight_of(scene, scene->filtered) > 0 ||
	       error_set(error, "the filters leave no samples");
}

double scene_weight_of(const struct scene *scene, const struct profile *profile)
{
	const struct weighting *weighting =
		profile->samples == scene->input ? &scene->input_weighting : &scene->weighting;
	double before =
		weighting->comparing ? profile->sums[weighting->side[BEFORE].metric].total : 0;
	return before + profile->sums[weighting->side[AFTER].metric].total;
}

double scene_share_left(const struct scene *scene)
{
	return scene_weight_of(scene, scene->selected) / scene_weight_of(scene, scene->unfiltered);
}

static bool is_usable(const struct scene *scene, const struct metric *metric, enum side side)
{
	if (!metric_is_offered(metric, side) || metric->total == 0)
		return false;
	return !scene->weighting.comparing ||
	       metric_named(&scene->samples->metrics, side == AFTER ? BEFORE : AFTER,
			    metric->name) != METRIC_NONE;
}

const struct metric *scene_next_metric(const struct scene *scene)
{
	const metric_list *metrics = &scene->samples->metrics;
	size_t current = (size_t)scene->weighting.side[AFTER].metric;
	for (size_t step = 1; step < metrics->count; step++) {
		const struct metric *metric = &metrics->at[(current + step) % metrics->count];
		if (is_usable(scene, metric, metrics->at[current].side))
			return metric;
	}
	return NULL;
}

/* Drops from the settings what the input cannot give, or what has nothing to act on. */
static void settle_choices(struct scene *scene)
{
	struct settings *settings = &scene->settings;
	if (scene_why_unordered(scene->input)) {
		settings->calls = false;
		if (!samples_have_clock(scene->input))
			settings->range = (struct range){0};
	}
	settings->weighting.range = settings->range;
	struct parts_choice parts = settings_parts(settings);
	if (settings->against.kind == AGAINST_REST && !parts_are_chosen(&parts))
		settings->against.kind = AGAINST_NOTHING;
}

/* Without a clock a range counts samples, which summing or merging has renumbered. */
static bool can_split(const struct scene *scene, struct error *error)
{
	enum against_kind kind = scene->settings.against.kind;
	return (kind != AGAINST_RANGE && kind != AGAINST_PAST) ||
	       samples_have_clock(scene->input) || scene->input->order == ORDER_KEPT ||
	       error_set(error, "cannot compare ranges: the samples have no time or order");
}

static bool weigh(struct scene *scene, struct progress *progress, struct error *error)
{
	struct weighting_choice choice = scene->settings.weighting;
	if (!choice.metric && scene->settings.wall_if_idle && waiting_prevails(scene->input))
		choice.metric = METRIC_WALL;
	scene->load = waiting_load(scene->input, AFTER, scene->settings.range);
	if (!weighting_choose(&scene->input_weighting, scene->input, &choice, error) ||
	    !can_split(scene, error))
		return false;
	struct parts_choice parts = settings_parts(&scene->settings);
	int metric = scene->input_weighting.side[AFTER].metric;
	if (!parts_are_ready(&parts, scene->input, metric)) {
		scene->samples = samples_retain(scene->input);
		scene->weighting = scene->input_weighting;
		return true;
	}
	scene->samples = parts_split(scene->input, &parts, metric, progress, error);
	choice.metric = scene->input->metrics.at[metric].name;
	choice.range = (struct range){0};
	return scene->samples &&
	       weighting_choose(&scene->weighting, scene->samples, &choice, error);
}

static void settle_mode(struct scene *scene)
{
	struct settings *settings = &scene->settings;
	while (scene_refusal(settings->mode, scene->samples) ||
	       (settings->mode->suits && !settings->mode->suits(scene)))
		settings->mode = settings->mode->fallback;
}

static enum tiers tiers_to_merge(const struct scene *scene)
{
	return scene->settings.mode->merges_tiers || scene->weighting.comparing ? TIERS_ALL
										: TIERS_OF_V8;
}

static bool select_samples(struct scene *scene, const struct scene_request *request)
{
	settle_mode(scene);
	const struct scene *earlier = request->previous;
	struct range range = scene->settings.range;
	if (scene->settings.verbatim)
		scene->uncut = profile_retain(scene->filtered);
	else if (earlier && earlier->filtered == scene->filtered && !earlier->settings.verbatim &&
		 tiers_to_merge(earlier) == tiers_to_merge(scene))
		scene->uncut = profile_retain(earlier->uncut);
	else
		scene->uncut =
			tiers_merge(scene->filtered, tiers_to_merge(scene), request->progress);

	if (scene_has_parts(scene))
		scene->selected = parts_profile(scene->uncut, scene->samples);
	else if (scene_window_is_range(scene) || range_is_whole(range))
		scene->selected = profile_retain(scene->uncut);
	else if (earlier && earlier->uncut == scene->uncut &&
		 range_equal(earlier->selected->range, range))
		scene->selected = profile_retain(earlier->selected);
	else
		scene->selected = profile_select(scene->uncut, &(struct selection){range});
	return !progress_cancelled(request->progress);
}

struct profile *scene_oriented(struct scene *scene, const struct scene_request *request)
{
	const struct scene *earlier = request->previous;
	if (!scene->settings.reverse)
		scene->oriented = profile_retain(scene->selected);
	else if (earlier && earlier->oriented && earlier->selected == scene->selected &&
		 earlier->settings.reverse)
		scene->oriented = profile_retain(earlier->oriented);
	else
		scene->oriented = reverse_profile(scene->selected, request->progress);
	return scene->oriented;
}

name_id scene_centre(const struct scene *scene)
{
	return tiers_name_in(scene->uncut,
			     names_find(scene->samples->names, scene->settings.centre));
}

static struct graph *graph_for(struct scene *scene, struct profile *profile)
{
	const struct settings *settings = &scene->settings;
	struct graph *graph = scene->judged;
	if (!graph || profile != scene->selected)
		return graph_new(profile, &scene->weighting, settings->sort, settings->widths);
	scene->judged = NULL;
	graph_arrange(graph, settings->sort, settings->widths);
	return graph;
}

struct pane *scene_add_pane(struct scene *scene, struct profile *profile, bool reversed)
{
	const struct settings *settings = &scene->settings;
	struct pane *pane = &scene->panes[scene->pane_count++];
	pane_init(pane, graph_for(scene, profile));
	/* Turning or merging the stacks makes new tests, which must not belie the list of causes.
	 */
	if (profile != scene->selected && scene->causes.count == 0 && !settings->mode->has_figures)
		pane->graph->weighting.noise.critical = INFINITY;
	pane->index = (size_t)(pane - scene->panes);
	pane->reversed = reversed;
	pane->owners = scene->owners;
	for (int side = scene->weighting.comparing ? BEFORE : AFTER; side < SIDES; side++)
		pane->all.of[side] =
			scene->selected->sums[scene->weighting.side[side].metric].total;
	return pane;
}

/* Completes the weighting of a comparison, and finds its causes. Both go by the plain graph, so
 * that every mode and report gives the same verdicts. */
static void judge(struct scene *scene)
{
	struct profile *unfiltered = !scene_has_parts(scene) ? profile_retain(scene->unfiltered)
				     : scene->filtered == scene->unfiltered
					     ? profile_retain(scene->selected)
					     : parts_profile(scene->unfiltered, scene->samples);
	calibrate_noise(&scene->weighting, scene->selected, unfiltered);
	profile_release(unfiltered);
	struct graph *graph =
		graph_new(scene->selected, &scene->weighting, SORT_WEIGHT, WIDTHS_AFTER);
	function_list functions = {0};
	functions_collect(&functions, graph, (struct function_scope){.top = NODE_ROOT});
	calibrate_tests(graph, &functions);
	scene->causes = blame_find(graph, &functions, (struct blame_scope){0});
	scene->weighting = graph->weighting;
	for (size_t i = 0; weighting_has_runs(&scene->weighting) && i < functions.count; i++)
		for (enum rank_by by = BY_SELF; by <= BY_TOTAL; by++)
			if (functions_change(&functions.at[i], &scene->weighting, by).doubt >
			    DOUBT_FEW_SAMPLES)
				scene->has_doubts[by] = true;
	array_free(&functions);
	scene->judged = graph;
}

static bool arrange(struct scene *scene, const struct scene_request *request)
{
	if (scene->weighting.comparing)
		judge(scene);
	while (!scene->settings.mode->build(scene, request))
		scene->settings.mode = scene->settings.mode->fallback;
	graph_free(scene->judged);
	scene->judged = NULL;
	if (progress_cancelled(request->progress))
		return false;
	for (size_t i = 0; scene->weighting.comparing && i < scene->pane_count; i++) {
		struct pane *pane = &scene->panes[i];
		pane->changes = change_marks(pane->graph,
					     pane->reversed ? BASIS_TOTAL : scene->settings.basis,
					     scene->settings.dim_noise);
	}
	return true;
}

struct scene *scene_build(const struct scene_request *request, struct error *error)
{
	struct scene *scene = xcalloc(1, sizeof *scene);
	scene->settings = *request->settings;
	scene->input = samples_retain(request->samples);
	scene->owners = owners_new(scene->input);
	scene->number = request->previous ? request->previous->number + 1 : 1;
	settle_choices(scene);
	if (weigh(scene, request->progress, error) && apply_frames(scene, request, error) &&
	    apply_filters(scene, request, error) && select_samples(scene, request) &&
	    arrange(scene, request))
		return scene;
	if (request->progress && request->progress->failure)
		error_set(error, "%s", request->progress->failure);
	scene_free(scene);
	return NULL;
}

void scene_free(struct scene *scene)
{
	if (!scene)
		return;
	for (size_t i = 0; i < scene->pane_count; i++)
		pane_free(&scene->panes[i]);
	if (scene->state)
		scene->settings.mode->release(scene->state);
	array_free(&scene->causes);
	owners_free(scene->owners);
	profile_release(scene->oriented);
	profile_release(scene->selected);
	profile_release(scene->uncut);
	profile_release(scene->filtered);
	profile_release(scene->unfiltered);
	samples_release(scene->samples);
	samples_release(scene->input);
	free(scene);
}

static void clear_searches(struct scene *scene)
{
	for (size_t i = 0; i < scene->pane_count; i++) {
		search_free(scene->panes[i].search);
		scene->panes[i].search = NULL;
		pane_forget_layout(&scene->panes[i]);
	}
}

bool scene_search(struct scene *scene, struct pattern *pattern, struct progress *progress,
		  struct error *error)
{
	scene->searches++;
	clear_searches(scene);
	for (size_t i = 0; pattern && i < scene->pane_count; i++) {
		scene->panes[i].search =
			search_new(scene->panes[i].graph, pattern, progress, error);
		if (!scene->panes[i].search) {
			clear_searches(scene);
			return error_set(error, "search cancelled");
		}
	}
	return true;
}

bool scene_window_is_range(const struct scene *scene)
{
	return scene->settings.mode->shows_window && !samples_have_clock(scene->samples);
}

struct range scene_range(const struct scene *scene)
{
	const struct pane *pane = &scene->panes[PANE_MAIN];
	if (!scene_window_is_range(scene))
		return scene->settings.range;
	if (!pane_window_narrower(pane, NODE_ROOT))
		return (struct range){0};
	int metric = scene->weighting.side[AFTER].metric;
	struct range range = {chart_position(scene->filtered, metric, pane->left),
			      chart_position(scene->filtered, metric, pane->left + pane->width)};
	return range.to > range.from ? range : (struct range){0};
}
