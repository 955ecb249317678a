#include "perf/file/symfs_links.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

#include "base/folders.h"

/* Makes a link, or a folder if there is no target. Takes over the path. */
static void make(struct symfs_links *links, char *path, const char *target)
{
	if ((target ? symlink(target, path) : mkdir(path, S_IRWXU)) == 0)
		array_push(&links->made, path);
	else
		free(path);
}

static void link_entries(struct symfs_links *links, const char *symfs)
{
	DIR *folder = opendir(symfs);
	for (const struct dirent *entry = NULL; folder && (entry = readdir(folder));) {
		char *target = string_printf("%s/%s", symfs, entry->d_name);
		make(links, string_printf("%s/%s", links->made.at[0], entry->d_name), target);
		free(target);
	}
	if (folder)
		closedir(folder);
}

/* For free(). Returns NULL unless the folder holds that build under its bare name. */
static char *find_loose(const char *symfs, const struct expected_build *build)
{
	char *path = string_printf("%s/%s", symfs, text_basename(text_of(build->path)).at);
	struct elf_file *file = elf_file_open(path);
	bool found = file && build_id_matches(&build->id, &file->build_id);
	elf_file_close(file);
	if (found)
		return path;
	free(path);
	return NULL;
}

/* An entry of perf's cache may be a folder of files, or the binary itself. */
static void link_build(struct symfs_links *links, const char *symfs,
		       const struct expected_build *build)
{
	const char *id = build->id.hex;
	char *target = find_loose(symfs, build);
	if (!target)
		target = string_printf("%s/.debug/.build-id/%.2s/%s", symfs, id, id + 2);
	make(links, string_printf("%s/.debug/.build-id/%.2s", links->made.at[0], id), NULL);
	make(links, string_printf("%s/.debug/.build-id/%.2s/%s", links->made.at[0], id, id + 2),
	     target);
	free(target);
}

static bool has_loose(const struct module_set *modules)
{
	char *path = NULL;
	for (size_t i = 0; i < modules->builds.count && !path; i++)
		path = find_loose(modules->search.symfs, &modules->builds.at[i]);
	bool found = path != NULL;
	free(path);
	return found;
}

const char *symfs_links_make(struct symfs_links *links, const struct module_set *modules)
{
	if (!modules->search.symfs || !has_loose(modules))
		return modules->search.symfs;
	char *symfs = realpath(modules->search.symfs, NULL);
	char *folder = string_printf("%s/serac-XXXXXX", folder_for_temporary());
	if (!symfs || !mkdtemp(folder)) {
		free(symfs);
		free(folder);
		return modules->search.symfs;
	}
	array_push(&links->made, folder);
	make(links, string_printf("%s/.debug", folder), NULL);
	make(links, string_printf("%s/.debug/.build-id", folder), NULL);
	for (size_t i = 0; i < modules->builds.count; i++)
		link_build(links, symfs, &modules->builds.at[i]);
	link_entries(links, symfs);
	free(symfs);
	return folder;
}

void symfs_links_remove(struct symfs_links *links)
{
	for (size_t i = links->made.count; i-- > 0;)
		remove(links->made.at[i]);
	string_list_free(&links->made);
}
