#include "state/lit.h"

#include "state/mode.h"

/* A zoom in a reversed graph stands for the stacks that end in its path. */
static bool *ending_like_zoom(const struct profile *uncut, const struct pane *pane)
{
	node_list path = {0};
	tree_path(pane->graph->profile->tree, NODE_ROOT, pane->zoom, &path);
	bool *lit = xcalloc(uncut->tree->segments.count, sizeof *lit);
	for (size_t s = SEGMENT_ROOT + 1; s < uncut->tree->segments.count; s++) {
		size_t same = 0;
		for (node_id node = uncut->tree->segments.at[s].last;
		     same < path.count &&
		     uncut->tree->names.at[node] == graph_name(pane->graph, path.at[same]);
		     node = tree_parent(uncut->tree, node))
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
	bool *lit = profile_segments_through(scene->uncut, names);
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
		return ending_like_zoom(scene->uncut, pane);
	return pane->graph->profile->tree == scene->uncut->tree
		       ? profile_segments_below(scene->uncut, pane->zoom)
		       : NULL;
}

bool *lit_segments(const struct scene *scene)
{
	const struct search *search = scene->panes[PANE_MAIN].search;
	bool *zoomed = lit_under_zoom(scene);
	if (!search)
		return zoomed;
	bool *lit = profile_segments_through(scene->uncut, search->hits);
	for (size_t s = 0; zoomed && s < scene->uncut->tree->segments.count; s++)
		lit[s] = lit[s] && zoomed[s];
	free(zoomed);
	return lit;
}
