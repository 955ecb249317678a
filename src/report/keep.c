#include "report/keep.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/folders.h"
#include "modes/modes.h"
#include "report/report.h"
#include "stream/output_file.h"

enum { RECORDINGS_KEPT = 10, LONGEST_PROGRAM = 40 };

/* Returns a name such as 20260131-235959-nginx-4321.pb.gz, for free(). serac's process id tells
 * apart recordings that one hang-up ends together. A program chooses its own name, so only
 * letters and digits are taken from it. */
static char *name_file(const char *recorded)
{
	char date[sizeof "20260131-235959"] = "";
	strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime(&(time_t){time(NULL)}));
	struct text rest = text_basename(text_of(recorded));
	struct text word = text_take_word(&rest);
	char *program = text_copy(text_before(word, MIN_OF(word.length, LONGEST_PROGRAM)));
	for (char *at = program; *at != '\0'; at++)
		if (!isascii(*at) || !isalnum(*at))
			*at = '_';
	char *name = string_printf("%s-%s-%ld.pb.gz", date, program, (long)getpid());
	free(program);
	return name;
}

/* Any file that name_file() could not have named is the user's, and is never removed. */
static bool is_name_of_kept(const char *name)
{
	int end = 0;
	sscanf(name, "%*8[0-9]-%*6[0-9]-%*[0-9A-Za-z_]-%*[0-9].pb.gz%n", &end);
	return end > 0 && name[end] == '\0';
}

/* Returns the new file's path, for free(), or NULL. */
static char *write_in(const char *folder, struct view *view, struct error *error)
{
	char *name = name_file(view->options->names[AFTER]);
	char *path = string_printf("%s/%s", folder, name);
	struct output_file file;
	bool written = output_file_open(&file, path, error) &&
		       output_file_close(&file, report_pprof(file.out, view, error), error);
	free(name);
	if (written)
		return path;
	free(path);
	return NULL;
}

struct kept_file {
	char *path;
	struct timespec modified;
};

static int newer_first(const void *first, const void *second)
{
	const struct kept_file *a = first;
	const struct kept_file *b = second;
	int order = COMPARE(b->modified.tv_sec, a->modified.tv_sec);
	order = order != 0 ? order : COMPARE(b->modified.tv_nsec, a->modified.tv_nsec);
	return order != 0 ? order : strcmp(b->path, a->path);
}

/* The latest stays whatever the others' dates say, since a clock can be set back. */
static void remove_oldest(const char *folder, const char *latest)
{
	DIR *listing = opendir(folder);
	if (!listing)
		return;
	ARRAY(struct kept_file) others = {0};
	for (struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
		char *path = string_printf("%s/%s", folder, entry->d_name);
		struct stat status;
		if (is_name_of_kept(entry->d_name) && strcmp(path, latest) != 0 &&
		    lstat(path, &status) == 0 && S_ISREG(status.st_mode))
			array_push(&others, (struct kept_file){path, status.st_mtim});
		else
			free(path);
	}
	closedir(listing);
	array_sort(&others, newer_first);
	for (size_t i = 0; i < others.count; i++) {
		if (i + 1 >= RECORDINGS_KEPT)
			unlink(others.at[i].path);
		free(others.at[i].path);
	}
	array_free(&others);
}

static char *keep_in_state_folder(struct view *view, struct error *error)
{
	char *folder = folder_for_state();
	char *path = NULL;
	if (!folder) {
		error_set(error, "no folder for it: HOME is not set");
		error_set_brief(error, "HOME is not set");
	} else if (!folder_make(folder)) {
		error_set_brief(error, strerror(errno));
		error_set(error, "cannot make %s: %s", folder, error->brief);
	} else {
		path = write_in(folder, view, error);
	}
	if (path)
		remove_oldest(folder, path);
	free(folder);
	return path;
}

/* The folder is a new one, so that no other user can have put a link in the file's place. */
static char *keep_in_temporary_folder(struct view *view)
{
	char *folder = string_printf("%s/serac-XXXXXX", folder_for_temporary());
	bool made = mkdtemp(folder) != NULL;
	char *path = made ? write_in(folder, view, &(struct error){0}) : NULL;
	if (made && !path)
		rmdir(folder);
	free(folder);
	return path;
}

char *keep_recording(struct samples *samples, const struct view_options *options, bool last_chance,
		     struct error *error)
{
	struct view_options whole = {.settings = settings_default(&mode_graph),
				     .names[AFTER] = options->names[AFTER],
				     .keymap = options->keymap};
	whole.settings.verbatim = whole.settings.roots_apart = true;
	struct progress unseen = {0};
	struct view *view =
		report_can_pprof(error) ? view_new(samples, &whole, &unseen, error) : NULL;
	if (!view)
		return NULL;
	mode_t mask = umask(S_IRWXG | S_IRWXO);
	struct error failure = {0};
	char *path = keep_in_state_folder(view, &failure);
	if (!path && last_chance)
		path = keep_in_temporary_folder(view);
	umask(mask);
	view_free(view);
	if (!path)
		*error = failure;
	return path;
}
