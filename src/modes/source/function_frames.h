/* Which frames of the samples, as they were recorded, belong to a function on the screen. */
#ifndef SERAC_MODES_SOURCE_FUNCTION_FRAMES_H
#define SERAC_MODES_SOURCE_FUNCTION_FRAMES_H

#include "profile/profile.h"

/* This stands for the line of a definition of which only the file is known. */
#define DEFINED_SOMEWHERE UINT32_MAX

struct function_frames {
	bool *names; /* by name, for free() */

	/* The line in the function's name, which is either where the function is defined, as in
	 * V8's profiles, or the line that was running, as in py-spy's. Each is 0 otherwise. */
	uint32_t defined_at, running_at;

	/* Where frames are lines, an inlined function has names, but may lie inside the recorded
	 * frames of others. This is then its name, and is otherwise empty. */
	struct text inlined;
};

/* `function` is a name in the profile. If it names a running line, as `f (a.py:3)` may, then every
 * other line of `f` in that file belongs too. */
struct function_frames function_frames_find(const struct profile *profile, name_id function);

/* Whether any frame has a source line, or the means to find one. It tries about `most` sites and
 * as many names, evenly spread, so a small number gives a quick guess. */
bool function_frames_have_lines(const struct samples *samples, size_t most);

/* Whether any frame has an address in a binary that is at hand. `most` is as above. */
bool function_frames_have_code(const struct samples *samples, size_t most);

#endif
