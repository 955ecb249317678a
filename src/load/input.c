#include "load/input.h"

#include "base/url.h"
#include "load/download.h"
#include "load/formats.h"
#include "perf/file/perf_data.h"

struct input input_of_path(const char *path)
{
	return (struct input){.name = strcmp(path, "-") == 0 ? "stdin" : path, .path = path};
}

struct input input_of_operand(const char *operand, string_list *strings)
{
	if (!url_is_of_web(text_of(operand)))
		return input_of_path(operand);
	struct buffer name = {0};
	url_add_without_secrets(&name, text_of(operand));
	array_push(strings, buffer_release(&name));
	return (struct input){.name = array_last(strings), .url = operand};
}

void input_open(const struct input *input, struct reader *reader)
{
	reader->name = input->name;
	/* Like standard input, what is fetched has no other files beside it. */
	reader->path = input->url ? "-" : input->path;
	if (!input->path)
		return;
	char *file = perf_data_file_of(input->path);
	reader->in = file_open(file, reader->watch, &reader->error);
	free(file);
}

bool input_await(const struct input *input, struct reader *reader)
{
	if (input->url)
		reader->in = download(input->url, reader->watch, &reader->error);
	return reader_ok(reader);
}

const char *input_read(const struct input *input, const struct format *format,
		       struct reader *reader)
{
	if (input_is_recording(input))
		return input->record(input->recorder, reader) ? "recording" : NULL;
	format = formats_detect(reader, format);
	return format && format->read(reader) ? format->title : NULL;
}

size_t input_size(const struct input *input)
{
	struct stat status;
	bool is_file = input->path && file_status(input->path, &status) &&
		       (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode));
	return is_file ? (size_t)status.st_size : 0;
}

bool input_can_be_read_again(const struct input *input)
{
	struct stat status;
	return input->url || (input->path && strcmp(input->path, "-") != 0 &&
			      (stat(input->path, &status) != 0 || S_ISREG(status.st_mode)));
}

void input_list_files(const struct input *input, string_list *paths)
{
	if (input->path)
		perf_data_list_files(input->path, paths);
}
