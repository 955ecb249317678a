#include "state/lit.h"

#include "state/mode.h"

/* A zoom in a reversed graph stands for the stacks that end in its path. */
static bool *ending_like_zoom(const struct profile *whole, const struct pane *pane)
{
	node_list path = {0};
	tree_path(pane->graph->profile->tree, NODE_ROOT, pane->zoom, &path);
	bool *lit = xcalloc(whole->tree->segments.count, sizeof *lit);
	for (size_t s = SEGMENT_ROOT + 1; s < whole->tree->segments.count; s++) {
		size_t same = 0;
		for (node_id node = whole->tree->segments.at[s].last;
		     same < path.count &&
		     whole->tree->names.at[node] == graph_name(pane->graph, path.at[same]);
		     node = tree_parent(whole->tree, node))
			same++;
		lit[s] = same == path.count;
	}
	array_free(&path);
	return lit;
}

static bool *through_centre(const struct scene *scene)
{
	bool *names = xcalloc(scene->samples->names->entries.count, sizeof *names);
	names[scene_centre(scene)] = true;
	bool *lit = profile_segments_through(scene->whole, names);
	free(names);
	return lit;
}

bool *lit_under_zoom(const struct scene *scene)
{
	const struct pane *pane = &scene->panes[PANE_MAIN];
	if (scene->settings.mode->has_own_tree)
		return through_centre(scene);
	if (pane->zoom == NODE_ROOT || profile_is_chart(pane->graph->profile))
		return NULL;
	if (pane->reversed)
		return ending_like_zoom(scene->whole, pane);
	return pane->graph->profile->tree == scene->whole->tree
		       ? profile_segments_below(scene->whole, pane->zoom)
		       : NULL;
}

bool *lit_segments(const struct scene *scene)
{
	const struct search *search = scene->panes[PANE_MAIN].search;
	bool *zoomed = lit_under_zoom(scene);
	if (!search)
		return zoomed;
	bool *lit = profile_segments_through(scene->whole, search->hits);
	for (size_t s = 0; zoomed && s < scene->whole->tree->segments.count; s++)
		lit[s] = lit[s] && zoomed[s];
	free(zoomed);
	return lit;
}
