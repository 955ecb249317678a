/* Everything computed from some samples and a set of settings. A change of settings builds a new
 * scene beside the old one, so a change that fails or is cancelled leaves the old in place. */
#ifndef SERAC_STATE_SCENE_H
#define SERAC_STATE_SCENE_H

#include "analyze/compare/blame.h"
#include "analyze/compare/roots.h"
#include "state/pane.h"
#include "state/settings.h"

enum { PANE_MAIN, PANE_CALLERS, PANE_LIMIT };

struct scene {
	struct settings settings;
	struct samples *input;
	struct weighting input_weighting;
	struct owners *owners; /* of its functions */

	/* These are the same, unless two parts of the input are compared. They then serve
	 * `selected` and all that comes after it. */
	struct samples *samples;
	struct weighting weighting;

	unsigned number; /* one more than that of the scene before, for whoever caches anything */

	/* The stages on the way to the panes. A stage with nothing to do shares the one before. */
	struct profile *unfiltered;
	struct profile *filtered;
	struct profile *uncut;	  /* tiers merged where functions are totalled */
	struct profile *selected; /* cut to the range, or split into parts */
	struct profile *oriented; /* reversed; NULL until a mode asks for it */

	double load; /* how many processors were busy in the range, or NAN if waiting is not known
		      */
	uint64_t filters_matched; /* a bit for each filter that found something to act on */
	struct root_match roots;  /* that were merged in `unfiltered` */
	name_id rebuilt_module;	  /* one whose unnamed functions were merged there, or NAME_ROOT */

	struct pane panes[PANE_LIMIT];
	size_t pane_count, active;
	unsigned searches; /* how often the search has changed, for whoever caches its results */
	void *state;	   /* the mode's own, or NULL */
	struct graph *
		judged; /* the graph of `selected` that verdicts came from, until a pane takes it */
	bool has_doubts[BY_NAME]; /* by rank_by: some function is noise though its interval leaves
				     out 0 */
	cause_list causes; /* of a comparison's changes; their nodes are those of `selected` */
};

struct scene_request {
	struct samples *samples;
	const struct settings *settings;
	const struct scene *previous; /* lends what it can; may be NULL */
	struct progress *progress;    /* may be NULL */
};

/* NULL on failure, with an error, and when cancelled, with none. A mode or range that the samples
 * cannot give is dropped from the scene's settings. */
struct scene *scene_build(const struct scene_request *request, struct error *error);
void scene_free(struct scene *scene);

/* Replaces every pane's search; NULL clears it. On failure the pane that failed and those after it
 * have none. */
bool scene_search(struct scene *scene, struct pattern *pattern, struct progress *progress,
		  struct error *error);

/* For modes: returns the selected profile, reversed if the settings say so. The scene keeps it. */
struct profile *scene_oriented(struct scene *scene, const struct scene_request *request);

/* Returns the function that settings.centre names, or NAME_ROOT if the profile lacks it. */
name_id scene_centre(const struct scene *scene);

/* For modes: adds a pane that shows a profile. */
struct pane *scene_add_pane(struct scene *scene, struct profile *profile, bool reversed);

/* Whether the main pane's window stands for the range. That is so only along summed weight: a
 * range of real time is always in the settings. */
bool scene_window_is_range(const struct scene *scene);

/* Returns the range of the settings, or that of the window if it stands for one. */
struct range scene_range(const struct scene *scene);

/* Does in advance the slowest part of totalling functions, which every range and part then shares.
 */
static inline void scene_anticipate(const struct scene *scene)
{
	tree_recursions(scene->uncut->tree, scene->uncut->names->entries.count);
}

/* Whether the scene compares parts of its input. */
static inline bool scene_has_parts(const struct scene *scene)
{
	return scene->samples != scene->input;
}

/* Whether the filter with an index found something to act on. */
static inline bool scene_filter_acted(const struct scene *scene, size_t index)
{
	return scene->filters_matched >> index & 1;
}

/* Whether a filter of the scene tells its parts apart, and so drops no samples. */
bool scene_splits_by(const struct scene *scene, const struct filter *filter);

/* The weight that a profile has under the scene's metrics, on both sides together. */
double scene_weight_of(const struct scene *scene, const struct profile *profile);

/* Whether the range leaves nothing to show. */
static inline bool scene_is_empty(const struct scene *scene)
{
	return scene_weight_of(scene, scene->selected) == 0;
}

/* Whether a mode can show the function that has these callees. It stays open on a range that lacks
 * the function, since moving the range may bring that back. */
static inline bool scene_can_centre_on(const struct scene *scene, const struct profile *callees)
{
	return scene_weight_of(scene, callees) > 0 || scene->selected != scene->uncut;
}

/* Returns the next metric that the scene could show, going round; NULL if there is no other. */
const struct metric *scene_next_metric(const struct scene *scene);

/* Returns what the key for the user's own code would show, as a hint says it. */
static inline const char *scene_meaning_of_own(const struct scene *scene)
{
	const struct settings *settings = &scene->settings;
	return settings_find_filter(settings, FILTER_OWN) < settings->filter_count ? "all code"
										   : "my code";
}

/* The share of the samples' weight that the filters and the range leave. */
double scene_share_left(const struct scene *scene);

/* Return why the samples cannot be shown in a mode, and why they have no order; else NULL. */
const char *scene_refusal(const struct mode *mode, const struct samples *samples);
const char *scene_why_unordered(const struct samples *samples);

static inline struct pane *scene_pane(struct scene *scene)
{
	return &scene->panes[scene->active];
}

#endif
