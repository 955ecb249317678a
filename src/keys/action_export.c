#include "keys/action_export.h"

#include "state/export_state.h"
#include "stream/output_file.h"

/* The input's name up to its first dot, unless there is no one file to take it from. */
static struct text suggested_stem(const struct view *view)
{
	const struct view_options *options = view->options;
	struct text name = text_basename(text_of(options->names[AFTER]));
	struct text stem = text_take_until(&name, '.');
	if (view->scene->weighting.comparing)
		return TEXT("comparison");
	bool from_file = output_file_probe(options->names[AFTER]) == OUTPUT_REGULAR;
	return from_file && !options->recording && stem.length > 0 ? stem : TEXT("profile");
}

static void ask_for_name(struct view *view)
{
	struct export_state *state = &view->export;
	state->question = QUESTION_NAME;
	line_edit_reset(&state->name);
	buffer_truncate(&state->suggestion, 0);
	buffer_add(&state->suggestion, suggested_stem(view));
	bool unsaved = view->options->recording && !state->saved;
	enum export_kind of_view = view_mode(view)->is_table ? EXPORT_MARKDOWN : EXPORT_SVG;
	buffer_add(&state->suggestion,
		   text_of(export_kind_suffix(unsaved ? EXPORT_PPROF : of_view)));
}

void action_export(struct view *view, int unused)
{
	(void)unused;
	view->export.quitting = false;
	ask_for_name(view);
}

void action_export_before_quitting(struct view *view, const struct error *not_kept)
{
	view->export.question = QUESTION_SAVE_FIRST;
	view->export.quitting = true;
	view->export.not_kept = *not_kept;
}

static void set_name(struct export_state *state, struct text stem, const char *suffix)
{
	char *name = string_printf("%.*s%s", (int)stem.length, stem.at, suffix);
	line_edit_reset(&state->name);
	line_edit_insert(&state->name, text_of(name));
	free(name);
}

static void take_next_suffix(struct export_state *state)
{
	struct text name = buffer_text(&state->name.line);
	struct text stem;
	enum export_kind kind =
		export_kind_of(name.length > 0 ? name : buffer_text(&state->suggestion), &stem);
	kind = kind == EXPORT_NONE ? export_kind_of(buffer_text(&state->suggestion), NULL)
				   : (kind + 1) % EXPORT_NONE;
	set_name(state, stem, export_kind_suffix(kind));
}

/* No shell has seen the name, but people write `~/` all the same. For free(). */
static char *typed_path(const struct export_state *state)
{
	const char *name = buffer_string(&state->name.line);
	const char *home = getenv("HOME");
	return home && text_starts(text_of(name), "~/") ? string_printf("%s%s", home, name + 1)
							: xstrdup(name);
}

/* If saving fails, the prompt stays open so that the name can be corrected. */
static void save(struct view *view)
{
	struct export_state *state = &view->export;
	char *path = typed_path(state);
	struct error error = {0};
	line_edit_remember(&state->name);
	bool saved = view->options->export && view->options->export(view, path, &error);
	state->question = error.status == STATUS_OK ? QUESTION_NONE : QUESTION_NAME;
	state->failure = error;
	if (!saved)
		view_alert(view, "%s", error.status == STATUS_OK ? "not saved" : error.text);
	else if (state->quitting)
		view->request = REQUEST_QUIT_SAVED;
	free(path);
}

/* Only a regular file is written. A pipe would block the viewer until someone read it, and a device
 * may be the viewer's own terminal. */
static void accept_name(struct view *view)
{
	struct export_state *state = &view->export;
	struct text name = text_trim(buffer_text(&state->name.line));
	set_name(state, name.length > 0 ? name : buffer_text(&state->suggestion), "");
	char *path = typed_path(state);
	enum output_target target = output_file_probe(path);
	if (export_kind_of(text_of(path), NULL) == EXPORT_NONE)
		view_alert(view, "end it in " EXPORT_SUFFIXES);
	else if (output_file_is_among(path, &view->options->inputs))
		view_alert(view, "that is an input; choose another name");
	else if (target == OUTPUT_ABSENT)
		save(view);
	else if (target == OUTPUT_REGULAR)
		state->question = QUESTION_REPLACE;
	else
		view_alert(view, "that is not a regular file");
	free(path);
}

static bool is_one_of(const char *key, const char *keys)
{
	for (struct text rest = text_of(keys); rest.length > 0;)
		if (text_is(text_take_word(&rest), key))
			return true;
	return false;
}

static void edit_name(struct view *view, const char *key, struct text typed)
{
	struct export_state *state = &view->export;
	if (is_one_of(key, "Enter"))
		accept_name(view);
	else if (is_one_of(key, "Tab"))
		take_next_suffix(state);
	else if (!line_edit_key(&state->name, key))
		line_edit_insert(&state->name, typed);
}

/* Only `n` gives a recording up, and ^C does nothing, since people press it several times over. */
static void answer_offer(struct view *view, const char *key)
{
	if (is_one_of(key, "y Y e Enter")) {
		ask_for_name(view);
	} else if (is_one_of(key, "n N")) {
		view->export.question = QUESTION_NONE;
		view->request = REQUEST_QUIT_UNSAVED;
	} else if (is_one_of(key, "Escape C-g")) {
		view->export.question = QUESTION_NONE;
	}
}

void action_export_key(struct view *view, const char *key, struct text typed)
{
	struct export_state *state = &view->export;
	if (state->question == QUESTION_SAVE_FIRST)
		answer_offer(view, key);
	else if (is_one_of(key, "Escape C-c C-g"))
		state->question = QUESTION_NONE;
	else if (state->question == QUESTION_NAME)
		edit_name(view, key, typed);
	else if (state->question == QUESTION_REPLACE && is_one_of(key, "y Y"))
		save(view);
	else if (state->question == QUESTION_REPLACE && is_one_of(key, "n N Enter"))
		state->question = QUESTION_NAME;
}
