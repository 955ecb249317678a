/* The kinds of file that a view can be saved as, and the questions asked on the way. */
#ifndef SERAC_STATE_EXPORT_STATE_H
#define SERAC_STATE_EXPORT_STATE_H

#include "base/error.h"
#include "base/text.h"
#include "state/line_edit.h"

enum export_kind {
	EXPORT_SVG,
	EXPORT_PPROF,
	EXPORT_FOLDED,
	EXPORT_TEXT,
	EXPORT_MARKDOWN,
	EXPORT_NONE
};

/* For messages. */
#define EXPORT_SUFFIXES ".svg, .pb.gz, .pprof, .folded, .txt or .md"

/* Returns the kind that a path's suffix asks for, in either case. `stem`, which may be NULL, gets
 * the path without that suffix. */
enum export_kind export_kind_of(struct text path, struct text *stem);

/* Returns a kind's usual suffix, with its dot. */
const char *export_kind_suffix(enum export_kind kind);

enum export_question {
	QUESTION_NONE,
	QUESTION_SAVE_FIRST, /* before quitting: yes or no */
	QUESTION_NAME,
	QUESTION_REPLACE, /* yes or no */
};

/* A zeroed one asks nothing. */
struct export_state {
	enum export_question question;
	struct line_edit name;
	struct buffer suggestion; /* the name that an empty line stands for */
	bool quitting;		  /* the viewer ends once the file is saved */

	struct error failure;  /* of the last try, until the next key */
	struct error not_kept; /* why saving is offered on quitting */
	bool saved;	       /* the whole profile is in a file that serac can open as it was */
};

void export_state_free(struct export_state *state);

#endif
