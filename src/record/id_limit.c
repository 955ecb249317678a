#include "record/id_limit.h"

static void take(void *context, struct perf_batch *batch)
{
	struct id_limit *limit = context;
	for (size_t i = 0; i < batch->labels.count; i++)
		if (++limit->seen > limit->most)
			batch->labels.at[i].pid = batch->labels.at[i].tid = ID_UNKNOWN;
	limit->onward.take(limit->onward.context, batch);
}

struct perf_sink id_limit_sink(struct id_limit *limit)
{
	return (struct perf_sink){take, limit, limit->onward.stop};
}
