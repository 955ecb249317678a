/* All that a format's reader is given: where bytes come from, and where results and faults go. */
#ifndef SERAC_FORMATS_READER_H
#define SERAC_FORMATS_READER_H

#include "base/buffer.h"
#include "base/warning.h"
#include "profile/builder.h"
#include "profile/ending.h"
#include "stream/file.h"

enum { STACK_LIMIT = 1000000, SKIPS_NAMED = 5 };

/* What the user said about how to read. */
struct read_options {
	int counts;	   /* how many a folded line has; 0 to find out */
	size_t jobs;	   /* how many threads the reader may use */
	const char *symfs; /* the folder that stands for / when binaries are looked for, or NULL */
	bool debuginfod;   /* what is missing of those may be fetched */
	bool forced;	   /* the format was named, and not detected */
	bool lines_unused; /* nothing will ask where in a function a frame was */
};

struct skip {
	size_t line;
	const char *reason; /* a string constant */
};

struct reader {
	const char *name, *path; /* as the input has them */
	struct stream *in;
	struct watch *watch; /* may be NULL */
	struct builder *builder;
	struct read_options options;

	size_t line;			/* how many lines have been read */
	struct error error;		/* without the file's name, which the loader adds */
	bool error_at_line;		/* whether `line` is where the error lies */
	size_t skipped;			/* how many lines were left out */
	struct skip skips[SKIPS_NAMED]; /* the first of them */
	warning_list warnings;
	bool ended_by[ENDINGS]; /* a merge that was saved may have several endings */
};

/* Takes the next line, and counts it. False at the end or on failure. */
bool reader_line(struct reader *reader, struct text *line);

/* Takes the next line only if it has already arrived, so that earlier texts stay valid. */
bool reader_line_at_hand(struct reader *reader, struct text *line);

/* Notes that the current line, or an earlier one, was left out, and why. */
void reader_skip(struct reader *reader, const char *reason);
void reader_skip_line(struct reader *reader, size_t line, const char *reason);

/* Each adds a warning, to which the loader adds the file's name. The first is transient, and the
 * second tells of a loss. */
void reader_warn(struct reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
void reader_warn_of_loss(struct reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
void reader_warn_as(struct reader *reader, enum warning_kind kind, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* Adds advice to the latest warning. */
static inline void reader_advise(struct reader *reader, const char *advice)
{
	warning_add_advice(&array_last(&reader->warnings), advice);
}

/* Fails the reader at the current line, if it has lines. Returns false. */
bool reader_fail(struct reader *reader, const char *reason);

/* Fails the reader, and returns false, if a stack is deeper than STACK_LIMIT. */
bool reader_allows_depth(struct reader *reader, size_t depth);

static inline bool reader_ok(const struct reader *reader)
{
	return reader->error.status == STATUS_OK;
}

/* For the condition of a long loop that reads nothing from the stream: false once the reader has
 * failed, or the user has stopped the load. */
static inline bool reader_continues(struct reader *reader)
{
	if (reader->watch && reader->watch->stop)
		error_set(&reader->error, "stopped");
	return reader_ok(reader);
}

#endif
