#include "modes/source/source_code.h"

#include <limits.h>
#include <sys/stat.h>

#include "base/unicode.h"
#include "stream/stream.h"
#include "stream/text_file.h"

/* Minified code has lines of megabytes, of which nobody reads more than the start. */
enum { LONGEST_LINE = 2000, LARGEST_FILE = 64 * MIB };

/* Returns the absolute path of a regular file, for free(), or NULL. An editor cannot mistake an
 * absolute path for an option or a command. Empty files are refused, since those of /proc claim to
 * be empty and some never end. */
static char *regular_file(const char *directory, struct text path, struct stat *status)
{
	char *joined = string_printf("%s/%.*s", directory, (int)path.length, path.at);
	char *real = realpath(joined, NULL);
	free(joined);
	if (real && stat(real, status) == 0 && S_ISREG(status->st_mode) && status->st_size > 0)
		return real;
	free(real);
	return NULL;
}

static char *find(struct text path, const char *directory, struct stat *status)
{
	if (path.length >= PATH_MAX || memchr(path.at, '\0', path.length))
		return NULL;
	char *found = NULL;
	for (struct text tail = path; directory && !found && tail.length > 0;
	     text_take_until(&tail, '/'))
		found = regular_file(directory, tail, status);
	return found ? found : regular_file(text_starts(path, "/") ? "" : ".", path, status);
}

static bool keep_line(void *context, struct text line, size_t number, struct error *error)
{
	(void)number;
	(void)error;
	struct source_code *code = context;
	buffer_add(&code->text, text_before(line, MIN_OF(line.length, LONGEST_LINE)));
	array_push(&code->line_ends, (uint32_t)code->text.bytes.count);
	return true;
}

/* Narrow tabs leave more room for the code. But the GNU style indents with spaces and writes a tab
 * for each eight of them, and reads wrongly at any other width. */
static int guess_tab_width(const struct source_code *code)
{
	size_t spaced = 0;
	size_t tabbed = 0;
	for (uint32_t number = 1; number <= source_code_length(code); number++) {
		spaced += text_starts(source_code_line(code, number), "    ");
		tabbed += text_starts(source_code_line(code, number), "\t");
	}
	return spaced * 10 > tabbed ? 8 : 4;
}

double source_code_date(const char *path)
{
	struct stat status;
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return 0;
	return (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
}

struct source_code *source_code_read(struct text path, const char *directory)
{
	struct source_code *code = xcalloc(1, sizeof *code);
	struct stat status = {0};
	code->path = find(path, directory, &status);
	code->modified = code->path ? source_code_date(code->path) : 0;
	if (!code->path)
		error_set(&code->error, "cannot find %.*s; --source-dir says where to look",
			  (int)MIN_OF(path.length, 200), path.at);
	else if (status.st_size > LARGEST_FILE)
		error_set(&code->error, "%s is too large to be source code", code->path);
	else if (!text_file_visit(code->path, keep_line, code, &code->error))
		code->line_ends.count = 0;
	code->tab_width = guess_tab_width(code);
	return code;
}

void source_code_free(struct source_code *code)
{
	free(code->path);
	buffer_free(&code->text);
	array_free(&code->line_ends);
	free(code);
}

struct text source_code_line(const struct source_code *code, uint32_t number)
{
	if (number == 0 || number > source_code_length(code))
		return TEXT("");
	struct text up_to_end =
		text_before(buffer_text(&code->text), code->line_ends.at[number - 1]);
	return text_from(up_to_end, number > 1 ? code->line_ends.at[number - 2] : 0);
}

static int next_tab_stop(const struct source_code *code, int cell)
{
	return cell + code->tab_width - cell % code->tab_width;
}

int source_code_indent(const struct source_code *code, uint32_t number)
{
	struct text line = source_code_line(code, number);
	int cells = 0;
	for (size_t i = 0; i < line.length && is_blank(line.at[i]); i++)
		cells = line.at[i] == '\t' ? next_tab_stop(code, cells) : cells + 1;
	return cells;
}

void source_code_expand(const struct source_code *code, uint32_t number, int margin,
			struct buffer *out)
{
	struct text rest = text_trim(source_code_line(code, number));
	int cell = source_code_indent(code, number);
	int spaces = MAX_OF(cell - margin, 0);
	while (rest.length > 0) {
		struct text piece = text_take_until(&rest, '\t');
		buffer_printf(out, "%*s", spaces, "");
		buffer_add(out, piece);
		cell += unicode_width(piece);
		spaces = next_tab_stop(code, cell) - cell;
		cell += spaces;
	}
}
