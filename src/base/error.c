#include "base/error.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

/* This is global because fatal() is called from places that have no context to pass. */
static fatal_cleanup *_Atomic current_cleanup;

PRINTF_LIKE(3, 0)
static void record(struct error *error, enum status status, const char *format, va_list arguments)
{
	if (error->status != STATUS_OK)
		return;
	error->status = status;
	vsnprintf(error->text, sizeof error->text, format, arguments);
}

bool error_set(struct error *error, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(error, STATUS_FAILED, format, arguments);
	va_end(arguments);
	return false;
}

bool error_usage(struct error *error, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	record(error, STATUS_USAGE, format, arguments);
	va_end(arguments);
	return false;
}

bool error_set_brief(struct error *error, const char *brief)
{
	if (error->brief[0] == '\0')
		snprintf(error->brief, sizeof error->brief, "%s", brief);
	return false;
}

void fatal(const char *reason)
{
	fatal_cleanup *cleanup = current_cleanup;
	if (cleanup)
		cleanup();
	fprintf(stderr, "serac: %s\n", reason);
	_exit(STATUS_FAILED);
}

fatal_cleanup *fatal_set_cleanup(fatal_cleanup *cleanup)
{
	return atomic_exchange(&current_cleanup, cleanup);
}
