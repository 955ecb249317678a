#include "state/export_state.h"

#include <strings.h>

#include "base/array.h"

/* The first rows are in the order of the kinds. */
static const struct {
	const char *suffix;
	enum export_kind kind;
} suffixes[] = {
	{".svg", EXPORT_SVG},  {".pb.gz", EXPORT_PPROF}, {".folded", EXPORT_FOLDED},
	{".txt", EXPORT_TEXT}, {".md", EXPORT_MARKDOWN}, {".pprof", EXPORT_PPROF},
};

enum export_kind export_kind_of(struct text path, struct text *stem)
{
	enum export_kind kind = EXPORT_NONE;
	for (size_t i = 0; i < COUNT_OF(suffixes) && kind == EXPORT_NONE; i++) {
		size_t length = strlen(suffixes[i].suffix);
		if (path.length >= length &&
		    strncasecmp(path.at + path.length - length, suffixes[i].suffix, length) == 0) {
			kind = suffixes[i].kind;
			path.length -= length;
		}
	}
	if (stem)
		*stem = path;
	return kind;
}

const char *export_kind_suffix(enum export_kind kind)
{
	return suffixes[kind].suffix;
}

void export_state_free(struct export_state *state)
{
	line_edit_free(&state->name);
	buffer_free(&state->suggestion);
}
