#include "perf/warnings.h"

#include "base/number.h"
#include "perf/hash.h"
#include "perf/module_trouble.h"

static const double throttled_share = 0.005;
enum { MODULES_NAMED = 5, FEWEST_NOTABLE = 5 };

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

/* What is wrong with such a module is known only once that has been tried. */
static bool may_be_fetched(const struct module *module)
{
	return module->kind == MODULE_BINARY && module->image->build_id[0] != '\0' &&
	       !binary_contents(module->binary).lines;
}

void perf_warn_of_modules(struct reader *reader, const struct perf_decoder *decoder)
{
	struct id_map paths = {0};
	size_t troubled = 0;
	for (size_t i = 0; i < decoder->resolver.caches.count; i++) {
		const struct module_cache *cache = &decoder->resolver.caches.at[i];
		const struct module *module = decoder->machine.modules.modules.at[i];
		if (!cache->used || (reader->options.debuginfod && may_be_fetched(module)))
			continue;
		struct finding trouble = module_trouble(&decoder->machine, module);
		struct finding lack =
			module_lack_of_names(module, &decoder->machine.modules.search);
		if (trouble.cause && !is_new(&paths, module))
			continue;
		bool weighty = reaches(decoder, cache->unnamed_samples, NOTABLE_SHARE);
		if (trouble.cause && (weighty || ++troubled <= MODULES_NAMED)) {
			reader_warn(reader, "%s %s", module->identity.path, trouble.cause);
			reader_advise(reader, trouble.advice);
		} else if (lack.cause && reaches(decoder, cache->unnamed_samples, LARGE_SHARE)) {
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
	for (size_t fault = STACK_WHOLE + 1; fault < STACK_FAULTS; fault++) {
		uint64_t count = decoder->counts.faults[fault];
		struct finding finding = broken_stacks[fault][is_live(decoder)];
		if (!persists(decoder, count,
			      fault == STACK_NO_FRAME_POINTERS ? LARGE_SHARE : NOTABLE_SHARE))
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
