#include "perf/warnings.h"

#include <unistd.h>

#include "base/number.h"
#include "perf/hash.h"

/* A few stacks of any recording are broken or nameless. These shares of its samples are not few. */
static const double notable_share = 0.05, large_share = 0.25, throttled_share = 0.005;
enum { MODULES_NAMED = 5, FEWEST_NOTABLE = 5 };

/* Part of a sentence that says what is wrong, and the advice that follows it. */
struct finding {
	const char *cause, *advice;
};

static bool is_live(const struct perf_decoder *decoder)
{
	return decoder->machine.modules.search.live;
}

static bool reaches(const struct perf_decoder *decoder, uint64_t count, double share)
{
	return count >= FEWEST_NOTABLE && (double)count >= share * (double)decoder->counts.samples;
}

/* The start of a program often has a few faults that it will not have again. */
static bool persists(const struct perf_decoder *decoder, uint64_t count, double share)
{
	return reaches(decoder, count, share) &&
	       (!is_live(decoder) || count >= FEWEST_LIVE_SAMPLES);
}

static struct numeral share_of(const struct perf_decoder *decoder, uint64_t count)
{
	return number_percent((double)count, (double)decoder->counts.samples, 0);
}

static struct finding trouble_of_file(enum search_result result)
{
	static const struct finding troubles[SEARCH_RESULTS] = {
		[SEARCH_MISSING] =
			{"cannot be read, so its frames have no names",
			 "give a folder with copies of it and its libraries as --symfs=DIR"},
		[SEARCH_OTHER_HOST] = {"gives no names, since the recording is from another "
				       "machine and has no build id to check it by",
				       "give that machine's copy with --symfs=DIR, or trust this "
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

/* The cause follows the module's path, and is NULL if nothing is wrong with its files. */
static struct finding trouble_of(const struct machine *machine, const struct module *module)
{
	if (module->kind == MODULE_JIT && has_later_map(machine, module))
		return (struct finding){
			"was written after its process had ended, so its names may be another's",
			"remove it, unless you copied it there"};
	if (module->kind == MODULE_JIT)
		return trouble_of_jit_map(module->result);
	if (module->kind != MODULE_BINARY)
		return (struct finding){0};
	if (module->wrong_debug_file)
		return (struct finding){"has a debug file of another build, which is not used",
					"install the one that was made with it"};
	if (module->binary)
		return trouble_of_dwarf(module->binary);
	return machine->modules.search.live ? trouble_of_live_file(module->result)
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

/* The cause follows the module's path, and is NULL if there is nothing to say. For code that a
 * running JIT compiles, record/runtimes.c knows better. */
static struct finding lack_of_names(const struct module *module, const struct file_search *search)
{
	if (module->kind == MODULE_BINARY)
		return (struct finding){"which is stripped", "install its debug symbols"};
	if (module->kind == MODULE_JIT && !search->live)
		return (struct finding){"code that was compiled at run time",
					"have the runtime write that file (node --perf-basic-prof, "
					"python -X perf, java -XX:+DumpPerfMapAtExit)"};
	if (module->kind == MODULE_KERNEL || module->kind == MODULE_KERNEL_LOADABLE)
		return lack_of_kernel_names(module, search);
	return (struct finding){0};
}

/* A path is several modules if several files have had it, or if perf both found and saw it
 * mapped. */
static bool is_new(struct id_map *paths, const struct module *module)
{
	uint64_t hash = 0;
	for (const char *at = module->identity.path; *at; at++)
		hash = hash_add(hash, (unsigned char)*at);
	uint32_t fresh = (uint32_t)module->number + 1;
	return id_map_intern(paths, hash, fresh) == fresh;
}

static void warn_of_modules(struct reader *reader, const struct perf_decoder *decoder)
{
	struct id_map paths = {0};
	size_t troubled = 0;
	for (size_t i = 0; i < decoder->resolver.caches.count; i++) {
		const struct module_cache *cache = &decoder->resolver.caches.at[i];
		const struct module *module = decoder->machine.modules.modules.at[i];
		if (!cache->used)
			continue;
		struct finding trouble = trouble_of(&decoder->machine, module);
		struct finding lack = lack_of_names(module, &decoder->machine.modules.search);
		if (trouble.cause && !is_new(&paths, module))
			continue;
		bool weighty = reaches(decoder, cache->unnamed_samples, notable_share);
		if (trouble.cause && (weighty || ++troubled <= MODULES_NAMED)) {
			reader_warn(reader, "%s %s", module->identity.path, trouble.cause);
			reader_advise(reader, trouble.advice);
		} else if (lack.cause && reaches(decoder, cache->unnamed_samples, large_share)) {
			reader_warn(reader, "%s of the samples have no name in %s, %s",
				    share_of(decoder, cache->unnamed_samples).text,
				    module->identity.path, lack.cause);
			reader_advise(reader, lack.advice);
		}
	}
	id_map_free(&paths);
	if (troubled > MODULES_NAMED)
		reader_warn(reader, "%zu more binaries lack names or lines for such reasons",
			    troubled - MODULES_NAMED);
}

/* For each fault, the first finding is for a file of perf's, and the second for live samples. */
static const struct finding broken_stacks[STACK_FAULTS][2] = {
	[STACK_NO_FRAME_POINTERS] =
		{{"end after one function, as in code without frame pointers",
		  "build with -fno-omit-frame-pointer, or record with --call-graph dwarf"},
		 {"end after one function, as in code without frame pointers",
		  "build with -fno-omit-frame-pointer, or record with --unwind=dwarf"}},
	[STACK_CHAIN_LIMIT] =
		{{"are cut at the kernel's limit",
		  "raise kernel.perf_event_max_stack, or record with --call-graph dwarf"},
		 {"are cut at the kernel's limit",
		  "record with --unwind=dwarf, or have kernel.perf_event_max_stack raised"}},
	[STACK_COPY_ENDED] = {{"are deeper than the part that perf copied, and start at [unknown]",
			       "record with --call-graph dwarf,65528"},
			      {"are deeper than the part that is copied (64 KiB, or less under a "
			       "low `ulimit -l`), and start at [unknown]",
			       "with frame pointers, record with --unwind=fp"}},
	[STACK_NOT_UNWOUND] = {{"cannot be unwound to the end, and start at [unknown]",
				"a binary is missing, is 32-bit, or lacks unwind tables "
				"(-fasynchronous-unwind-tables)"},
			       {"cannot be unwound to the end, and start at [unknown]",
				"some code is missing, is 32-bit, or has no unwind tables; if it "
				"has frame pointers, as Go has, record with --unwind=fp"}},
};

void perf_warn_of_stacks(struct reader *reader, const struct perf_decoder *decoder)
{
	warn_of_modules(reader, decoder);
	for (size_t fault = STACK_WHOLE + 1; fault < STACK_FAULTS; fault++) {
		uint64_t count = decoder->counts.faults[fault];
		struct finding finding = broken_stacks[fault][is_live(decoder)];
		if (!persists(decoder, count,
			      fault == STACK_NO_FRAME_POINTERS ? large_share : notable_share))
			continue;
		reader_warn(reader, "%s of the stacks %s", share_of(decoder, count).text,
			    finding.cause);
		reader_advise(reader, finding.advice);
	}
}

void perf_warn_of_losses(struct reader *reader, const struct perf_decoder *decoder,
			 uint64_t dropped)
{
	static const struct finding losses[2] = {
		{"lost while recording",
		 "give perf record larger buffers (-m 16M) or a lower frequency (-F)"},
		{"dropped while serac was stopped or could not keep up",
		 "a lower --frequency or --unwind=fp gives it less to do"}};
	const struct perf_counts *counts = &decoder->counts;
	if (persists(decoder, counts->throttles, throttled_share)) {
		reader_warn_as(reader, WARNING_LEFT_OUT,
			       "the kernel paused the sampling %s times, so busy stretches weigh "
			       "too little",
			       number_readable((double)counts->throttles).text);
		reader_advise(reader, is_live(decoder) ? "lower --frequency"
						       : "record at a lower frequency (-F)");
	}
	if (counts->damaged > 0)
		reader_warn_of_loss(reader, "damaged records are left out: %s",
				    number_readable((double)counts->damaged).text);
	if (dropped > 0) {
		reader_warn_of_loss(
			reader, "samples were %s: %s, or %s", losses[is_live(decoder)].cause,
			number_readable((double)dropped).text,
			number_percent((double)dropped, (double)(dropped + counts->samples), 1)
				.text);
		reader_advise(reader, losses[is_live(decoder)].advice);
	}
}
