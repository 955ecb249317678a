#include "record/runtimes.h"

#include <unistd.h>

#include "base/number.h"
#include "perf/module_trouble.h"
#include "record/refusal.h"

/* A language whose functions are not in any binary. */
struct runtime {
	const char *binaries[3]; /* how their names start */
	const char *cause;
	const char *advice; /* in which PID stands for the process */
};

static const struct runtime runtimes[] = {
	{{"libjvm.so"},
	 "no Java names",
	 "run `jcmd PID JFR.start duration=30s filename=/tmp/PID.jfr`, and then open that file. "
	 "Or, if java has -XX:+PreserveFramePointer, run `jcmd PID Compiler.perfmap` and attach "
	 "again"},
	{{"node", "libnode.so"},
	 "no JavaScript names",
	 "run `node inspect -p PID`, type profile, later profileEnd and profiles[0].save(), and "
	 "open node.cpuprofile. Or start node with --perf-basic-prof "
	 "--interpreted-frames-native-stack"},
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

static void warn_of(struct reader *reader, const struct runtime *runtime, uint32_t pid)
{
	struct buffer advice = {0};
	for (struct text rest = text_of(runtime->advice); rest.length > 0;) {
		size_t end = text_find(rest, "PID");
		buffer_add(&advice, text_before(rest, end));
		if (end < rest.length)
			buffer_printf(&advice, "%u", pid);
		rest = text_from(rest, MIN_OF(end + strlen("PID"), rest.length));
	}
	reader_warn(reader, "%s", runtime->cause);
	reader_advise(reader, buffer_string(&advice));
	buffer_free(&advice);
}

static bool has_run(const struct perf_decoder *decoder, size_t module)
{
	return module < decoder->resolver.caches.count && decoder->resolver.caches.at[module].used;
}

/* A JVM may run for long without entering its own library. */
bool runtimes_warn(struct reader *reader, const struct perf_decoder *decoder)
{
	const struct module_set *modules = &decoder->machine.modules;
	bool has_compiled_code = false;
	for (size_t i = 0; i < decoder->resolver.caches.count; i++) {
		const struct module *module = modules->modules.at[i];
		if (module->kind == MODULE_JIT && module->result != SEARCH_MISSING)
			return false;
		has_compiled_code |= module->kind == MODULE_JIT && has_run(decoder, i);
	}
	size_t known = reader->warnings.count;
	for (const struct runtime *runtime = runtimes; runtime < runtimes + COUNT_OF(runtimes);
	     runtime++) {
		for (size_t i = 0; i < modules->modules.count; i++) {
			const struct file_identity *file = &modules->modules.at[i]->identity;
			if ((has_compiled_code || has_run(decoder, i)) &&
			    is_runtime(runtime, file->path)) {
				warn_of(reader, runtime, file->pid);
				break;
			}
		}
	}
	return reader->warnings.count > known;
}

void runtimes_warn_of_scripts(struct reader *reader, const struct perf_decoder *decoder,
			      struct interpreted *interpreted)
{
	enum { FEWEST_FAILURES = 20 };
	double failed = (double)decoder->scripts.failed;
	double all = failed + (double)decoder->scripts.woven;
	interpreted_warn(interpreted, &reader->warnings);
	if (interpreted_was_refused(interpreted)) {
		refusal_warn_of_stacks(reader, "Python's threads show only C stacks");
	} else if (failed >= FEWEST_FAILURES && failed >= NOTABLE_SHARE * all) {
		reader_warn(reader,
			    "%s of Python's stacks could not be read whole, and are shown in C",
			    number_percent(failed, all, 0).text);
		reader_advise(reader,
			      geteuid() == 0
				      ? "a lower --frequency may help"
				      : "as root, serac gets its turn at once on a busy machine");
	}
}
