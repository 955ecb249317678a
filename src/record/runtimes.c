#include "record/runtimes.h"

/* A language whose functions are not in any binary. */
struct runtime {
	const char *binaries[3]; /* how their names start */
	const char *warning;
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

void runtimes_warn(struct reader *reader, const struct perf_decoder *decoder)
{
	bool met[COUNT_OF(runtimes)] = {false};
	for (size_t i = 0; i < decoder->resolver.caches.count; i++) {
		const struct module *module = decoder->machine.modules.modules.at[i];
		if (module->kind == MODULE_JIT && module->result != SEARCH_MISSING)
			return;
		for (size_t r = 0; decoder->resolver.caches.at[i].used && r < COUNT_OF(runtimes);
		     r++)
			met[r] = met[r] || is_runtime(&runtimes[r], module->identity.path);
	}
	for (size_t r = 0; r < COUNT_OF(runtimes); r++)
		if (met[r])
			reader_warn(reader, "%s", runtimes[r].warning);
}
