/* PCRE2's match limit does not bound time: the count starts again at each position in the text,
 * and leaves out the scanning that a repeat does. Callouts can read the clock, but slow a match
 * down. So an expression is compiled in three levels, each with more callouts and a higher limit,
 * and a text moves up a level when it meets a limit. Nearly every name stays in the first. */
#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/clock.h"

enum level { LEVEL_UNTIMED, LEVEL_EACH_START, LEVEL_EACH_ITEM, LEVEL_COUNT };

enum {
	UNTIMED_BYTES = 50000000, /* the most that is scanned between looks at the clock */
	UNTIMED_LIMIT = 1000,
	HIGHEST_LIMIT = 10000000,
	SMALLEST_STACK = 32 << 10,
	LARGEST_STACK = 64 << 20,
};

static const double longest_match = 0.05; /* in seconds of processor time */

static const double time_resolution = 0.001;

struct stopwatch {
	double next_reading; /* by clock_now() */
	double deadline;     /* by clock_worked(); 0 until the first reading */
};

struct regex {
	pcre2_code *levels[LEVEL_COUNT]; /* NULL where PCRE2 refuses the expression with callouts */
	pcre2_match_data *data;
	pcre2_match_context *context;
	pcre2_jit_stack *stack; /* NULL until a text needs it */
	struct stopwatch stopwatch;
};

/* Matches are timed by the processor's clock, or a busy machine would make a sound expression fail.
 * Reading that clock costs a system call, so the wall clock says when to read it. */
static int check_time(pcre2_callout_block *callout, void *context)
{
	(void)callout;
	struct stopwatch *watch = context;
	if (clock_now() < watch->next_reading)
		return 0;
	watch->next_reading = clock_now() + time_resolution;
	double now = clock_worked();
	if (watch->deadline == 0)
		watch->deadline = now + longest_match;
	return now > watch->deadline ? PCRE2_ERROR_CALLOUT : 0;
}

static pcre2_code *compile(const char *expression, uint32_t options, int *failure)
{
	PCRE2_SIZE offset = 0;
	pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, options,
					 failure, &offset, NULL);
	if (code)
		pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
	return code;
}

struct regex *regex_compile(const char *expression, unsigned flags, int *failure)
{
	uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF |
			   (flags & REGEX_IGNORE_CASE ? PCRE2_CASELESS : 0) |
			   (flags & REGEX_WHOLE ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : 0);
	pcre2_code *untimed = compile(expression, options, failure);
	if (!untimed)
		return NULL;
	struct regex *regex = xcalloc(1, sizeof *regex);
	char *with_callout = string_printf("(?C)%s", expression);
	regex->levels[LEVEL_UNTIMED] = untimed;
	regex->levels[LEVEL_EACH_START] = compile(with_callout, options, &(int){0});
	regex->levels[LEVEL_EACH_ITEM] =
		compile(expression, options | PCRE2_AUTO_CALLOUT, &(int){0});
	free(with_callout);
	regex->data = allocated(pcre2_match_data_create_from_pattern(untimed, NULL));
	regex->context = allocated(pcre2_match_context_create(NULL));
	pcre2_set_callout(regex->context, check_time, &regex->stopwatch);
	pcre2_set_heap_limit(regex->context, LARGEST_STACK >> 10);
	return regex;
}

struct regex *regex_of(const char *expression)
{
	return allocated(regex_compile(expression, 0, &(int){0}));
}

void regex_free(struct regex *regex)
{
	if (!regex)
		return;
	pcre2_jit_stack_free(regex->stack);
	pcre2_match_context_free(regex->context);
	pcre2_match_data_free(regex->data);
	for (enum level level = 0; level < LEVEL_COUNT; level++)
		pcre2_code_free(regex->levels[level]);
	free(regex);
}

struct request {
	struct text text;
	const char *replacement; /* NULL to match only */
	struct buffer *out;
};

