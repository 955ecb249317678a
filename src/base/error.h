/* Failures that a caller can report or recover from, and the few that end the program. */
#ifndef SERAC_BASE_ERROR_H
#define SERAC_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* The program's exit statuses. */
enum status { STATUS_OK, STATUS_FAILED, STATUS_USAGE, STATUS_REGRESSED };

/* A zeroed error means success. The text may quote a profile, so it must be escaped to be shown. */
struct error {
	enum status status;
	char text[1024];
	char brief[128]; /* the cause alone, for where the text does not fit; or empty */
};

/* Both keep an earlier failure, which is the cause of any that follow, and return false so that
 * a function can end with `return error_set(...)`. */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_usage(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Gives a failure its brief form, unless it has one. Returns false. */
bool error_set_brief(struct error *error, const char *brief);

/* Exits with STATUS_FAILED, from any thread, when nothing sensible can follow. */
_Noreturn void fatal(const char *reason);

/* Names a function that fatal() runs before it prints, as to give the terminal back. Returns the
 * one that it replaces. Either may be NULL. */
typedef void fatal_cleanup(void);
fatal_cleanup *fatal_set_cleanup(fatal_cleanup *cleanup);

#endif
