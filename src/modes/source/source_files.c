#include "modes/source/source_files.h"

#include <limits.h>
#include <unistd.h>

#include "state/view.h"

/* A source file counts as changed if it is newer than the oldest input file. Input that is still
 * arriving, or came through a pipe or from the recorder, has no date to compare with. */
struct source_files source_files_for(const struct view *view)
{
	struct source_files files = {.directory = view->options->source_dir};
	bool dated = view->input == INPUT_COMPLETE && !view->options->recording;
	for (int side = BEFORE; side < SIDES && dated; side++) {
		const char *input = view->options->names[side];
		double date = input ? source_code_date(input) : 0;
		if (files.recorded == 0 || (date > 0 && date < files.recorded))
			files.recorded = date;
	}
	return files;
}

void source_files_free(struct source_files *files)
{
	for (size_t i = 0; i < files->read.count; i++) {
		source_code_free(files->read.at[i]->code);
		free(files->read.at[i]);
	}
	array_free(&files->read);
}

static struct text relative_if_below(const char *path)
{
	char here[PATH_MAX];
	struct text whole = text_of(path);
	bool below =
		getcwd(here, sizeof here) && text_starts(whole, here) && path[strlen(here)] == '/';
	return below ? text_from(whole, strlen(here) + 1) : whole;
}

static struct source_file *find_or_read(struct source_files *files, struct text name)
{
	for (size_t i = 0; i < files->read.count; i++)
		if (text_equal(files->read.at[i]->name, name))
			return files->read.at[i];
	struct source_file file = {name, source_code_read(name, files->directory)};
	file.shown_path = file.code->path ? relative_if_below(file.code->path) : name;
	file.newer = files->recorded > 0 && file.code->modified > files->recorded;
	return array_push(&files->read, xmemdup(&file, 1, sizeof file));
}

const struct source_file *source_files_get(struct source_files *files, struct text name,
					   uint32_t last_sampled)
{
	struct source_file *file = find_or_read(files, name);
	file->too_short = file->too_short || last_sampled > source_code_length(file->code);
	return file;
}

const char *source_file_problem(const struct source_file *file)
{
	if (file->name.length == 0)
		return "the profile has no lines for this code; a compiler gives them with -g";
	if (file->code->error.status != STATUS_OK)
		return file->code->error.text;
	if (file->too_short)
		return "the file lacks lines that were sampled; it is not the one that was "
		       "profiled";
	return file->newer ? "the file is newer than the profile, so its lines may have moved"
			   : NULL;
}

const char *source_file_state(const struct source_file *file)
{
	if (file->name.length == 0)
		return NULL;
	if (file->code->error.status != STATUS_OK)
		return file->code->path ? "unreadable" : "not found";
	return file->too_short ? "has changed" : file->newer ? "newer than the profile" : NULL;
}
