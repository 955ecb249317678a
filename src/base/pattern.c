#include "base/pattern.h"

#include "base/clock.h"
#include "base/literal.h"
#include "base/regex.h"

enum { TEXTS_PER_CLOCK_CHECK = 64 };

/* A pass may take a fixed time, and more for each text and byte. A sound pattern needs far less. */
static const double base_seconds = 1, seconds_per_text = 20e-6, seconds_per_byte = 0.2e-6;

struct pass {
	double deadline;
	size_t texts;
	size_t effort; /* the work that pattern_continues() has yet to count */
	char *failure; /* NULL while all is well */
};

struct pattern {
	struct buffer typed;
	struct regex *regex;	 /* NULL for an exact or a malformed pattern */
	struct literal *literal; /* NULL where plain text would match nothing more */
	char *fault;
	bool whole;
	bool has_matched;
	struct pass pass;
};

static bool has_capital(const char *expression)
{
	for (const char *c = expression; *c; c++) {
		if (*c == '\\' && c[1])
			c++; /* \S and \W are classes, not letters */
		else if (*c >= 'A' && *c <= 'Z')
			return true;
	}
	return false;
}

/* As a class of characters, a name such as `[app+0x1f]` or `[vdso]` would match nearly every other.
 * Nobody writes a class with an address in it, with a letter twice, or with many out of order. */
static bool is_bracketed_name(struct text typed)
{
	enum { SHORTEST_WORD = 4 };
	if (!text_starts(typed, "[") || text_find(typed, "]") != typed.length - 1 ||
	    text_starts(typed, "[^") || text_contains(typed, "\\"))
		return false;
	size_t letters = 0;
	char previous = 0;
	bool ordered = true;
	for (size_t i = 1; i < typed.length; i++) {
		if (typed.at[i] < 'a' || typed.at[i] > 'z')
			continue;
		if (memchr(typed.at, typed.at[i], i))
			return true;
		ordered = ordered && typed.at[i] > previous;
		previous = typed.at[i];
		letters++;
	}
	return text_contains(typed, "+0x") ||
	       (letters >= SHORTEST_WORD && !ordered && !text_contains(typed, "-"));
}

static struct pattern *compile(const char *typed, bool whole)
{
	struct pattern *pattern = pattern_exact(text_of(typed));
	unsigned flags = (has_capital(typed) ? 0 : REGEX_IGNORE_CASE) | (whole ? REGEX_WHOLE : 0);
	int failure = 0;
	pattern->whole = whole;
	if (!is_bracketed_name(text_of(typed)))
		pattern->regex = regex_compile(typed, flags, &failure);
	if (failure != 0 && !pattern->regex)
		pattern->fault = regex_explain(failure);
	if (!pattern->regex || strpbrk(typed, "\\^$[|()?*+{"))
		pattern->literal = literal_new(text_of(typed));
	return pattern;
}

struct pattern *pattern_compile(const char *typed)
{
	return compile(typed, false);
}

struct pattern *pattern_compile_whole(const char *typed)
{
	return compile(typed, true);
}

struct pattern *pattern_exact(struct text text)
{
	struct pattern *pattern = xcalloc(1, sizeof *pattern);
	buffer_add(&pattern->typed, text);
	pattern_begin(pattern);
	return pattern;
}

void pattern_free(struct pattern *pattern)
{
	if (!pattern)
		return;
	regex_free(pattern->regex);
	literal_free(pattern->literal);
	buffer_free(&pattern->typed);
	free(pattern->fault);
	free(pattern->pass.failure);
	free(pattern);
}

const char *pattern_text(const struct pattern *pattern)
{
	return buffer_string(&pattern->typed);
}

bool pattern_is_exact(const struct pattern *pattern)
{
	return !pattern->regex && !pattern->literal;
}

const char *pattern_fault(const struct pattern *pattern)
{
	return pattern->fault;
}

void pattern_begin(struct pattern *pattern)
{
	free(pattern->pass.failure);
	pattern->pass = (struct pass){.deadline = clock_now() + base_seconds};
}

/* Counts one use of the regular expression against the pass's time. Returns whether it matched. */
static bool account_for(struct pass *pass, struct text text, struct regex_result result)
{
	pass->effort += result.costly ? PROGRESS_STRIDE : text.length;
	pass->deadline += seconds_per_text + seconds_per_byte * (double)text.length;
	bool check_clock = ++pass->texts % TEXTS_PER_CLOCK_CHECK == 0 || result.costly;
	if (result.failure != 0)
		pass->failure = regex_explain(result.failure);
	else if (check_clock && clock_now() > pass->deadline)
		pass->failure = xstrdup("match limit exceeded");
	return result.matched;
}

static bool matches_as_plain_text(struct pattern *pattern, struct text text, bool whole)
{
	bool found = pattern->literal && (whole ? literal_is(pattern->literal, text)
						: literal_occurs(pattern->literal, text));
	pattern->has_matched = pattern->has_matched || found;
	return found;
}

bool pattern_matches(struct pattern *pattern, struct text text)
{
	if (pattern_is_exact(pattern))
		return text_equal(text, buffer_text(&pattern->typed));
	if (pattern->pass.failure)
		return false;
	return matches_as_plain_text(pattern, text, pattern->whole) ||
	       (pattern->regex &&
		account_for(&pattern->pass, text, regex_match(pattern->regex, text)));
}

static bool replace_as_regex(struct pattern *pattern, struct text text, const char *replacement,
			     struct buffer *out)
{
	/* Matching first is quicker, and a replacement is judged only where it is used. */
	struct pass *pass = &pattern->pass;
	return pattern->regex && !pass->failure &&
	       account_for(pass, text, regex_match(pattern->regex, text)) && !pass->failure &&
	       account_for(pass, text, regex_replace(pattern->regex, text, replacement, out));
}

void pattern_replace(struct pattern *pattern, struct text text, const char *replacement,
		     struct buffer *out)
{
	if (!matches_as_plain_text(pattern, text, true) &&
	    replace_as_regex(pattern, text, replacement, out))
		return;
	if (matches_as_plain_text(pattern, text, pattern->whole))
		literal_replace(pattern->literal, text, replacement, out);
	else
		buffer_add(out, text);
}

bool pattern_continues(struct pattern *pattern, struct progress *progress, size_t done,
		       size_t total)
{
	progress_spend(progress, pattern->pass.effort);
	pattern->pass.effort = 0;
	return progress_continues(progress, done, total) && !pattern->pass.failure;
}

bool pattern_check(const struct pattern *pattern, struct error *error)
{
	const char *reason =
		pattern->fault && !pattern->has_matched ? pattern->fault : pattern->pass.failure;
	if (!reason)
		return true;
	error_usage(error, "%s, in the pattern '%s'", reason, pattern_text(pattern));
	return error_set_brief(error, reason);
}
