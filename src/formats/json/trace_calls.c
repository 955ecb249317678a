/* Works out from their times which of a thread's calls are inside which. */
#include "formats/json/stable_sort.h"
#include "formats/json/trace_edges.h"

/* Producers round starts and durations apart, so calls may overlap by this many ns. */
enum { ROUNDING = 1001 };

static bool encloses(const struct trace_call *outer, const struct trace_call *inner)
{
	return outer->start <= inner->start && inner->end <= outer->end;
}

/* Of two calls with the same times, the caller is told by the order of the file. Chrome writes an
 * `X` when its call starts, but clang and tsc when it ends. The other calls show which is done. */
static void number_callers_first(struct trace_thread *thread, struct reader *reader)
{
	struct trace_call *calls = thread->calls.at;
	int64_t votes = 0;
	for (size_t i = 1; i < thread->calls.count && reader_continues(reader); i++)
		votes += encloses(&calls[i - 1], &calls[i]) - encloses(&calls[i], &calls[i - 1]);
	for (size_t i = 0; votes < 0 && i < thread->calls.count; i++)
		calls[i].number = UINT32_MAX - calls[i].number;
}

static bool call_precedes(const void *left, const void *right)
{
	const struct trace_call *a = left;
	const struct trace_call *b = right;
	if (a->start != b->start)
		return a->start < b->start;
	return a->end != b->end ? a->end > b->end : a->number < b->number;
}

struct open_call {
	int64_t end;
	stack_id stack;
	uint32_t label;
	bool visited;
};

/* A pass over a thread's calls, in the order of their starts. */
struct sweep {
	struct trace *trace;
	struct json *json;
	trace_visitor *visit;
	void *context;
	ARRAY(struct open_call) open; /* outermost first */
	int64_t now;
};

/* Gives the innermost call the time up to `until`. The first stretch of a call counts the call, so
 * it is visited even if it is empty. */
static void run_until(struct sweep *sweep, int64_t until)
{
	struct open_call *call = &array_last(&sweep->open);
	struct sample sample = {.timed = true,
				.time = sweep->now,
				.duration = until - sweep->now,
				.resumes = call->visited};
	if (sample.duration > 0 || !call->visited)
		sweep->visit(sweep->context, call->stack, call->label, sample);
	call->visited = true;
	sweep->now = until;
}

static void close_innermost(struct sweep *sweep, int64_t end)
{
	run_until(sweep, end);
	sweep->open.count--;
}

/* Closes the calls that a new one is not inside, and returns when it ends. If it starts in another
 * and ends after it, one of the two is cut short: whichever loses less. */
static int64_t make_way(struct sweep *sweep, int64_t start, int64_t end)
{
	while (sweep->open.count > 0 && reader_continues(sweep->json->reader)) {
		int64_t outer_end = array_last(&sweep->open).end;
		int64_t inside = outer_end - start;
		int64_t outside = end - outer_end;
		sweep->trace->overlapping += MIN_OF(inside, outside) > ROUNDING;
		if (inside > 0 && inside >= outside)
			return MIN_OF(end, outer_end);
		close_innermost(sweep, MIN_OF(start, outer_end));
	}
	return end;
}

static void open_call(struct sweep *sweep, const struct trace_call *call)
{
	int64_t end = call->end;
	if (end == TRACE_UNFINISHED) {
		sweep->trace->unfinished++;
		end = sweep->trace->latest;
	}
	end = make_way(sweep, call->start, end);
	stack_id stack = STACK_EMPTY;
	if (sweep->open.count > 0) {
		run_until(sweep, call->start);
		stack = array_last(&sweep->open).stack;
	}
	const struct trace_label *label = &sweep->trace->labels.at[call->label];
	stack = builder_push(sweep->json->reader->builder, stack,
			     json_function_frame(sweep->json, &label->function, label->line));
	array_push(&sweep->open, (struct open_call){end, stack, call->label});
	sweep->now = call->start;
}

void trace_visit_calls(struct trace *trace, struct trace_thread *thread, struct json *json,
		       trace_visitor *visit, void *context)
{
	struct reader *reader = json->reader;
	number_callers_first(thread, reader);
	trace_pair_edges(trace, thread, json);
	stable_sort(reader, thread->calls.at, thread->calls.count, sizeof *thread->calls.at,
		    call_precedes);
	struct sweep sweep = {trace, json, visit, context};
	for (size_t i = 0; i < thread->calls.count && reader_continues(reader); i++) {
		open_call(&sweep, &thread->calls.at[i]);
		reader_allows_depth(reader, sweep.open.count);
	}
	while (sweep.open.count > 0 && reader_continues(reader))
		close_innermost(&sweep, array_last(&sweep.open).end);
	array_free(&sweep.open);
	array_free(&thread->calls);
}
