#include "modes/source/listing.h"

#include "modes/modes.h"
#include "modes/source/source_choice.h"
#include "modes/source/source_view.h"
#include "stream/output_file.h"

static name_id hottest_match(const struct scene *scene, const char *typed, enum source_need need,
			     struct error *error)
{
	if (!*typed)
		return source_choice_hottest(scene, NULL, need);
	struct pattern *pattern = pattern_compile(typed);
	bool *matches = search_names(scene->samples->names, pattern, NULL, error);
	name_id function = matches ? source_choice_hottest(scene, matches, need) : NAME_ROOT;
	free(matches);
	pattern_free(pattern);
	return function;
}

bool listing_open(struct view *view, const char *typed, struct error *error)
{
	enum source_need need = view->scene->settings.instructions ? NEED_CODE : NEED_LINES;
	const char *needed = need == NEED_CODE ? "addresses" : "source lines";
	const char *refusal = source_choice_refusal(view->scene->samples, need);
	if (refusal)
		return error_set(error, "%s", refusal);
	name_id function = hottest_match(view->scene, typed, need, error);
	if (function == NAME_ROOT && *typed) {
		bool has_code = hottest_match(view->scene, typed, NEED_CODE, error) != NAME_ROOT;
		return error_set(error, "no function that matches '%s' has %s%s", typed, needed,
				 has_code ? "; --asm lists its instructions" : "");
	}
	if (function == NAME_ROOT)
		return error_set(error, "the hottest functions have no %s", needed);
	struct settings settings = view_settings(view);
	settings.mode = &mode_source;
	settings.centre = view_keep(view, names_text(view->scene->samples->names, function));
	return view_change(view, &settings) || error_set(error, "cancelled");
}

bool listing_has_read(const struct view *view, const char *output)
{
	const struct source_files *files = &source_view_of(view->scene)->annotation.files;
	for (size_t i = 0; i < files->read.count; i++) {
		const char *path = files->read.at[i]->code->path;
		if (path && output_file_is(output, path))
			return true;
	}
	return false;
}
