/* Regular expressions whose every match ends within some tens of milliseconds, whatever the text.
 * Only this module uses PCRE2. What users type goes through base/pattern.h. */
#ifndef SERAC_BASE_REGEX_H
#define SERAC_BASE_REGEX_H

#include "base/buffer.h"

struct regex;

enum regex_flag { REGEX_IGNORE_CASE = 1, REGEX_WHOLE = 2 };

struct regex_result {
	bool matched;
	bool costly;	   /* a long text or much backtracking may have taken milliseconds */
	int failure;	   /* a code for regex_explain(), or 0 */
	struct text found; /* the part of the text that regex_match() matched, or nothing */
};

/* Returns NULL, and sets `*failure`, if the expression is malformed. */
struct regex *regex_compile(const char *expression, unsigned flags, int *failure);

/* Compiles one of serac's own expressions, which only a lack of memory can stop. */
struct regex *regex_of(const char *expression);
void regex_free(struct regex *regex);

struct regex_result regex_match(struct regex *regex, struct text text);

/* Appends the text with every match replaced, or nothing if there is no match or a failure. */
struct regex_result regex_replace(struct regex *regex, struct text text, const char *replacement,
				  struct buffer *out);

/* Returns a failure in words, for free(). */
char *regex_explain(int failure);

#endif
