/* A profile of the same samples whose frames are not functions but the bodies, lines and callees of
 * one function. Whatever sums functions can then sum lines. */
#ifndef SERAC_MODES_SOURCE_LINE_PROFILE_H
#define SERAC_MODES_SOURCE_LINE_PROFILE_H

#include "modes/source/function_frames.h"
#include "modes/source/line_costs.h"

/* What a name of the line profile stands for. The members are those of struct cost. */
struct line_frame {
	uint32_t kind;
	name_id parent;		/* another frame, or NAME_ROOT for the function */
	name_id function, file; /* among the words; NAME_ROOT for none */
	uint32_t line, block;
	uint64_t address; /* of a body, where its block starts */
};

struct line_profile {
	struct profile *profile;
	ARRAY(struct line_frame)
	frames; /* by the profile's names; a parent precedes its children */
	struct names *words;
	code_blocks blocks;
	bool has_code;
};

/* The result has only those samples of `from` that pass through one of the function's frames. */
struct line_profile line_profile_new(const struct profile *from,
				     const struct function_frames *function, enum cost_grain grain);
void line_profile_free(struct line_profile *lines);

#endif
