#include "state/history.h"

#include "profile/location.h"
#include "profile/tier.h"
#include "state/mode.h"

enum { HISTORY_LIMIT = 200 };

static name_id word_for(const struct graph *graph, node_id node, struct names *words)
{
	return graph_name(graph, node) == NAME_ROOT
		       ? NAME_ROOT
		       : names_intern(words, profile_name(graph->profile, node));
}

void bookmark_note_scroll(struct bookmark *bookmark, const struct pane *pane)
{
	bookmark->scroll = pane->scroll;
	bookmark->scrolled_away = !pane->follow && (pane->cursor_row < pane->scroll ||
						    pane->cursor_row >= pane->scroll + pane->rows);
}

struct bookmark bookmark_capture(struct scene *scene, struct names *words)
{

	const struct settings *settings = &scene->settings;
	struct pane *pane = scene_pane(scene);
	struct graph *graph = pane->graph;
	struct bookmark bookmark = {
		.mode = settings->mode,
		.reverse = settings->reverse,
		.centre = settings->centre,
		.range = scene_range(scene),
		.pane = scene->active,
		.function = word_for(graph, pane->cursor, words),
	};
	bookmark_note_scroll(&bookmark, pane);
	node_list path = {0};
	tree_path(graph->profile->tree, NODE_ROOT, pane->cursor, &path);
	for (size_t i = 0; i < path.count; i++) {
		array_push(&bookmark.cursor, word_for(graph, path.at[i], words));
		bookmark.zoom_depth += path.at[i] <= pane->zoom;
	}
	array_free(&path);
	if (settings->mode->capture)
		settings->mode->capture(scene, &bookmark);
	return bookmark;
}

void bookmark_free(struct bookmark *bookmark)
{
	array_free(&bookmark->cursor);
}

/* Whether two names are of one function in one file, whatever line numbers they have. */
static bool same_function(struct text a, struct text b)
{
	struct location left = location_parse(a);
	struct location right = location_parse(b);
	return left.file.length > 0 && text_equal(left.function, right.function) &&
	       text_equal(left.file, right.file);
}

static node_id child_named(const struct graph *graph, node_id parent, struct text text)
{
	const struct profile *profile = graph->profile;
	name_id name = names_find(profile->names, text);
	bool located = location_parse(text).file.length > 0;
	node_id exact = NODE_NONE;
	node_id alike = NODE_NONE;
	for (node_id child = tree_first_child(profile->tree, parent); child != NODE_ROOT;
	     child = tree_next_sibling(profile->tree, child)) {
		if (graph_name(graph, child) == name)
			exact = graph_wider(graph, exact, child);
		else if (tier_same_function(text, profile_name(profile, child)) ||
			 (located && same_function(text, profile_name(profile, child))))
			alike = graph_wider(graph, alike, child);
	}
	return exact != NODE_NONE ? exact : alike;
}

/* Follows the path, passing over frames that are gone. Returns whether its last was found. */
static bool follow_names(const struct bookmark *bookmark, struct pane *pane,
			 const struct names *words, bool with_zoom)
{
	node_id node = NODE_ROOT;
	node_id zoom = NODE_ROOT;
	node_id child = NODE_ROOT;
	size_t misses = 0;
	for (size_t depth = 0; depth < bookmark->cursor.count && misses < 64; depth++) {
		child = child_named(pane->graph, node,
				    names_text(words, bookmark->cursor.at[depth]));
		misses = child == NODE_NONE ? misses + 1 : 0;
		node = child == NODE_NONE ? node : child;
		if (with_zoom && depth < bookmark->zoom_depth)
			zoom = node;
	}
	pane_zoom(pane, zoom);
	pane_select(pane, node);
	return child != NODE_NONE;
}

/* Whether the bookmark's path can mean anything in this scene. */
static bool same_orientation(const struct bookmark *bookmark, const struct settings *settings)
{
	if (bookmark->mode->has_own_tree || settings->mode->has_own_tree)
		return bookmark->mode == settings->mode &&
		       text_equal(bookmark->centre, settings->centre);
	return bookmark->reverse == settings->reverse;
}

void bookmark_restore(const struct bookmark *bookmark, struct scene *scene,
		      const struct names *words)
{
	bool oriented = same_orientation(bookmark, &scene->settings);
	scene->active = oriented ? bookmark->pane : PANE_MAIN;
	struct pane *pane = scene_pane(scene);
	name_id function = bookmark->function == NAME_ROOT
				   ? NAME_ROOT
				   : names_find(pane->graph->profile->names,
						names_text(words, bookmark->function));
	if (scene->settings.mode->restore) {
		scene->settings.mode->restore(scene, bookmark, function);
	} else if (!oriented ||
		   !follow_names(bookmark, pane, words, !bookmark->mode->shows_window)) {
		node_id found = function != NAME_ROOT
					? graph_widest(pane->graph, pane->cursor, function)
					: NODE_NONE;
		if (found == NODE_NONE && function != NAME_ROOT)
			found = graph_widest(pane->graph, NODE_ROOT, function);
		if (found != NODE_NONE)
			pane_select(pane, found);
	}
	if (pane->rootless && pane->cursor == NODE_ROOT)
		scene->active = PANE_MAIN;
	if (oriented && bookmark->mode == scene->settings.mode) {
		pane->scroll = bookmark->scroll;
		pane->follow = !bookmark->scrolled_away;
	}
}

static void clear(bookmark_list *bookmarks)
{
	while (bookmarks->count > 0)
		bookmark_free(&array_pop(bookmarks));
	array_free(bookmarks);
}

void history_free(struct history *history)
{
	clear(&history->back);
	clear(&history->forward);
	bookmark_free(&history->current);
}

static struct position position_in(struct scene *scene)
{
	const struct pane *pane = scene_pane(scene);
	return (struct position){scene->active, pane->zoom, pane->cursor, pane->left, pane->width};
}

void history_leave_scene(struct history *history, struct scene *scene, struct names *words)
{
	struct position now = position_in(scene);
	struct position then = history->restored;
	bool moved = now.pane != then.pane || now.zoom != then.zoom || now.cursor != then.cursor ||
		     now.left != then.left || now.width != then.width;
	if (moved || !history->current.mode) {
		bookmark_free(&history->current);
		history->current = bookmark_capture(scene, words);
		history->restored = now;
	} else if (history->current.mode == scene->settings.mode) {
		bookmark_note_scroll(&history->current, scene_pane(scene));
	}
}

void history_enter_scene(struct history *history, struct scene *scene, const struct names *words)
{
	bookmark_restore(&history->current, scene, words);
	history->restored = position_in(scene);
}

static void push(bookmark_list *bookmarks, struct bookmark bookmark)
{
	if (bookmarks->count == HISTORY_LIMIT) {
		bookmark_free(&bookmarks->at[0]);
		array_remove(bookmarks, 0, 1);
	}
	array_push(bookmarks, bookmark);
}

void history_remember(struct history *history, struct bookmark bookmark)
{
	push(&history->back, bookmark);
	clear(&history->forward);
}

const struct bookmark *history_peek(const struct history *history, int direction)
{
	const bookmark_list *from = direction < 0 ? &history->back : &history->forward;
	return from->count > 0 ? &array_last(from) : NULL;
}

void history_step(struct history *history, int direction, struct bookmark left)
{
	bookmark_list *from = direction < 0 ? &history->back : &history->forward;
	bookmark_free(&history->current);
	history->current = array_pop(from);
	push(direction < 0 ? &history->forward : &history->back, left);
}