/* Returns a PCRE2 result; `*room` becomes the length written, or the room that was needed. */
static int substitute(struct regex *regex, const pcre2_code *code, const struct request *request,
		      PCRE2_SIZE *room)
{
	uint32_t options = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH |
			   PCRE2_SUBSTITUTE_UNSET_EMPTY;
	struct buffer *out = request->out;
	array_reserve(&out->bytes, out->bytes.count + *room);
	return pcre2_substitute(code, (PCRE2_SPTR)request->text.at, request->text.length, 0,
				options, regex->data, regex->context,
				(PCRE2_SPTR)request->replacement, PCRE2_ZERO_TERMINATED,
				(PCRE2_UCHAR *)out->bytes.at + out->bytes.count, room);
}

/* Each step that the limit counts may scan the whole text. */
static uint32_t limit_for(enum level level, struct text text)
{
	size_t per_start = UNTIMED_BYTES / (text.length + 1);
	if (level == LEVEL_EACH_ITEM)
		return HIGHEST_LIMIT;
	if (level == LEVEL_EACH_START)
		return (uint32_t)MIN_OF(per_start, HIGHEST_LIMIT);
	return (uint32_t)MIN_OF(per_start / (text.length + 1), UNTIMED_LIMIT);
}

/* Returns a PCRE2 result, which is negative unless the text matched. */
static int attempt(struct regex *regex, enum level level, const struct request *request)
{
	const pcre2_code *code = regex->levels[level];
	uint32_t limit = limit_for(level, request->text);
	if (!code || limit == 0)
		return PCRE2_ERROR_MATCHLIMIT;
	pcre2_set_match_limit(regex->context, limit);
	if (!request->replacement)
		return pcre2_match(code, (PCRE2_SPTR)request->text.at, request->text.length, 0, 0,
				   regex->data, regex->context);
	PCRE2_SIZE room = request->text.length + 1;
	int result = substitute(regex, code, request, &room);
	if (result == PCRE2_ERROR_NOMEMORY)
		result = substitute(regex, code, request, &room);
	if (result > 0)
		request->out->bytes.count += room;
	request->out->bytes.at[request->out->bytes.count] = '\0';
	return result == 0 ? PCRE2_ERROR_NOMATCH : result;
}

/* PCRE2's own stack is 32 KB, which a repeated group uses up on a name of 2 KB. */
static void enlarge_stack(struct regex *regex)
{
	if (regex->stack)
		return;
	regex->stack = pcre2_jit_stack_create(SMALLEST_STACK, LARGEST_STACK, NULL);
	pcre2_jit_stack_assign(regex->context, NULL, regex->stack);
}

static bool met_limit(int result)
{
	return result == PCRE2_ERROR_MATCHLIMIT || result == PCRE2_ERROR_JIT_STACKLIMIT;
}

static struct text part_matched(const struct regex *regex, const struct request *request)
{
	const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(regex->data);
	if (request->replacement || ends[0] >= ends[1])
		return TEXT("");
	return text_from(text_before(request->text, ends[1]), ends[0]);
}

static struct regex_result run(struct regex *regex, const struct request *request)
{
	regex->stopwatch = (struct stopwatch){0};
	int result = attempt(regex, LEVEL_UNTIMED, request);
	bool costly = met_limit(result);
	for (enum level level = LEVEL_EACH_START; level < LEVEL_COUNT && met_limit(result);
	     level++) {
		enlarge_stack(regex);
		result = attempt(regex, level, request);
	}
	if (result == PCRE2_ERROR_CALLOUT)
		result = PCRE2_ERROR_MATCHLIMIT;
	if (result < 0)
		return (struct regex_result){false, costly,
					     result == PCRE2_ERROR_NOMATCH ? 0 : result};
	return (struct regex_result){true, costly, .found = part_matched(regex, request)};
}

struct regex_result regex_match(struct regex *regex, struct text text)
{
	return run(regex, &(struct request){.text = text});
}

struct regex_result regex_replace(struct regex *regex, struct text text, const char *replacement,
				  struct buffer *out)
{
	return run(regex, &(struct request){text, replacement, out});
}

char *regex_explain(int failure)
{
	PCRE2_UCHAR reason[160];
	pcre2_get_error_message(failure, reason, sizeof reason);
	return xstrdup((const char *)reason);
}
