#include "record/existing.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <linux/bpf.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "record/procfs.h"

#define DELETED " (deleted)"

static bool is_program_of(pid_t pid, const char *path)
{
	char *link = string_printf("/proc/%d/exe", pid);
	char program[PATH_MAX];
	ssize_t length = readlink(link, program, sizeof program);
	free(link);
	return length > 0 && text_is((struct text){program, (size_t)length}, path);
}

/* Reads the build id through /proc, since the path may lead to another file by now. Only root may
 * follow map_files, but any owner may follow exe. */
static struct build_id build_id_of_mapping(const struct file_identity *file)
{
	pid_t pid = (pid_t)file->pid;
	char *path = is_program_of(pid, file->path)
			     ? string_printf("/proc/%d/exe", pid)
			     : string_printf("/proc/%d/map_files/%" PRIx64 "-%" PRIx64, pid,
					     file->start, file->end);
	struct elf_file *elf = elf_file_open(path);
	struct build_id id = elf ? elf->build_id : (struct build_id){{0}};
	elf_file_close(elf);
	free(path);
	return id;
}

/* A line is `START-END PERMISSIONS OFFSET MAJOR:MINOR INODE PATH`. */
static void visit_mapping(pid_t pid, char *line, mapping_visitor *visit, void *context)
{
	struct file_identity file = {.pid = (uint32_t)pid};
	file.start = strtoull(line, &line, 16);
	file.end = strtoull(line + 1, &line, 16);
	if (line[3] != 'x')
		return;
	uint64_t offset = strtoull(line + strlen(" r-xp"), &line, 16);
	unsigned major = (unsigned)strtoul(line, &line, 16);
	unsigned minor = (unsigned)strtoul(line + 1, &line, 16);
	file.device = makedev(major, minor);
	file.inode = strtoull(line, &line, 10);
	char *path = line + strspn(line, " ");
	file.path = path[0] != '\0' ? path : "//anon";
	/* The mark " (deleted)" is removed only if the build id is known. Otherwise a new file at
	 * that path would pass for this one. */
	if (text_ends(text_of(path), DELETED))
		file.build_id = build_id_of_mapping(&file);
	if (build_id_known(&file.build_id))
		path[strlen(path) - strlen(DELETED)] = '\0';
	visit(context, &(struct mapping_record){file, file.pid, 0, offset});
}

/* A first thread that has ended before the others has no mappings to show. */
void existing_mappings(pid_t pid, mapping_visitor *visit, void *context)
{
	pid_list threads = procfs_threads(pid);
	bool found = false;
	for (size_t i = 0; i < threads.count && !found; i++) {
		char *maps = procfs_read("/proc/%d/task/%d/maps", pid, threads.at[i]);
		found = maps[0] != '\0';
		char *rest = NULL;
		for (char *line = strtok_r(maps, "\n", &rest); line;
		     line = strtok_r(NULL, "\n", &rest))
			visit_mapping(pid, line, visit, context);
		free(maps);
	}
	array_free(&threads);
}

static void add_mapping(void *machine, const struct mapping_record *record)
{
	machine_map_user(machine, record->tid, &record->file, record->offset, 0);
}

static void add_process(struct machine *machine, pid_t pid)
{
	pid_list threads = procfs_threads(pid);
	for (size_t i = 0; i < threads.count; i++) {
		char *name = procfs_name(pid, threads.at[i]);
		if (name[0] != '\0')
			threads_rename(&machine->threads, (uint32_t)pid, (uint32_t)threads.at[i],
				       name);
		free(name);
	}
	array_free(&threads);
	existing_mappings(pid, add_mapping, machine);
}

void existing_processes(struct machine *machine, const pid_list *pids)
{
	pid_list family = procfs_family(pids);
	for (size_t i = 0; i < family.count; i++)
		add_process(machine, family.at[i]);
	array_free(&family);
}

/* A line is `NAME SIZE USES USERS STATE ADDRESS`. The address is 0 for the unprivileged. */
void existing_kernel_modules(struct machine *machine)
{
	char *list = procfs_read("/proc/modules");
	char *rest = NULL;
	for (char *line = strtok_r(list, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
		int name_length = (int)strcspn(line, " ");
		const char *address = strstr(line, " 0x");
		char *name = string_printf("[%.*s]", name_length, line);
		struct file_identity file = {name,
					     .start = address ? strtoull(address, NULL, 16) : 0};
		file.end = file.start + strtoull(line + name_length, NULL, 10);
		if (file.start != 0)
			machine_map_kernel(machine, &file, 0);
		free(name);
	}
	free(list);
}

static int call_bpf(enum bpf_cmd command, union bpf_attr *attributes)
{
	return (int)syscall(SYS_bpf, command, attributes, sizeof *attributes);
}

/* All the functions of a program get the name that the kernel gives to its first. */
static void add_bpf_program(struct machine *machine, int fd)
{
	enum { MOST_FUNCTIONS = 257 };
	uint64_t starts[MOST_FUNCTIONS] = {0};
	uint32_t sizes[MOST_FUNCTIONS] = {0};
	struct bpf_prog_info program = {.nr_jited_ksyms = MOST_FUNCTIONS,
					.nr_jited_func_lens = MOST_FUNCTIONS,
					.jited_ksyms = (uintptr_t)starts,
					.jited_func_lens = (uintptr_t)sizes};
	union bpf_attr request;
	memset(&request, 0, sizeof request);
	request.info.bpf_fd = (uint32_t)fd;
	request.info.info_len = sizeof program;
	request.info.info = (uintptr_t)&program;
	if (call_bpf(BPF_OBJ_GET_INFO_BY_FD, &request) != 0)
		return;
	struct build_id tag = build_id_of((struct text){(const char *)program.tag, BPF_TAG_SIZE});
	char *name =
		string_printf("bpf_prog_%s%s%s", tag.hex, program.name[0] ? "_" : "", program.name);
	for (size_t i = 0; i < MOST_FUNCTIONS && starts[i] != 0; i++)
		machine_name_generated(machine, starts[i], sizes[i], name);
	free(name);
}

bool existing_bpf_programs(struct machine *machine, uint32_t *last_id)
{
	union bpf_attr request;
	memset(&request, 0, sizeof request);
	for (request.start_id = *last_id; call_bpf(BPF_PROG_GET_NEXT_ID, &request) == 0;) {
		request.prog_id = *last_id = request.next_id;
		request.next_id = 0;
		int fd = call_bpf(BPF_PROG_GET_FD_BY_ID, &request);
		if (fd < 0)
			continue;
		add_bpf_program(machine, fd);
		close(fd);
	}
	return errno == ENOENT;
}
