/* Finding, on this machine alone, the files that a recording speaks of. */
#ifndef SERAC_SYMBOLS_FILE_SEARCH_H
#define SERAC_SYMBOLS_FILE_SEARCH_H

#include <time.h>

#include "base/buffer.h"
#include "symbols/elf_file.h"

/* What is known of the recording as a whole. A zeroed one is valid. */
struct file_search {
	const char *symfs;    /* a directory that stands for the root, or NULL */
	const char *kallsyms; /* a copy that was saved with the recording, or NULL */
	bool live;	      /* the processes run here and now, and are reached through /proc */
	bool other_host, other_kernel; /* set when the recording says so */
	struct timespec ended;	       /* when it was last written; zero if that is not known */
	uid_t owner;		       /* of its file */
	const string_list *fetched;    /* the paths that debuginfod-find has given, or NULL */
};

/* What a recording says of one mapped file. Unknown fields are zero. */
struct file_identity {
	const char *path;
	struct build_id build_id;
	uint64_t checksum;  /* stands for a build id that the binary lacks */
	bool needs_no_code; /* a debug file alone can name its addresses */
	bool path_reused;   /* the recording saw several files there */
	uint64_t device, inode, generation;
	uint32_t pid; /* a process that maps it, from `start` to `end` */
	uint64_t start, end;
	uint64_t time; /* when it did so, in nanoseconds since the machine started */
};

enum search_result {
	SEARCH_FOUND,
	SEARCH_MISSING,
	SEARCH_FORBIDDEN,   /* a running process holds it, but serac may not open it */
	SEARCH_OTHER_HOST,  /* nothing says that the file here is the one that was there */
	SEARCH_OTHER_BUILD, /* the file there has another build id */
	SEARCH_REPLACED,    /* the file there is newer, or has another inode */
	/* These three are for perf maps. */
	SEARCH_OTHER_PROCESS, /* with the same id, at another time */
	SEARCH_OTHER_USER,
	SEARCH_TOO_LARGE,
	SEARCH_RESULTS,
};

/* Each returns the file, or NULL; `result` says why. */
struct elf_file *file_search_binary(const struct file_search *search,
				    const struct file_identity *identity,
				    enum search_result *result);
struct elf_file *file_search_vdso(const struct file_search *search, const struct build_id *id,
				  enum search_result *result);

/* The separate debug file of a binary, or NULL if it has none or needs none. `wrong` tells
 * whether it has none only because the one in its place is of another build. */
struct elf_file *file_search_debug_file(const struct file_search *search,
					const struct file_identity *identity,
					const struct elf_file *code, bool *wrong);

/* The supplement that a file of DWARF links to, or NULL. */
struct elf_file *file_search_supplement(const struct file_search *search,
					const struct file_identity *identity,
					const struct elf_file *holder);

/* For a binary that is missing: a debug file that has its build id, or NULL. */
struct elf_file *file_search_debug_file_alone(const struct file_search *search,
					      const struct file_identity *identity);

/* Appends where perf's caches keep the `elf`, `debug`, `vdso` or `kallsyms` of a build. */
void file_search_list_cached(const struct file_search *search, const struct build_id *id,
			     const char *name, string_list *paths);

/* Appends the folders in which debuginfod's clients may keep the files of a build. */
void file_search_list_debuginfod(const struct build_id *id, string_list *folders);

#endif
