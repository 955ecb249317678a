#include "symbols/jit_search.h"

#include <inttypes.h>
#include <unistd.h>

#include "symbols/list_file.h"

/* In seconds. The clocks of files, of /proc and of perf do not quite agree, and perf's drifts. */
static const double tolerance = 2, drift = 0.001;

/* Returns a file of the process's in /proc, for buffer_free(). */
static struct buffer read_proc(uint32_t pid, const char *name)
{
	char *path = string_printf("/proc/%" PRIu32 "/%s", pid, name);
	struct buffer contents = {0};
	list_file_load(path, &contents);
	free(path);
	return contents;
}

/* The last number on a line of the status is the innermost pid, or the user that owns new files. */
static unsigned long last_in_status(uint32_t pid, const char *label)
{
	struct buffer status = read_proc(pid, "status");
	struct text rest = text_of(buffer_string(&status));
	rest = text_from(rest, text_find(rest, label));
	text_take_word(&rest);
	struct text line = text_take_until(&rest, '\n');
	unsigned long number = strtoul(text_take_last_word(&line).at, NULL, 10);
	buffer_free(&status);
	return number;
}

static double seconds_of(struct timespec time)
{
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double now(void)
{
	struct timespec time = {0};
	clock_gettime(CLOCK_REALTIME, &time);
	return seconds_of(time);
}

/* This may be up to a second early. */
static double boot_time(void)
{
	struct buffer uptime = {0};
	list_file_load("/proc/uptime", &uptime);
	double booted = now() - (double)strtoull(buffer_string(&uptime), NULL, 10) - 1;
	buffer_free(&uptime);
	return booted;
}

/* Returns 0 if it does not run. Its name, which may hold blanks, is the second field. */
static double start_of(uint32_t pid)
{
	enum { START_FIELD = 22 };
	struct buffer stat = read_proc(pid, "stat");
	struct text rest = text_of(buffer_string(&stat));
	rest = text_from(rest, text_find_last(rest, ')'));
	for (int field = 2; field < START_FIELD; field++)
		text_take_word(&rest);
	double ticks = (double)strtoull(rest.at, NULL, 10);
	buffer_free(&stat);
	return rest.length > 0 ? boot_time() + ticks / (double)sysconf(_SC_CLK_TCK) : 0;
}

static void observe(struct jit_process *process)
{
	double started = start_of(process->pid);
	if (started > 0) {
		process->started = started;
		process->owner = (uid_t)last_in_status(process->pid, "\nUid:");
	}
}

/* A map that was last written before the process had any code is an earlier process's. A time that
 * comes out after the recording's end was counted from another boot, and shows nothing. */
static bool is_of_other_process(const struct jit_process *process, const struct file_search *search,
				double written)
{
	double ended = search->ended.tv_sec != 0 ? seconds_of(search->ended) : now();
	if (process->started > ended + tolerance && written > process->started - tolerance)
		return true;
	double earliest = process->started;
	if (earliest == 0 || earliest > ended)
		earliest = boot_time() + (double)process->first_code / 1e9 * (1 - drift);
	return earliest <= ended && written < earliest - tolerance;
}

static enum search_result judge(const struct jit_process *process, const struct file_search *search,
				const struct stat *status)
{
	uid_t user = status->st_uid;
	if (search->other_host)
		return search->symfs ? SEARCH_FOUND : SEARCH_OTHER_HOST;
	if (user != 0 && user != geteuid() && user != search->owner && user != process->owner)
		return SEARCH_OTHER_USER;
	return is_of_other_process(process, search, seconds_of(status->st_mtim))
		       ? SEARCH_OTHER_PROCESS
		       : SEARCH_FOUND;
}

/* Whoever names a directory of symbols vouches for the map in it. Returns how many paths are such,
 * which come first. A process in a container writes to its own /tmp, under the pid it has there. */
static size_t list_maps(uint32_t pid, const struct file_search *search, string_list *paths)
{
	if (search->symfs)
		array_push(paths, string_printf("%s/tmp/perf-%" PRIu32 ".map", search->symfs, pid));
	size_t vouched_for = paths->count;
	if (search->live || (!search->other_host && !search->symfs))
		array_push(paths, string_printf("/proc/%" PRIu32 "/root/tmp/perf-%lu.map", pid,
						last_in_status(pid, "\nNSpid:")));
	array_push(paths, string_printf("/tmp/perf-%" PRIu32 ".map", pid));
	return vouched_for;
}

int jit_search_open(struct jit_process *process, const struct file_search *search,
		    enum search_result *result)
{
	string_list paths = {0};
	size_t vouched_for = list_maps(process->pid, search, &paths);
	observe(process);
	int fd = -1;
	*result = SEARCH_MISSING;
	for (size_t i = 0; i < paths.count && fd < 0; i++) {
		struct stat status;
		if ((fd = regular_file_open(paths.at[i], &status)) < 0)
			continue;
		*result = i < vouched_for ? SEARCH_FOUND : judge(process, search, &status);
		if (*result != SEARCH_FOUND) {
			close(fd);
			fd = -1;
		} else if (i >= vouched_for && !search->other_host && search->ended.tv_sec != 0) {
			process->map_is_later =
				seconds_of(status.st_mtim) > seconds_of(search->ended) + tolerance;
		}
	}
	string_list_free(&paths);
	return fd;
}
