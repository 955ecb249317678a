/* Where a function comes from, as far as its name, its module and its file tell. This applies the
 * rules in profile/languages.h to one function at a time. */
#ifndef SERAC_ANALYZE_RULEBOOK_H
#define SERAC_ANALYZE_RULEBOOK_H

#include "base/buffer.h"
#include "base/pattern.h"
#include "profile/sites.h"

/* What is known of a function. The paths may be empty. */
struct identity {
	struct text name; /* as a frame has it */
	struct text module, file;
};

/* Returns what a site tells without its debug information. A format that has only names may still
 * tell the module, by a kernel suffix or by DTrace's module`function. */
struct identity identity_of(const struct names *names, const struct site *site);

/* Whether a pattern matches the module or the file, where that is known. */
bool identity_is_in(const struct identity *identity, struct pattern *place);

enum provenance {
	PROVENANCE_OWN,
	PROVENANCE_BARE,   /* it is a native function's name, and nothing else is known */
	PROVENANCE_LIKELY, /* it is named like a function of the C library, and has no file */
	PROVENANCE_LIBRARY,
};

/* Holds the rules, each of which is compiled when it is first needed. */
struct rulebook;

struct rulebook *rulebook_new(void);
void rulebook_free(struct rulebook *rulebook);

enum provenance rulebook_provenance(struct rulebook *rulebook, const struct identity *identity);

/* Whether a virtual machine runs the function. */
bool rulebook_is_hosted(struct rulebook *rulebook, const struct identity *identity);

/* Appends the function's package, crate or namespace; else the name of its module, or of its file.
 * Appends nothing if none is known. */
void rulebook_add_package(struct rulebook *rulebook, const struct identity *identity,
			  struct buffer *out);

#endif
