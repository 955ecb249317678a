/* Warnings about a profile. A warning's kind says what follows from it, and its text is only for
 * people. */
#ifndef SERAC_BASE_WARNING_H
#define SERAC_BASE_WARNING_H

#include "base/buffer.h"
#include "base/text.h"

/* Saved profiles hold these numbers, so a new kind goes at the end. */
enum warning_kind {
	WARNING_TRANSIENT,	/* holds for this reading of the input only */
	WARNING_LOSS,		/* samples were skipped, dropped or cut off */
	WARNING_LEFT_OUT,	/* something that ran was not sampled, such as the kernel */
	WARNING_COMMAND_FAILED, /* the recorded command */
	WARNING_KINDS
};

struct warning {
	enum warning_kind kind;
	char *text;
	char *input;	      /* the name of the input that it is about; or NULL */
	size_t advice_length; /* of the end of the text that warning_add_advice() added */
	bool remembered;      /* it was saved in the profile, and is about the original */
};

typedef ARRAY(struct warning) warning_list;

/* Whether a warning stays with the samples, even when they are saved and opened again. */
static inline bool warning_lasts(const struct warning *warning)
{
	return warning->kind != WARNING_TRANSIENT;
}

/* Ends the text with a semicolon and what to do, or what follows. Unlike the cause before it, the
 * advice must have no figures that change while a recording goes on. */
void warning_add_advice(struct warning *warning, const char *advice);

/* These return the two parts of the text. The second starts with the semicolon, and is empty if no
 * advice was added. */
struct text warning_cause(const struct warning *warning);
struct text warning_advice(const struct warning *warning);

/* Returns the whole message, with the input's name if it has one, for free(). */
char *warning_describe(const struct warning *warning);

/* Each appends a warning that names no input. The second is transient. */
void warning_list_vprintf(warning_list *list, enum warning_kind kind, const char *format,
			  va_list arguments) PRINTF_LIKE(3, 0);
void warning_list_printf(warning_list *list, const char *format, ...) PRINTF_LIKE(2, 3);

/* Both append copies. */
void warning_list_add(warning_list *list, struct warning warning);
void warning_list_append(warning_list *list, const warning_list *more);

/* Returns the first warning of a kind, or NULL. */
const struct warning *warning_list_find(const warning_list *list, enum warning_kind kind);

void warning_list_free(warning_list *list);

#endif
