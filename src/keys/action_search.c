#include "keys/action_search.h"

#include "modes/modes.h"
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
	if (strcmp(key, "Enter") == 0) {
		accept(view);
	} else if (line_edit_is_cancelled_by(line_edit, key)) {
		cancel(view);
	} else if (line_edit_key(line_edit, key) || typed.length > 0) {
		line_edit_insert(line_edit, typed);
		search_as_typed(view);
	}
}

/* Returns the frame that stands for a cause in the main pane, or NODE_NONE. */
static node_id frame_of(const struct scene *scene, const struct cause *cause)
{
	const struct graph *graph = scene->panes[PANE_MAIN].graph;
	if (graph->profile == scene->selected)
		return cause->node;
	for (node_id top = tree_first_child(graph->profile->tree, NODE_ROOT);
	     scene->panes[PANE_MAIN].reversed && cause->basis == BASIS_SELF && top != NODE_ROOT;
	     top = tree_next_sibling(graph->profile->tree, top))
		if (graph_name(graph, top) == cause->name)
			return top;
	return graph_widest(graph, NODE_ROOT, cause->name);
}

/* Returns the index of the cause under the cursor, or else their count. A function may be the cause
 * of several changes, so the one that was last stepped to is tried first. */
static size_t current_cause(const struct view *view)
{
	const cause_list *causes = &view->scene->causes;
	size_t last = view->search.cause;
	if (last < causes->count && causes->at[last].name == view_function(view))
		return last;
	size_t index = 0;
	while (index < causes->count && causes->at[index].name != view_function(view))
		index++;
	return index;
}

static void describe_cause(struct view *view, size_t index)
{
	const struct scene *scene = view->scene;
	const struct cause *cause = &scene->causes.at[index];
	struct change change = cause_change(cause, &scene->weighting);
	struct buffer text = {0};
	buffer_printf(&text, "%s %s ", cause->one_frame ? "this frame's" : "the function's",
		      basis_names[cause->basis]);
	change_add_sides(&text, &scene->weighting, &change, false);
	buffer_printf(&text, " (%s)", change_summary(&change).text);
	if (!cause->one_frame)
		buffer_printf(&text, ", in %zu place%s", cause->frames,
			      cause->frames == 1 ? "" : "s");
	view_say(view, "change %zu of %zu: %s", index + 1, scene->causes.count,
		 buffer_string(&text));
	buffer_free(&text);
}

static void next_change(struct view *view, int direction)
{
	size_t count = view->scene->causes.count;
	if (count == 0) {
		view_say(view, "%s", change_why_no_cause(&view->scene->weighting));
		return;
	}
	size_t index = current_cause(view);
	if (index == count)
		index = direction > 0 ? count - 1 : 0;
	index = view->search.cause = (index + count + (size_t)direction) % count;
	/* The chart and the callers view show only some of the frames. */
	if (view_mode(view)->is_chart ||
	    frame_of(view->scene, &view->scene->causes.at[index]) == NODE_NONE)
		view_open_mode(view, &mode_graph);
	node_id node = frame_of(view->scene, &view->scene->causes.at[index]);
	if (node == NODE_NONE)
		return;
	view->scene->active = PANE_MAIN;
	navigate_select(view, node);
	describe_cause(view, index);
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
