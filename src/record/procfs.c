#include "record/procfs.h"

#include <dirent.h>
#include <limits.h>
#include <unistd.h>

#include "base/id_map.h"
#include "base/number.h"
#include "symbols/list_file.h"

char *procfs_read(const char *path_format, ...)
{
	struct buffer path = {0};
	va_list arguments;
	va_start(arguments, path_format);
	buffer_vprintf(&path, path_format, arguments);
	va_end(arguments);
	struct buffer contents = {0};
	list_file_load(buffer_string(&path), &contents);
	buffer_free(&path);
	return buffer_release(&contents);
}

long procfs_status(pid_t pid, const char *field)
{
	char *status = procfs_read("/proc/%d/status", pid);
	char *label = string_printf("\n%s:", field);
	const char *line = strstr(status, label);
	long value = line ? strtol(line + strlen(label), NULL, 10) : -1;
	free(label);
	free(status);
	return value;
}

pid_list procfs_ids(pid_t tid)
{
	pid_list ids = {0};
	char *status = procfs_read("/proc/%d/status", tid);
	char *at = strstr(status, "\nNSpid:");
	for (at = at ? at + strlen("\nNSpid:") : NULL; at && *at == '\t';)
		array_push(&ids, (pid_t)strtol(at, &at, 10));
	free(status);
	return ids;
}

char *procfs_name(pid_t pid, pid_t tid)
{
	char *name = procfs_read("/proc/%d/task/%d/comm", pid, tid);
	name[text_find_last(text_of(name), '\n')] = '\0';
	return name;
}

long procfs_kernel_setting(const char *name, long otherwise)
{
	char *text = procfs_read("/proc/sys/kernel/%s", name);
	long value = text[0] != '\0' ? strtol(text, NULL, 10) : otherwise;
	free(text);
	return value;
}

static pid_list numbers_in(const char *path)
{
	pid_list numbers = {0};
	DIR *folder = opendir(path);
	if (!folder)
		return numbers;
	long number = 0;
	for (const struct dirent *entry = NULL; (entry = readdir(folder));)
		if (number_parse_whole(text_of(entry->d_name), INT_MAX, &number))
			array_push(&numbers, (pid_t)number);
	closedir(folder);
	return numbers;
}

pid_list procfs_threads(pid_t pid)
{
	char *path = string_printf("/proc/%d/task", pid);
	pid_list threads = numbers_in(path);
	free(path);
	return threads;
}

static void add_once(pid_list *list, struct id_map *seen, pid_t pid)
{
	uint32_t fresh = (uint32_t)list->count + 1;
	if (id_map_intern(seen, (uint64_t)pid, fresh) == fresh)
		array_push(list, pid);
}

pid_list procfs_family(const pid_list *roots)
{
	pid_list all = numbers_in("/proc");
	pid_list parents = {0};
	for (size_t i = 0; i < all.count; i++)
		array_push(&parents,
			   all.at[i] == getpid() ? -1 : (pid_t)procfs_status(all.at[i], "PPid"));

	pid_list family = {0};
	struct id_map seen = {0};
	for (size_t i = 0; i < roots->count; i++)
		add_once(&family, &seen, roots->at[i]);
	for (size_t member = 0; member < family.count; member++)
		for (size_t i = 0; i < parents.count; i++)
			if (parents.at[i] == family.at[member])
				add_once(&family, &seen, all.at[i]);
	id_map_free(&seen);
	array_free(&parents);
	array_free(&all);
	return family;
}
