/* Where samples come from: a file, a pipe, a URL or a recorder. A plan lists them alike, and a load
 * opens and reads them only through this module. */
#ifndef SERAC_LOAD_INPUT_H
#define SERAC_LOAD_INPUT_H

#include "formats/format.h"

struct input {
	const char *name; /* for messages and the header */
	const char *path; /* "-" is standard input; NULL for a URL or a recording */
	const char *url;  /* it may hold a password, which `name` does not */

	/* For a recording: adds samples to the reader's builder until it ends, and returns
	 * reader_ok(). It is called once, with `recorder`. */
	bool (*record)(void *recorder, struct reader *reader);
	void *recorder;
};

/* The path must outlive the input. */
struct input input_of_path(const char *path);

/* Takes what the user typed for a path or a URL. It must outlive the input, as must `strings`,
 * which keeps the name of a URL. */
struct input input_of_operand(const char *operand, string_list *strings);

static inline bool input_is_recording(const struct input *input)
{
	return input->record != NULL;
}

/* Gives the reader its name, its path and any stream, or else an error. It does not wait. */
void input_open(const struct input *input, struct reader *reader);

/* Waits until an open input has its stream, if it is to have one, and returns reader_ok(). */
bool input_await(const struct input *input, struct reader *reader);

/* Reads an open input to its end, as `format` unless that is NULL. Returns the title of what it
 * was read as, or NULL if the reader has failed. */
const char *input_read(const struct input *input, const struct format *format,
		       struct reader *reader);

/* Returns how many bytes a file has, or 0 for a pipe or a recording, whose end is not known. */
size_t input_size(const struct input *input);

/* Whether a second load could read it. A file that has gone counts, for that load to name it. */
bool input_can_be_read_again(const struct input *input);

/* Appends the paths of the files that reading it opens. */
void input_list_files(const struct input *input, string_list *paths);

#endif
