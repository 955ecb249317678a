#include "perf/module_trouble.h"

#include <unistd.h>

static struct finding trouble_of_file(enum search_result result)
{
	static const struct finding troubles[SEARCH_RESULTS] = {
		[SEARCH_MISSING] =
			{"cannot be read, so its frames have no names",
			 "give a folder with copies of it and its libraries as --symfs=DIR"},
		[SEARCH_OTHER_HOST] = {"gives no names, since the recording is from another "
				       "machine and has no build id to check it by",
				       "put a copy at that path under --symfs=DIR, or trust this "
				       "one with --symfs=/"},
		[SEARCH_OTHER_BUILD] =
			{"has another build id than the one recorded, so its frames have no names",
			 "record again, or give the old build with --symfs=DIR"},
		[SEARCH_REPLACED] = {"is not the file that ran, so its frames have no names",
				     "record again, or give the build that ran with --symfs=DIR"},
	};
	return troubles[result];
}

static struct finding trouble_of_live_file(enum search_result result)
{
	if (result != SEARCH_FORBIDDEN)
		return (struct finding){
			"was deleted or replaced before serac could open it, so its frames have no "
			"names",
			"keep it for a moment longer, or give a copy with --symfs=DIR"};
	return (struct finding){"was deleted or is out of reach, so its frames have no names",
				geteuid() == 0
					? "with CAP_SYS_ADMIN, serac could read it through /proc"
					: "run serac as root, which can read it through /proc"};
}

static struct finding trouble_of_dwarf(struct binary *binary)
{
	static const struct finding troubles[] = {
		[DWARF_COMPRESSED] =
			{"has no lines or inlined calls, since this elfutils cannot unpack its "
			 "DWARF",
			 "run `objcopy --decompress-debug-sections` on the file that holds that"},
		[DWARF_NO_SUPPLEMENT] = {"has no lines or inlined calls, since the file that dwz "
					 "made for it is missing or is another build's",
					 "put it where `readelf --debug-dump=links` says"},
		[DWARF_NO_SPLIT_UNIT] =
			{"lacks inlined calls, since its .dwo files are missing or "
			 "are another build's",
			 "put them beside it, since this elfutils may not read a .dwp"},
	};
	return troubles[binary_dwarf_fault(binary)];
}

static struct finding trouble_of_jit_map(enum search_result result)
{
	static const char *const vouch = "if it is the right one, give --symfs=/";
	const struct finding troubles[SEARCH_RESULTS] = {
		[SEARCH_OTHER_HOST] = {"is not used, since the recording is from another machine",
				       vouch},
		[SEARCH_OTHER_PROCESS] =
			{"is not used, since its age shows it to be another process's", vouch},
		[SEARCH_OTHER_USER] = {"is not used, since it belongs to another user", vouch},
		[SEARCH_TOO_LARGE] =
			{"is not used, since it is larger than 512 MiB",
			 "restart the process, or keep only the end of the file (`tail -c 500M`)"},
	};
	return troubles[result];
}

/* That the process ended is known only once its samples have been named. */
static bool has_later_map(const struct machine *machine, const struct module *module)
{
	const struct thread *thread = threads_find(&machine->threads, module->identity.pid);
	return module->jit_map.process.map_is_later && thread && thread->ended != 0;
}

struct finding module_trouble(const struct machine *machine, const struct module *module)
{
	if (module->kind == MODULE_JIT && has_later_map(machine, module))
		return (struct finding){
			"was written after its process had ended, so its names may be another's",
			"remove it, unless you copied it there"};
	if (module->kind == MODULE_JIT)
		return trouble_of_jit_map(module->result);
	if (module->kind != MODULE_BINARY)
		return (struct finding){0};
	return module_trouble_of_binary(module, &machine->modules.search);
}

struct finding module_trouble_of_binary(const struct module *module,
					const struct file_search *search)
{
	if (module->wrong_debug_file)
		return (struct finding){"has a debug file of another build, which is not used",
					"install the one that was made with it"};
	if (module->binary)
		return trouble_of_dwarf(module->binary);
	return search->live ? trouble_of_live_file(module->result)
			    : trouble_of_file(module->result);
}

static struct finding lack_of_kernel_names(const struct module *module,
					   const struct file_search *search)
{
	if (module->result == SEARCH_FOUND)
		return (struct finding){"in code that the kernel compiled and does not list",
					"a seccomp or socket filter has no name, and an eBPF "
					"program has one only if net.core.bpf_jit_kallsyms is 1"};
	if (search->other_host || search->other_kernel)
		return (struct finding){
			"which is not the kernel that runs here",
			"read the file where it was recorded, or record with --kcore"};
	if (geteuid() != 0)
		return (struct finding){"whose symbols are hidden",
					"run serac as root (see kernel.kptr_restrict)"};
	return (struct finding){"whose symbols are hidden or have moved",
				"root sees them with CAP_SYSLOG, unless kernel.kptr_restrict is 2"};
}

/* For code that a running JIT compiles, record/runtimes.c knows better. */
struct finding module_lack_of_names(const struct module *module, const struct file_search *search)
{
	if (module->kind == MODULE_BINARY)
		return (struct finding){"which is stripped",
					"install its debug symbols, or give --debuginfod"};
	if (module->kind == MODULE_JIT && !search->live)
		return (struct finding){"code that was compiled at run time",
					"have the runtime write that file (node --perf-basic-prof, "
					"python -X perf, java -XX:+DumpPerfMapAtExit)"};
	if (module->kind == MODULE_KERNEL || module->kind == MODULE_KERNEL_LOADABLE)
		return lack_of_kernel_names(module, search);
	return (struct finding){0};
}
