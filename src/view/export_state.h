/* The questions that are asked on the way to saving a view. A zeroed one asks nothing. */
#ifndef SERAC_VIEW_EXPORT_STATE_H
#define SERAC_VIEW_EXPORT_STATE_H

#include "base/error.h"
#include "view/line_edit.h"

enum export_question {
	QUESTION_NONE,
	QUESTION_SAVE_FIRST, /* before quitting: yes or no */
	QUESTION_NAME,
	QUESTION_REPLACE, /* yes or no */
};

struct export_state {
	enum export_question question;
	struct line_edit name;
	struct buffer suggestion; /* the name that an empty line stands for */
	bool quitting;		  /* the viewer ends once the file is saved */

	struct error not_kept; /* why saving is offered on quitting */
	bool saved;	       /* the whole profile is in a file that serac can open as it was */
};

static inline void export_state_free(struct export_state *state)
{
	line_edit_free(&state->name);
	buffer_free(&state->suggestion);
}

#endif
