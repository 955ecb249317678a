/* Telling folded stacks from other text, in which many a line ends in a number too. */
#ifndef SERAC_FORMATS_TEXT_FOLDED_PROBE_H
#define SERAC_FORMATS_TEXT_FOLDED_PROBE_H

#include "stream/stream.h"

/* Returns a line without the blanks around it, or an empty text for a comment. */
struct text folded_content(struct text line);

/* Whether the line has several frames and a count, which other text hardly ever has. */
bool folded_is_stack(struct text line);

/* Whether what stands before a count is the start of a message, as in `Profiling pid 7` or
 * `Total: 9`, and not a stack of one frame. */
bool folded_is_remark(struct text stack);

/* Whether the complete lines of the head give evidence of folded stacks: lines of several frames,
 * or nearly nothing but the names of functions, each with a count. */
bool folded_probe(struct text head);

enum folded_verdict {
	FOLDED_STACKS,
	FOLDED_OTHER_TEXT, /* although some of its lines may end in numbers */
	FOLDED_NO_COUNTS,  /* the reader can say more exactly what is wrong */
};

/* Judges an input that no format has claimed. `is_whole` says that the head is all of it. */
enum folded_verdict folded_judge(struct text head, bool is_whole);

/* Returns whether the lines have one count or two. This looks ahead without taking anything. A
 * single count settles it, so a pipe is seldom held up. */
int folded_counts_per_line(struct stream *in);

#endif
