#include "perf/warnings.h"

#include "base/number.h"
#include "perf/hash.h"

/* A few stacks of any recording are broken or nameless. These shares of its samples are not few. */
static const double notable_share = 0.05, large_share = 0.25;

enum { MODULES_NAMED = 5, FEWEST_NOTABLE = 5 };

static bool reaches(const struct perf_counts *counts, uint64_t count, double share)
{
	return count >= FEWEST_NOTABLE && (double)count >= share * (double)counts->samples;
}

static struct numeral share_of(const struct perf_counts *counts, uint64_t count)
{
	return number_percent((double)count, (double)counts->samples, 0);
}

/* What is wrong with a binary's file, as the rest of a sentence that starts with its path. */
static const char *trouble_of(const struct module *module, bool live)
{
	if (module->kind != MODULE_BINARY)
		return NULL;
	if (live && !module->binary)
		return "was deleted or is out of reach, so its frames have no names; run serac as "
		       "root, "
		       "which can read it through /proc";
	switch (module->result) {
	case SEARCH_MISSING:
		return "cannot be read, so its frames have no names; give a copy with --symfs=DIR";
	case SEARCH_OTHER_BUILD:
		return "has another build id than the one recorded, so its frames have no names; "
		       "record again, or give the old build with --symfs=DIR";
	case SEARCH_REPLACED:
		return "is not the file that ran, so its frames have no names; record again, "
		       "or give the build that ran with --symfs=DIR";
	case SEARCH_UNCHECKED:
		return "is taken from this machine, though the recording is from another and has "
		       "no "
		       "build id to check it by; if it differs its names are wrong (see --symfs)";
	default:
		return NULL;
	}
}

static const char *remedy_for_names(const struct module *module, bool live)
{
	/* A recorder knows better what a running JIT needs. */
	if (live && module->kind == MODULE_JIT)
		return NULL;
	switch (module->kind) {
	case MODULE_BINARY:
		return "which is stripped; install its debug symbols";
	case MODULE_JIT:
		return "code that was compiled at run time; have the runtime write that file (node "
		       "--perf-basic-prof, python -X perf, java -XX:+DumpPerfMapAtExit)";
	case MODULE_KERNEL:
	case MODULE_KERNEL_LOADABLE:
		return "whose symbols are hidden or are another kernel's; read it as root on the "
		       "machine that recorded it (see kernel.kptr_restrict)";
	default:
		return NULL;
	}
}

/* A path is several modules if several files have had it, or if perf both found and saw it mapped.
 */
static bool is_new(struct id_map *paths, const struct module *module)
{
	uint64_t hash = 0;
	for (const char *at = module->identity.path; *at; at++)
		hash = hash_add(hash, (unsigned char)*at);
	uint32_t fresh = (uint32_t)module->number + 1;
	return id_map_intern(paths, hash, fresh) == fresh;
}

void perf_warn_of_modules(struct reader *reader, const struct perf_decoder *decoder)
{
	bool live = decoder->machine.modules.search.live;
	struct id_map paths = {0};
	size_t troubled = 0;
	for (size_t i = 0; i < decoder->resolver.caches.count; i++) {
		const struct module_cache *cache = &decoder->resolver.caches.at[i];
		const struct module *module = decoder->machine.modules.modules.at[i];
		const char *trouble = cache->used ? trouble_of(module, live) : NULL;
		if (trouble && !is_new(&paths, module))
			continue;
		bool weighty = reaches(&decoder->counts, cache->unnamed_samples, notable_share);
		if (trouble && (weighty || ++troubled <= MODULES_NAMED))
			reader_warn(reader, "%s %s", module->identity.path, trouble);
		else if (reaches(&decoder->counts, cache->unnamed_samples, large_share) &&
			 remedy_for_names(module, live))
			reader_warn(reader, "%s of the samples have no name in %s, %s",
				    share_of(&decoder->counts, cache->unnamed_samples).text,
				    module->identity.path, remedy_for_names(module, live));
	}
	id_map_free(&paths);
	if (troubled > MODULES_NAMED)
		reader_warn(reader, "%zu more binaries are missing, changed or unchecked",
			    troubled - MODULES_NAMED);
}

static void warn_of_stacks(struct reader *reader, const struct perf_counts *counts)
{
	static const char *const explanations[STACK_FAULTS] = {
		[STACK_NO_FRAME_POINTERS] =
			"end after one function, as in code without frame pointers; build with "
			"-fno-omit-frame-pointer, or record with --call-graph dwarf",
		[STACK_CHAIN_LIMIT] =
			"are cut at the kernel's limit; raise "
			"kernel.perf_event_max_stack, or record with --call-graph dwarf",
		[STACK_COPY_ENDED] = "are deeper than the part that perf copied, and start at "
				     "[unknown]; record with --call-graph dwarf,65528",
		[STACK_NOT_UNWOUND] =
			"cannot be unwound to the end, and start at [unknown]; a binary "
			"is missing, is 32-bit, or lacks unwind tables "
			"(-fasynchronous-unwind-tables)",
	};
	for (size_t fault = STACK_WHOLE + 1; fault < STACK_FAULTS; fault++)
		if (reaches(counts, counts->faults[fault],
			    fault == STACK_NO_FRAME_POINTERS ? large_share : notable_share))
			reader_warn(reader, "%s of the stacks %s",
				    share_of(counts, counts->faults[fault]).text,
				    explanations[fault]);
}

void perf_warn_of_decoding(struct reader *reader, const struct perf_decoder *decoder)
{
	const struct perf_counts *counts = &decoder->counts;
	double lost = (double)perf_counts_lost(counts);
	if (counts->damaged > 0)
		reader_warn_of_loss(reader, "damaged records are left out: %s",
				    number_readable((double)counts->damaged).text);
	if (lost > 0)
		reader_warn_of_loss(
			reader,
			"samples were lost while recording: %s, or %s; give perf record "
			"larger buffers (-m 16M) or a lower frequency (-F)",
			number_readable(lost).text,
			number_percent(lost, lost + (double)counts->samples, 1).text);
	if (reaches(counts, counts->throttles, notable_share / 10))
		reader_warn_as(
			reader, WARNING_LEFT_OUT,
			"the kernel paused the sampling %s times, so busy stretches weigh too "
			"little; record at a lower frequency (-F)",
			number_readable((double)counts->throttles).text);
	perf_warn_of_modules(reader, decoder);
	warn_of_stacks(reader, counts);
}
