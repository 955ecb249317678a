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

#include "base/buffer.h"

static const char *root_of(const struct file_search *search)
{
	return search->symfs ? search->symfs : "";
}

char *file_search_cache_path(const struct file_search *search, const struct build_id *id,
			     const char *name)
{
	const char *chosen = search->symfs ? NULL : getenv("PERF_BUILDID_DIR");
	const char *home = search->symfs ? search->symfs : getenv("HOME");
	return string_printf("%s%s/.build-id/%.2s/%.*s/%s",
			     chosen ? chosen
			     : home ? home
				    : "",
			     chosen ? "" : "/.debug", id->hex, 2 * (BUILD_ID_BYTES - 1),
			     id->hex + 2, name);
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
				const struct file_identity *identity, const struct elf_file *file)
{
	bool same_device =
		!search->other_host && !search->symfs && file->status.st_dev == identity->device;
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
	if (search->symfs)
		return SEARCH_FOUND;
	if (search->other_host)
		return SEARCH_OTHER_HOST;
	if (newer)
		return SEARCH_REPLACED;
	/* A running process leads to its own files, whatever inodes their file system claims. */
	bool comparable = same_device || !search->live;
	return comparable && has_other_inode(identity, file) ? SEARCH_REPLACED : SEARCH_FOUND;
}

static void list_binaries(const struct file_search *search, const struct file_identity *identity,
			  string_list *paths)
{
	bool identified = build_id_known(&identity->build_id);
	/* Only root may follow the first link, which leads even to a deleted file. */
	if (search->live) {
		array_push(paths, string_printf("/proc/%" PRIu32 "/map_files/%" PRIx64 "-%" PRIx64,
						identity->pid, identity->start, identity->end));
		array_push(paths, string_printf("/proc/%" PRIu32 "/root%s", identity->pid,
						identity->path));
	}
	array_push(paths, string_printf("%s%s", root_of(search), identity->path));
	if (identified)
		array_push(paths, file_search_cache_path(search, &identity->build_id, "elf"));
	if (identified && search->symfs)
		array_push(paths, string_printf("%s/%s", search->symfs,
						text_basename(text_of(identity->path)).at));
	if (!search->symfs && !search->live && (identified || !search->other_host))
		array_push(paths, string_printf("/proc/%" PRIu32 "/root%s", identity->pid,
						identity->path));
	/* A process's own program, even a deleted one, is open to its owner. */
	if (search->live && identified)
		array_push(paths, string_printf("/proc/%" PRIu32 "/exe", identity->pid));
}

struct elf_file *file_search_binary(const struct file_search *search,
				    const struct file_identity *identity,
				    enum search_result *result)
{
	string_list paths = {0};
	list_binaries(search, identity, &paths);
	struct elf_file *file = NULL;
	*result = SEARCH_MISSING;
	for (size_t i = 0; i < paths.count && !file; i++) {
		/* The id is that of the file's successor, so perf's cache would give the wrong file
		 * too. */
		if (*result == SEARCH_REPLACED && build_id_known(&identity->build_id))
			break;
		if (!(file = elf_file_open(paths.at[i])))
			continue;
		*result = judge(search, identity, file);
		if (*result != SEARCH_FOUND) {
			elf_file_close(file);
			file = NULL;
		}
	}
	if (!file && search->live && access(paths.at[0], F_OK) != 0 && errno != ENOENT &&
	    errno != ESRCH)
		*result = SEARCH_FORBIDDEN;
	string_list_free(&paths);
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

struct elf_file *file_search_vdso(const struct file_search *search, const struct build_id *id,
				  enum search_result *result)
{
	struct elf_file *file = NULL;
	if (!build_id_known(id)) {
		file = search->other_kernel ? NULL : own_vdso();
	} else if (!(file = if_build(own_vdso(), id))) {
		char *path = file_search_cache_path(search, id, "vdso");
		file = if_build(elf_file_open(path), id);
		free(path);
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

/* The places where gdb looks, under one root. */
static void list_debug_files(const char *root, const char *path, const struct elf_file *code,
			     string_list *paths)
{
	list_by_build_id(root, &code->build_id, paths);
	GElf_Word checksum = 0;
	const char *link = dwelf_elf_gnu_debuglink(code->elf, &checksum);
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

/* A binary without a build id knows its debug file by a checksum. A build without zlib cannot check
 * that, and takes no file on trust. */
static bool belongs_to(const struct elf_file *debug, const struct elf_file *code)
{
	if (build_id_known(&code->build_id))
		return build_id_matches(&code->build_id, &debug->build_id);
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

struct elf_file *file_search_debug_file(const struct file_search *search,
					const struct file_identity *identity,
					const struct elf_file *code, bool *wrong)
{
	GElf_Shdr header;
	if (elf_file_has_dwarf(code))
		return NULL;
	string_list paths = {0};
	list_debug_files(root_of(search), identity->path, code, &paths);
	if (search->live) {
		char *root = string_printf("/proc/%" PRIu32 "/root", identity->pid);
		list_debug_files(root, identity->path, code, &paths);
		free(root);
	}
	if (build_id_known(&code->build_id)) {
		array_push(&paths, file_search_cache_path(search, &code->build_id, "debug"));
		array_push(&paths, file_search_cache_path(search, &code->build_id, "elf"));
	}
	struct elf_file *file = NULL;
	for (size_t i = 0; i < paths.count && !file; i++) {
		file = elf_file_open(paths.at[i]);
		bool useful =
			elf_file_has_dwarf(file) || elf_file_section(file, ".symtab", &header);
		if (!useful || !belongs_to(file, code)) {
			*wrong |= elf_file_has_dwarf(file);
			elf_file_close(file);
			file = NULL;
		}
	}
	*wrong &= !elf_file_has_dwarf(file);
	string_list_free(&paths);
	return file;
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
	char *own_root = string_printf("/proc/%" PRIu32 "/root", identity->pid);
	const char *roots[] = {root_of(search), search->live ? own_root : ""};
	for (size_t i = 0; i < COUNT_OF(roots); i++) {
		list_by_build_id(roots[i], &link.id, &paths);
		array_push(&paths, follow_link(roots[i], identity->path, link.path));
		if (holder->real_path)
			array_push(&paths, follow_link(roots[i], holder->real_path, link.path));
	}
	array_push(&paths, follow_link("", holder->path, text_basename(text_of(link.path)).at));
	struct elf_file *file = NULL;
	for (size_t i = 0; i < paths.count && !file; i++)
		file = if_build(elf_file_open(paths.at[i]), &link.id);
	string_list_free(&paths);
	free(own_root);
	return file;
}
