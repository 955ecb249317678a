#include "keys/action_search.h"

#include "state/navigate.h"

void action_open_prompt(struct view *view, int unused)
{
	(void)unused;
	view->search.prompting = true;
	line_edit_reset(&view->search.prompt);
	view->search.earlier = view->search.pattern;
	view->search.pattern = NULL;
	view_search(view, NULL, &(struct error){0});
}

/* A malformed pattern that is in no name is probably half typed: it gets a quiet note, and the
 * matches of the pattern before it stay lit. */
static bool search_as_typed(struct view *view)
{
	const char *typed = buffer_string(&view->search.prompt.line);
	struct error error = {0};
	struct pattern *pattern = *typed ? pattern_compile(typed) : NULL;
	if (pattern && pattern_fault(pattern))
		free(search_names(view->scene->samples->names, pattern, NULL, &error));
	if (error.status != STATUS_OK)
		pattern_free(pattern);
	else if (view_search(view, pattern, &error))
		return true;
	view_say(view, "%s", error.brief[0] ? error.brief : error.text);
	return false;
}

static void close_prompt(struct view *view)
{
	view->search.prompting = false;
	pattern_free(view->search.earlier);
	view->search.earlier = NULL;
}

static void step_to_match(struct view *view, int direction)
{
	if (view_mode(view)->step)
		view_mode(view)->step(view, direction);
	else if (view_pane(view)->search)
		navigate_to_match(view, direction, MATCH_BY_WEIGHT);
}

static void accept(struct view *view)
{
	const char *typed = buffer_string(&view->search.prompt.line);
	bool current =
		view->search.pattern && strcmp(pattern_text(view->search.pattern), typed) == 0;
	if (!current && !search_as_typed(view))
		return;
	line_edit_remember(&view->search.prompt);
	close_prompt(view);
	step_to_match(view, 0);
}

static void cancel(struct view *view)
{
	view_search(view, view->search.earlier, &(struct error){0});
	view->search.earlier = NULL;
	close_prompt(view);
}

void action_prompt_key(struct view *view, const char *key, struct text typed)
{
	struct line_edit *line_edit = &view->search.prompt;
	bool rubs_out_prompt = strcmp(key, "Backspace") == 0 && line_edit->line.bytes.count == 0;
	if (strcmp(key, "Enter") == 0) {
		accept(view);
	} else if (strcmp(key, "Escape") == 0 || strcmp(key, "C-c") == 0 ||
		   strcmp(key, "C-g") == 0 || rubs_out_prompt) {
		cancel(view);
	} else if (line_edit_key(line_edit, key) || typed.length > 0) {
		line_edit_insert(line_edit, typed);
		search_as_typed(view);
	}
}

/* The frame of a function whose own weight changed most. */
static node_id most_changed_frame(const struct graph *graph, const struct function *function)
{
	node_id best = function->widest;
	double largest = 0;
	for (node_id node = 0; node < profile_size(graph->profile); node++) {
		if (graph_name(graph, node) != function->name)
			continue;
		struct change change = change_of_node(graph, node, BASIS_SELF);
		double size = MAX_OF(change.after - change.before, change.before - change.after);
		if (size > largest) {
			largest = size;
			best = node;
		}
	}
	return best;
}

static void next_change(struct view *view, int direction)
{
	struct scene *scene = view->scene;
	const function_list *changed = &scene->changed;
	if (changed->count == 0) {
		view_say(view, "no function changed by more than noise");
		return;
	}
	const struct function *current = functions_find(changed, view_function(view));
	size_t index = current	       ? (size_t)(current - changed->at)
		       : direction > 0 ? changed->count - 1
				       : 0;
	index = (index + changed->count + (size_t)direction) % changed->count;
	const struct function *function = &changed->at[index];
	scene->active = PANE_MAIN;
	struct pane *pane = view_pane(view);
	navigate_select(view, pane->reversed ? function->widest
					     : most_changed_frame(pane->graph, function));
	struct change change = functions_change(function, &scene->weighting, BY_SELF);
	struct buffer sides = {0};
	change_add_sides(&sides, &scene->weighting, &change, false);
	view_say(view, "change %zu of %zu: the function's self %s (%s), in %zu place%s", index + 1,
		 changed->count, buffer_string(&sides), change_summary(&change).text,
		 function->frames, function->frames == 1 ? "" : "s");
	buffer_free(&sides);
}

void action_next_match(struct view *view, int direction)
{
	struct pane *pane = view_pane(view);
	if (!pane->search && view_mode(view)->step_unsearched) {
		view_mode(view)->step_unsearched(view, direction);
	} else if (!pane->search && view->scene->weighting.comparing) {
		next_change(view, direction);
	} else if (!pane->search) {
		view_say(view, "nothing to step through; %s searches",
			 view_key_for(view, "search").text);
	} else {
		step_to_match(view, direction);
	}
}

void action_search_function(struct view *view, int unused)
{
	(void)unused;
	name_id function = view_function(view);
	if (function == NAME_ROOT)
		view_say(view, "select a function first");
	else
		view_search(view, pattern_exact(names_text(view->scene->samples->names, function)),
			    &(struct error){0});
}
