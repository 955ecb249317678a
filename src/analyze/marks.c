#include "analyze/marks.h"

struct marks *marks_new(const struct graph *graph)
{
	struct marks *marks = xcalloc(1, sizeof *marks);
	marks->held = xcalloc(profile_size(graph->profile), 1);
	return marks;
}

void marks_free(struct marks *marks)
{
	if (!marks)
		return;
	free(marks->held);
	array_free(&marks->slots);
	free(marks);
}

static int stronger(int mark, int challenger)
{
	return abs(challenger) > abs(mark) ? challenger : mark;
}

void marks_add(struct marks *marks, const struct segments *segments, segment_id id, int mark)
{
	const struct segment *segment = &segments->at[id];
	signed char *above = &marks->held[segments->at[segment->parent].last];
	mark = stronger(marks->held[segment->last], mark);
	memset(marks->held + segment->first, mark, segment_length(segment));
	*above = (signed char)stronger(*above, mark);
}

size_t marks_first(struct marks *marks, const struct graph *graph, size_t first, size_t end)
{
	if (!marks)
		return end;
	for (; marks->slots_seen < graph->slots.count; marks->slots_seen++)
		if (marks->held[graph->slots.at[marks->slots_seen].node] != 0)
			array_push(&marks->slots, (uint32_t)marks->slots_seen);
	size_t at = 0;
	find_first(at, 0, marks->slots.count, marks->slots.at[at] >= first);
	return at < marks->slots.count ? MIN_OF(marks->slots.at[at], end) : end;
}
