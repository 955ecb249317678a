#include "keys/action_frame.h"

#include "base/unicode.h"
#include "modes/source/excerpt.h"

/* Escaped, because what is copied may well be pasted into a shell. */
static void add_stack(struct buffer *out, const struct pane *pane)
{
	const struct profile *profile = pane->graph->profile;
	node_list path = {0};
	tree_path(profile->tree, NODE_ROOT, pane->cursor, &path);
	size_t rooted = graph_name(pane->graph, NODE_ROOT) != NAME_ROOT;
	size_t count = path.count + rooted;
	for (size_t i = 0; i < count; i++) {
		size_t at = pane->reversed ? count - 1 - i : i;
		buffer_add(out, i > 0 ? TEXT(";") : TEXT(""));
		unicode_escape(
			out, profile_name(profile, at < rooted ? NODE_ROOT : path.at[at - rooted]));
	}
	array_free(&path);
}

void action_copy(struct view *view, int whole_stack)
{
	name_id function = view_function(view);
	if (function == NAME_ROOT) {
		view_say(view, "select a function first");
		return;
	}
	buffer_truncate(&view->request_text, 0);
	if (whole_stack)
		add_stack(&view->request_text, view_pane(view));
	else
		unicode_escape(&view->request_text,
			       names_text(view->scene->samples->names, function));
	view->request = REQUEST_COPY;
}

void action_edit(struct view *view, int unused)
{
	(void)unused;
	struct error error = {0};
	buffer_truncate(&view->request_text, 0);
	view->request_line = excerpt_locate(view, &view->request_text, &error);
	if (view->request_line > 0)
		view->request = REQUEST_EDIT;
	else
		view_alert(view, "%s", error.text);
}
