#include "symbols/file_search.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#ifdef HAVE_ZLIB
#include <zlib.h>
#endif
#ifdef __linux__
#include <sys/auxv.h>
#endif

#include "base/folders.h"

/* Appends a path under a folder that is NULL or empty if the user has none. */
static void list_under(const char *folder, const char *path, string_list *paths)
{
	if (folder && folder[0] != '\0')
		array_push(paths, string_printf("%s/%s", folder, path));
}

void file_search_list_cached(const struct file_search *search, const struct build_id *id,
			     const char *name, string_list *paths)
{
	if (!build_id_known(id))
		return;
	char *path = string_printf(".debug/.build-id/%.2s/%.*s/%s", id->hex,
				   2 * (BUILD_ID_BYTES - 1), id->hex + 2, name);
	const char *chosen = getenv("PERF_BUILDID_DIR");
	list_under(search->symfs, path, paths);
	list_under(chosen ? chosen : getenv("HOME"), chosen ? strchr(path, '/') + 1 : path, paths);
	free(path);
}

void file_search_list_debuginfod(const struct build_id *id, string_list *folders)
{
	if (!build_id_known(id))
		return;
	char *cache = folder_for_cache_of("debuginfod_client");
	char *older = string_printf(".debuginfod_client_cache/%s", id->hex);
	list_under(getenv("DEBUGINFOD_CACHE_PATH"), id->hex, folders);
	list_under(cache, id->hex, folders);
	list_under(getenv("HOME"), older, folders);
	free(older);
	free(cache);
}

/* The name is `executable` or `debuginfo`. */
static void list_fetched(const struct file_search *search, const struct build_id *id,
			 const char *name, string_list *paths)
{
	string_list folders = {0};
	file_search_list_debuginfod(id, &folders);
	for (size_t i = 0; i < folders.count; i++)
		list_under(folders.at[i], name, paths);
	for (size_t i = 0; build_id_known(id) && search->fetched && i < search->fetched->count; i++)
		array_push(paths, xstrdup(search->fetched->at[i]));
	string_list_free(&folders);
}

static bool is_identified(const struct file_identity *identity)
{
	return build_id_known(&identity->build_id) || identity->checksum != 0;
}

