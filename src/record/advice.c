#include "record/advice.h"

#include "base/number.h"
#include "perf/warnings.h"

/* A few stacks of any recording are broken. These shares of its samples are not few. */
static const double notable_share = 0.05, large_share = 0.25;

/* The first samples are of the dynamic linker, and say little about the rest. */
enum { FEWEST_NOTABLE = 20 };

/* A language whose functions are not in any binary. */
struct runtime {
	const char *binaries[3]; /* how their names start */
	const char *advice;
};

static const struct runtime runtimes[] = {
	{{"python", "libpython"},
	 "Python's own functions are not shown, only the interpreter's. `python -X perf` writes a "
	 "perf map that names them, from 3.12 on and if Python was built with frame pointers; "
	 "otherwise, or for a program that is running, use py-spy"},
	{{"libjvm.so"},
	 "Java's own methods have no names. Start java with -XX:+PreserveFramePointer, and write a "
	 "perf map with `jcmd PID Compiler.perfmap` (JDK 17 on) before attaching; without that "
	 "flag, or for inlined methods, use async-profiler"},
	{{"node", "libnode.so"},
	 "JavaScript's own functions have no names. Start node with --perf-basic-prof "
	 "--interpreted-frames-native-stack, which writes a perf map; or use `node --cpu-prof`"},
};

/* A version may follow the name, but `node_exporter` is not Node. */
static bool is_runtime(const struct runtime *runtime, const char *path)
{
	struct text name = text_basename(text_of(path));
	for (const char *const *start = runtime->binaries; *start; start++) {
		if (!text_starts(name, *start))
			continue;
		char next = name.at[strlen(*start)];
		if (next == '\0' || next == '.' || is_digit(next))
			return true;
	}
	return false;
}

static void advise_on_runtimes(struct reader *reader, const struct perf_decoder *decoder)
{
	bool met[COUNT_OF(runtimes)] = {false};
	for (size_t i = 0; i < decoder->resolver.caches.count; i++) {
		const struct module *module = decoder->machine.modules.modules.at[i];
		if (module->kind == MODULE_JIT && module->result == SEARCH_FOUND)
			return;
		for (size_t r = 0; decoder->resolver.caches.at[i].used && r < COUNT_OF(runtimes);
		     r++)
			met[r] = met[r] || is_runtime(&runtimes[r], module->identity.path);
	}
	for (size_t r = 0; r < COUNT_OF(runtimes); r++)
		if (met[r])
			reader_warn(reader, "%s", runtimes[r].advice);
}

static void advise_on_stacks(struct reader *reader, const struct perf_counts *counts)
{
	static const char *const explanations[STACK_FAULTS] = {
		[STACK_NO_FRAME_POINTERS] =
			"end after one function, as in code without frame pointers; build with "
			"-fno-omit-frame-pointer, or record with --unwind=dwarf",
		[STACK_CHAIN_LIMIT] =
			"are cut at the kernel's limit; record with --unwind=dwarf, or "
			"have kernel.perf_event_max_stack raised",
		[STACK_COPY_ENDED] =
			"are deeper than the part that is copied (64 KiB, or less under a "
			"low `ulimit -l`), and start at [unknown]; with frame "
			"pointers, record with --unwind=fp",
		[STACK_NOT_UNWOUND] =
			"cannot be unwound to the end, and start at [unknown]; some code "
			"is missing, is 32-bit, or has neither unwind tables nor "
			"frame pointers",
	};
	for (size_t fault = STACK_WHOLE + 1; fault < STACK_FAULTS; fault++) {
		double count = (double)counts->faults[fault];
		double share = fault == STACK_NO_FRAME_POINTERS ? large_share : notable_share;
		if (count >= FEWEST_NOTABLE && count >= share * (double)counts->samples)
			reader_warn(reader, "%s of the stacks %s",
				    number_percent(count, (double)counts->samples, 0).text,
				    explanations[fault]);
	}
}

void advice_give(struct reader *reader, const struct perf_decoder *decoder, uint64_t dropped)
{
	const struct perf_counts *counts = &decoder->counts;
	if (counts->samples >= FEWEST_NOTABLE)
		advise_on_runtimes(reader, decoder);
	perf_warn_of_modules(reader, decoder);
	advise_on_stacks(reader, counts);
	if (counts->throttles >= FEWEST_NOTABLE)
		reader_warn_as(
			reader, WARNING_LEFT_OUT,
			"the kernel paused the sampling %s times, so busy stretches weigh too "
			"little; lower --frequency",
			number_readable((double)counts->throttles).text);
	if (counts->damaged > 0)
		reader_warn_of_loss(reader, "damaged records are left out: %s",
				    number_readable((double)counts->damaged).text);
	if (dropped > 0)
		reader_warn_of_loss(
			reader,
			"samples were dropped while serac was stopped or could not keep up: %s, or "
			"%s; a lower --frequency or --unwind=fp gives it less to do",
			number_readable((double)dropped).text,
			number_percent((double)dropped, (double)(dropped + counts->samples), 1)
				.text);
}
