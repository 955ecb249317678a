#include "load/debuginfod.h"

#include <dirent.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/number.h"
#include "symbols/file_search.h"

/* debuginfod-find has a time-out of its own, but outlasts it severalfold on a server that stalls.
 */
static long patience_in_seconds(void)
{
	enum { USUAL = 30, LONGEST = 1000000 };
	const char *chosen = getenv("DEBUGINFOD_TIMEOUT");
	long seconds = 0;
	return chosen && number_parse_whole(text_of(chosen), LONGEST, &seconds) && seconds > 0
		       ? seconds
		       : USUAL;
}

/* A file is written to the cache as it arrives. */
static size_t bytes_in_cache(const struct build_id *id)
{
	string_list folders = {0};
	file_search_list_debuginfod(id, &folders);
	size_t bytes = 0;
	for (size_t i = 0; i < folders.count; i++) {
		DIR *folder = opendir(folders.at[i]);
		struct stat status;
		for (const struct dirent *entry; folder && (entry = readdir(folder));)
			if (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 &&
			    S_ISREG(status.st_mode))
				bytes += (size_t)status.st_size;
		if (folder)
			closedir(folder);
	}
	string_list_free(&folders);
	return bytes;
}

static void show_progress(const struct debuginfod *client)
{
	struct watch *watch = client->watch;
	char *what = client->module ? string_printf("debug symbols for %s", client->module)
				    : xstrdup("");
	if (watch && watch->fetching)
		watch->fetching(watch, what, client->bytes, 0);
	free(what);
}

static void finish(struct debuginfod *client)
{
	job_end(&client->job);
	free(client->module);
	client->module = NULL;
	show_progress(client);
}

/* One failure may say that all the others would fail too. Names need no binary, and what does
 * need one says so itself. */
static void fail(struct debuginfod *client, const struct error *cause, bool is_final)
{
	if (!is_final && client->part == DEBUGINFOD_BINARY) {
		finish(client);
		return;
	}
	if (is_final || client->missing.count == 0)
		client->cause = *cause;
	client->has_given_up = is_final;
	bool is_news = string_list_add_once(&client->missing, client->module) &&
		       client->missing.count == 1;
	finish(client);
	struct watch *watch = client->watch;
	if (watch && watch->not_fetched && (is_news || is_final)) {
		char *message = debuginfod_describe_failure(client);
		watch->not_fetched(watch, message);
		free(message);
	}
}

bool debuginfod_start(struct debuginfod *client, enum debuginfod_part part,
		      const struct build_id *id, struct text module)
{
	char *word = part == DEBUGINFOD_BINARY ? "executable" : "debuginfo";
	char *request = string_printf("%s %s", word, id->hex);
	bool is_due = !client->has_given_up && !(client->watch && client->watch->stop) &&
		      build_id_known(id) && string_list_add_once(&client->asked, request);
	free(request);
	if (!is_due)
		return false;
	client->part = part;
	client->id = *id;
	client->module = text_copy(text_basename(module));
	client->bytes = 0;
	client->heard_at = clock_now();
	char *command[] = {"debuginfod-find", word, client->id.hex, NULL};
	struct error error = {0};
	if (job_start(&client->job, command, TEXT(""), &error))
		show_progress(client);
	else
		fail(client, &error, true);
	return debuginfod_is_busy(client);
}

static bool take_result(struct debuginfod *client)
{
	const char *servers = getenv("DEBUGINFOD_URLS");
	struct buffer output = {0};
	struct error error = {0};
	if (job_result(&client->job, &output, &error)) {
		struct text rest = buffer_text(&output);
		array_push(&client->paths, text_copy(text_take_until(&rest, '\n')));
		finish(client);
	} else if (!servers || servers[0] == '\0') {
		fail(client, &(struct error){.text = "DEBUGINFOD_URLS names no server"}, true);
	} else if (text_ends(text_of(error.text), "No such file or directory")) {
		fail(client, &(struct error){.text = "the debuginfod server has none"}, false);
	} else {
		fail(client, &error, WIFSIGNALED(client->job.status));
	}
	buffer_free(&output);
	return error.status == STATUS_OK;
}

bool debuginfod_await(struct debuginfod *client, double seconds)
{
	if (job_await(&client->job, seconds))
		return take_result(client);
	size_t bytes = bytes_in_cache(&client->id);
	if (bytes != client->bytes) {
		client->bytes = bytes;
		client->heard_at = clock_now();
		show_progress(client);
	}
	struct error error = {0};
	if (client->watch && (client->watch->stop || client->watch->fetch_no_more))
		error_set(&error, "cancelled");
	else if (clock_now() - client->heard_at > (double)patience_in_seconds())
		error_set(&error, "debuginfod-find stalled for %ld s; see DEBUGINFOD_TIMEOUT",
			  patience_in_seconds());
	if (error.status != STATUS_OK)
		fail(client, &error, true);
	return false;
}

char *debuginfod_describe_failure(const struct debuginfod *client)
{
	const string_list *missing = &client->missing;
	if (missing->count == 0)
		return NULL;
	if (client->has_given_up)
		return string_printf("debug symbols not fetched: %s", client->cause.text);
	if (missing->count == 1)
		return string_printf("no debug symbols for %s: %s", missing->at[0],
				     client->cause.text);
	return string_printf("no debug symbols for %s and %zu more: %s", missing->at[0],
			     missing->count - 1, client->cause.text);
}

void debuginfod_free(struct debuginfod *client)
{
	job_end(&client->job);
	free(client->module);
	string_list_free(&client->paths);
	string_list_free(&client->asked);
	string_list_free(&client->missing);
}