static bool is_later(struct timespec a, struct timespec b)
{
	return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* An overlay may show a file under another device, and use the upper bits of its inode. */
static bool has_other_inode(const struct file_identity *identity, const struct elf_file *file)
{
	bool generations_known = identity->generation != 0 && file->generation != 0;
	return identity->inode != 0 &&
	       ((uint32_t)identity->inode != (uint32_t)file->status.st_ino ||
		(generations_known && (uint32_t)identity->generation != file->generation));
}

/* Without a build id, only its inode and its age can show that a file is not the one that ran.
 * Whoever names a directory of symbols has copied the files there, and vouches for them. */
static enum search_result judge(const struct file_search *search,
				const struct file_identity *identity, const struct elf_file *file,
				bool is_copy)
{
	if (identity->checksum != 0)
		return elf_file_checksum(file) == identity->checksum ? SEARCH_FOUND
								     : SEARCH_OTHER_BUILD;
	bool same_device =
		!search->other_host && !is_copy && file->status.st_dev == identity->device;
	bool newer = search->ended.tv_sec != 0 && is_later(file->status.st_mtim, search->ended);
	if (build_id_known(&identity->build_id)) {
		if (!build_id_matches(&identity->build_id, &file->build_id))
			return SEARCH_OTHER_BUILD;
		/* perf reads build ids when it ends, so if the path was reused the id may be that
		 * of the file that replaced the one that ran. */
		bool successor = identity->path_reused && same_device && !newer &&
				 has_other_inode(identity, file);
		return successor ? SEARCH_REPLACED : SEARCH_FOUND;
	}
	if (is_copy)
		return SEARCH_FOUND;
	if (search->other_host)
		return SEARCH_OTHER_HOST;
	if (newer)
		return SEARCH_REPLACED;
	/* A running process leads to its own files, whatever inodes their file system claims. */
	bool comparable = same_device || !search->live;
	return comparable && has_other_inode(identity, file) ? SEARCH_REPLACED : SEARCH_FOUND;
}

/* A copy has the binary's path under the directory of symbols, or only its name. */
static void list_copies(const struct file_search *search, const struct file_identity *identity,
			bool identified, string_list *paths)
{
	list_under(search->symfs, identity->path, paths);
	if (identified)
		list_under(search->symfs, text_basename(text_of(identity->path)).at, paths);
}

/* Only root may follow this link, which leads even to a deleted file. For free(). */
static char *mapped_file(const struct file_identity *identity)
{
	return string_printf("/proc/%" PRIu32 "/map_files/%" PRIx64 "-%" PRIx64, identity->pid,
			     identity->start, identity->end);
}

static char *path_in_process(const struct file_identity *identity)
{
	return string_printf("/proc/%" PRIu32 "/root%s", identity->pid, identity->path);
}

/* Where the binary itself may be, once any directory of symbols has been tried. */
static void list_originals(const struct file_search *search, const struct file_identity *identity,
			   string_list *paths)
{
	bool identified = is_identified(identity);
	array_push(paths, xstrdup(identity->path));
	file_search_list_cached(search, &identity->build_id, "elf", paths);
	if (!search->live && identity->pid != 0 && (identified || !search->other_host))
		array_push(paths, path_in_process(identity));
	/* A process's own program, even a deleted one, is open to its owner. */
	if (search->live && identified)
		array_push(paths, string_printf("/proc/%" PRIu32 "/exe", identity->pid));
	list_fetched(search, &identity->build_id, "executable", paths);
}

/* Tries some paths, and empties their list. `result` says why the last file was refused. */
static struct elf_file *try_binaries(const struct file_search *search,
				     const struct file_identity *identity, string_list *paths,
				     bool are_copies, enum search_result *result)
{
	struct elf_file *file = NULL;
	for (size_t i = 0; i < paths->count && !file; i++) {
		/* The id is that of the file's successor, so perf's cache would give the wrong file
		 * too. */
		if (*result == SEARCH_REPLACED && build_id_known(&identity->build_id))
			break;
		file = elf_file_open(paths->at[i]);
		if (file && !elf_file_is_debug_only(file))
			*result = judge(search, identity, file, are_copies);
		if (*result != SEARCH_FOUND) {
			elf_file_close(file);
			file = NULL;
		}
	}
	string_list_free(paths);
	return file;
}

static bool is_forbidden(const struct file_identity *identity)
{
	char *path = mapped_file(identity);
	bool forbidden = access(path, F_OK) != 0 && errno != ENOENT && errno != ESRCH;
	free(path);
	return forbidden;
}

struct elf_file *file_search_binary(const struct file_search *search,
				    const struct file_identity *identity,
				    enum search_result *result)
{
	string_list paths = {0};
	*result = SEARCH_MISSING;
	if (search->live) {
		array_push(&paths, mapped_file(identity));
		array_push(&paths, path_in_process(identity));
	}
	struct elf_file *file = try_binaries(search, identity, &paths, false, result);
	if (!file) {
		list_copies(search, identity, is_identified(identity), &paths);
		file = try_binaries(search, identity, &paths, true, result);
	}
	if (!file) {
		list_originals(search, identity, &paths);
		file = try_binaries(search, identity, &paths, false, result);
	}
	if (!file && search->live && is_forbidden(identity))
		*result = SEARCH_FORBIDDEN;
	return file;
}

/* The vdso that the running kernel gives to every 64-bit process. Its section headers end it. */
static struct elf_file *own_vdso(void)
{
#ifdef __linux__
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel passes the address as a number */
	const Elf64_Ehdr *header = (const Elf64_Ehdr *)getauxval(AT_SYSINFO_EHDR);
	if (header && header->e_ident[EI_CLASS] == ELFCLASS64) {
		size_t size = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
		return elf_file_from_image(xmemdup(header, size, 1), size);
	}
#endif
	return NULL;
}

/* Returns the file if it is of that build, and otherwise closes it. */
static struct elf_file *if_build(struct elf_file *file, const struct build_id *id)
{
	if (file && build_id_matches(id, &file->build_id))
		return file;
	elf_file_close(file);
	return NULL;
}

/* Returns the first file that is of a build, or NULL, and empties the list. */
static struct elf_file *first_of_build(string_list *paths, const struct build_id *id)
{
	struct elf_file *file = NULL;
	for (size_t i = 0; i < paths->count && !file; i++)
		file = if_build(elf_file_open(paths->at[i]), id);
	string_list_free(paths);
	return file;
}

struct elf_file *file_search_vdso(const struct file_search *search, const struct build_id *id,
				  enum search_result *result)
{
	struct elf_file *file = NULL;
	if (!build_id_known(id)) {
		file = search->other_kernel ? NULL : own_vdso();
	} else if (!(file = if_build(own_vdso(), id))) {
		string_list paths = {0};
		file_search_list_cached(search, id, "vdso", &paths);
		file = first_of_build(&paths, id);
	}
	*result = file ? SEARCH_FOUND : SEARCH_MISSING;
	return file;
}

static void list_by_build_id(const char *root, const struct build_id *id, string_list *paths)
{
	if (build_id_known(id))
		array_push(paths, string_printf("%s/usr/lib/debug/.build-id/%.2s/%s.debug", root,
						id->hex, id->hex + 2));
}

/* Appends the folders that may stand for `/`. The machine's own is the empty string. */
static void list_roots(const struct file_search *search, const struct file_identity *identity,
		       string_list *roots)
{
	if (search->symfs)
		array_push(roots, xstrdup(search->symfs));
	array_push(roots, xstrdup(""));
	if (search->live)
		array_push(roots, string_printf("/proc/%" PRIu32 "/root", identity->pid));
}

/* The places where gdb looks, under one root. `link` may be NULL. */
static void list_beside(const char *root, const char *path, const char *link, string_list *paths)
{
	int directory = (int)text_find_last(text_of(path), '/');
	if (link) {
		array_push(paths, string_printf("%s%.*s/%s", root, directory, path, link));
		array_push(paths, string_printf("%s%.*s/.debug/%s", root, directory, path, link));
		array_push(paths,
			   string_printf("%s/usr/lib/debug%.*s/%s", root, directory, path, link));
	}
	array_push(paths, string_printf("%s/usr/lib/debug%s.debug", root, path));
	array_push(paths, string_printf("%s/usr/lib/debug%s", root, path));
}

/* A copy that was not stripped serves as a debug file too. */
static void list_debug_files(const struct file_search *search, const struct file_identity *identity,
			     const struct build_id *id, const char *link, string_list *paths)
{
	string_list roots = {0};
	list_roots(search, identity, &roots);
	for (size_t i = 0; i < roots.count; i++) {
		list_by_build_id(roots.at[i], id, paths);
		list_beside(roots.at[i], identity->path, link, paths);
	}
	string_list_free(&roots);
	list_copies(search, identity, true, paths);
	char *name = string_printf("%s.debug", text_basename(text_of(identity->path)).at);
	list_under(search->symfs, link ? link : name, paths);
	free(name);
	file_search_list_cached(search, id, "debug", paths);
	file_search_list_cached(search, id, "elf", paths);
}

/* A binary without a build id knows its debug file by a checksum. A build without zlib cannot check
 * that, and takes no file on trust. */
static bool belongs_to(const struct elf_file *debug, const struct elf_file *code)
{
	if (build_id_known(&code->build_id))
		return build_id_matches(&code->build_id, &debug->build_id);
	if (elf_file_checksum(debug) != 0)
		return elf_file_checksum(debug) == elf_file_checksum(code);
#ifdef HAVE_ZLIB
	GElf_Word checksum = 0;
	size_t size = 0;
	const char *bytes = elf_rawfile(debug->elf, &size);
	return bytes && dwelf_elf_gnu_debuglink(code->elf, &checksum) &&
	       crc32_z(0, (const Bytef *)bytes, size) == checksum;
#else
	return false;
#endif
}

/* Takes the first file of the build that has DWARF, or else the first that has symbols. `code` is
 * NULL if the binary is missing. */
static struct elf_file *find_debug_file(const struct file_search *search,
					const struct file_identity *identity,
					const struct elf_file *code, bool *wrong)
{
	const struct build_id *id = code ? &code->build_id : &identity->build_id;
	const char *link = code ? dwelf_elf_gnu_debuglink(code->elf, &(GElf_Word){0}) : NULL;
	string_list paths = {0};
	list_debug_files(search, identity, id, link, &paths);
	/* These may well be of another build, which is no mistake of the user's. */
	size_t expected = paths.count;
	array_push(&paths, xstrdup(identity->path));
	list_fetched(search, id, "debuginfo", &paths);
	struct elf_file *best = NULL;
	for (size_t i = 0; i < paths.count && !elf_file_has_dwarf(best); i++) {
		struct elf_file *file = elf_file_open(paths.at[i]);
		bool better = elf_file_has_dwarf(file) ||
			      (!best && !elf_file_has_symbols(code) && elf_file_has_symbols(file));
		if (better &&
		    (code ? belongs_to(file, code) : build_id_matches(id, &file->build_id))) {
			elf_file_close(best);
			best = file;
		} else {
			*wrong |= elf_file_has_dwarf(file) && i < expected;
			elf_file_close(file);
		}
	}
	*wrong &= !elf_file_has_dwarf(best) && (link || build_id_known(id));
	string_list_free(&paths);
	return best;
}

struct elf_file *file_search_debug_file(const struct file_search *search,
					const struct file_identity *identity,
					const struct elf_file *code, bool *wrong)
{
	return elf_file_has_dwarf(code) ? NULL : find_debug_file(search, identity, code, wrong);
}

struct elf_file *file_search_debug_file_alone(const struct file_search *search,
					      const struct file_identity *identity)
{
	return find_debug_file(search, identity, NULL, &(bool){false});
}

/* For free(): the path that a link in a file leads to, under a root. */
static char *follow_link(const char *root, const char *from, const char *link)
{
	int directory = link[0] == '/' ? 0 : (int)text_find_last(text_of(from), '/');
	return string_printf("%s%.*s/%s", root, directory, from, link);
}

struct elf_file *file_search_supplement(const struct file_search *search,
					const struct file_identity *identity,
					const struct elf_file *holder)
{
	struct supplement_link link = elf_file_supplement_link(holder);
	if (!link.path || !holder->path || !elf_file_has_dwarf(holder))
		return NULL;
	string_list paths = {0};
	string_list roots = {0};
	list_roots(search, identity, &roots);
	for (size_t i = 0; i < roots.count; i++) {
		list_by_build_id(roots.at[i], &link.id, &paths);
		array_push(&paths, follow_link(roots.at[i], identity->path, link.path));
		if (holder->real_path)
			array_push(&paths, follow_link(roots.at[i], holder->real_path, link.path));
	}
	string_list_free(&roots);
	array_push(&paths, follow_link("", holder->path, text_basename(text_of(link.path)).at));
	list_fetched(search, &link.id, "debuginfo", &paths);
	return first_of_build(&paths, &link.id);
}
