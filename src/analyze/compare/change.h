/* What a comparison says of one weight: how it changed, and whether that is more than noise. */
#ifndef SERAC_ANALYZE_COMPARE_CHANGE_H
#define SERAC_ANALYZE_COMPARE_CHANGE_H

#include "analyze/marks.h"
#include "base/buffer.h"

enum verdict { VERDICT_NOISE, VERDICT_UP, VERDICT_DOWN, VERDICT_NEW, VERDICT_GONE };

/* Which of a frame's weights is judged. */
enum basis { BASIS_TOTAL, BASIS_SELF };

/* Why a change is noise, where its figures do not show that. With the last two, its interval leaves
 * out zero. */
enum doubt {
	DOUBT_NONE,
	DOUBT_FEW_SAMPLES, /* it cannot be tested */
	DOUBT_MANY_TESTS,  /* among so many, some come out like that by chance */
	DOUBT_FEW_RUNS,	   /* it is the total, and the runs alone do not bear it out */
};

struct change {
	double before; /* scaled, if the weighting normalises */
	double after;
	double margin; /* half the width of the 95% interval of the change; 0 for a single pair */
	bool appeared, vanished; /* the frame's total was, or is now, zero */
	enum verdict verdict;
	enum doubt doubt;
	size_t tests; /* how many the comparison makes */
};

/* Judges `weight`, which is `total` or a part of it, by the rules in doc/comparing.md. */
struct change change_judge(const struct weighting *weighting, struct weight weight,
			   struct weight total);

struct change change_of_node(const struct graph *graph, node_id node, enum basis basis);

/* Judges the total of all that is compared. */
struct change change_of_all(const struct weighting *weighting);

/* Returns the least growth of a weight, from its mean before, that would not be noise and would
 * have all of its interval above `least`. */
double change_least_seen(const struct weighting *weighting, struct weight weight, double least);

/* Returns what to say of a comparison in which no function is to blame. */
const char *change_why_no_cause(const struct weighting *weighting);

/* Whether the verdict is `up` or `new`. */
bool change_is_growth(const struct change *change);

/* Returns `new`, `gone`, `up`, `down` or `noise`. */
const char *change_verdict_name(enum verdict verdict);

/* Returns the verdict for people: its name, or its doubt, such as `too few samples`. */
struct numeral change_verdict_words(const struct change *change);

/* Whether the verdict tells more than change_summary() does: it is neither `new` nor `gone`. */
bool change_verdict_adds(const struct change *change);

/* Returns `+199%`, `new` or `gone`. */
struct numeral change_summary(const struct change *change);

/* Returns the 95% interval of a change, as `+210 to +283`. It is empty for a single pair. */
struct numeral change_interval(const struct weighting *weighting, const struct change *change);

/* Returns half of that interval, as `±37`, or nothing. */
struct numeral change_margin(const struct weighting *weighting, const struct change *change);

/* Returns change_summary() with its margin, if it has one: `+199% ±24%`. */
struct numeral change_summary_with_margin(const struct change *change);

/* Returns that, and says so if the change is noise: `+4% ±9%, noise`. */
struct numeral change_summary_with_doubt(const struct change *change);

/* Appends the two sides, as `1,288 → 3,849`, and if asked their unit. */
void change_add_sides(struct buffer *out, const struct weighting *weighting,
		      const struct change *change, bool with_unit);

/* The steps of the colour scale: negative shrank, positive grew, and 0 is no change. */
enum { SHADE_GONE = -4, SHADE_NEW = 4 };

/* Returns the shade of a change. With `dim_noise`, that of noise is 0. */
int change_shade(const struct change *change, bool dim_noise);

/* Returns the least change, in percent, that has a shade between -3 and 3. The faintest shades also
 * take any smaller change that several runs show to be real. */
int change_shade_threshold(int shade);

/* Returns a node's figure in a list of calls: its share of the root, its change, or `noise`. */
struct numeral change_or_share(const struct graph *graph, node_id node, int decimals);

/* Marks each frame with its shade. */
struct marks *change_marks(const struct graph *graph, enum basis basis, bool dim_noise);

#endif
