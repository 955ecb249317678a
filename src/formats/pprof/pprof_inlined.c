#include "formats/pprof/pprof_inlined.h"

struct pprof_inlined {
	struct names *texts;
	atomic_uint references;
};

struct chain {
	struct debug_info interface;
	struct pprof_inlined *inlined;
	size_t count;
	struct debug_line levels[];
};

struct pprof_inlined *pprof_inlined_new(void)
{
	return xmemdup(&(struct pprof_inlined){names_new(), 1}, 1, sizeof(struct pprof_inlined));
}

void pprof_inlined_release(struct pprof_inlined *inlined)
{
	if (--inlined->references > 0)
		return;
	names_release(inlined->texts);
	free(inlined);
}

static void locate(struct debug_info *debug, uint64_t address, debug_line_visitor *visit,
		   void *context)
{
	(void)address;
	const struct chain *chain = (const struct chain *)debug;
	for (size_t i = 0; i < chain->count; i++)
		visit(context, &chain->levels[i]);
}

static void destroy(struct debug_info *debug)
{
	struct chain *chain = (struct chain *)debug;
	pprof_inlined_release(chain->inlined);
	free(chain);
}

static struct text keep(struct pprof_inlined *inlined, struct text text)
{
	return names_text(inlined->texts, names_intern(inlined->texts, text));
}

struct debug_info *pprof_inlined_chain(struct pprof_inlined *inlined,
				       const struct debug_line *levels, size_t count)
{
	struct chain *chain = xcalloc(1, sizeof *chain + count * sizeof *levels);
	*chain = (struct chain){{locate, destroy, 1}, inlined, count};
	inlined->references++;
	for (size_t i = 0; i < count; i++)
		chain->levels[i] =
			(struct debug_line){keep(inlined, levels[i].function),
					    keep(inlined, levels[i].file), levels[i].line};
	return &chain->interface;
}
