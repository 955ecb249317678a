#include "formats/json/trace_edges.h"

#include "formats/json/stable_sort.h"

/* What is known of the calls of one name, on the thread that is being paired. */
struct name_tally {
	uint32_t innermost; /* the place of its innermost open call, plus 1; or 0 */
	int32_t unended;    /* how many more `B` events than `E` events have the name */
	uint32_t coming;    /* `B` events that are still to come at this instant */
	uint32_t early;	    /* `E` events that came before theirs */
};

struct begun_call {
	uint32_t call;	/* its index in the thread's calls */
	uint32_t outer; /* the next open call of its name, as `innermost` */
};

struct pairing {
	struct trace *trace;
	struct trace_thread *thread;
	ARRAY(struct begun_call) begun; /* the last is open, but any before it may have ended */
};

static bool edge_precedes(const void *a, const void *b)
{
	return ((const struct trace_edge *)a)->time < ((const struct trace_edge *)b)->time;
}

static struct name_tally *tally_of(const struct pairing *pairing, uint32_t label)
{
	return &pairing->trace->tallies.at[pairing->trace->labels.at[label].function.name];
}

static struct trace_call *call_at(const struct pairing *pairing, size_t place)
{
	return &pairing->thread->calls.at[pairing->begun.at[place].call];
}

static void begin_call(struct pairing *pairing, const struct trace_edge *edge)
{
	struct name_tally *tally = tally_of(pairing, edge->label);
	struct trace_call call = {edge->time, edge->time, edge->label, edge->number};
	if (tally->early > 0) {
		tally->early--;
	} else {
		tally->coming--;
		call.end = TRACE_UNFINISHED;
		array_push(&pairing->begun,
			   (struct begun_call){(uint32_t)pairing->thread->calls.count,
					       tally->innermost});
		tally->innermost = (uint32_t)pairing->begun.count;
	}
	array_push(&pairing->thread->calls, call);
}

static void end_innermost_of(struct pairing *pairing, struct name_tally *tally, int64_t time)
{
	size_t place = tally->innermost - 1;
	call_at(pairing, place)->end = time;
	tally->innermost = pairing->begun.at[place].outer;
	while (pairing->begun.count > 0 &&
	       call_at(pairing, pairing->begun.count - 1)->end != TRACE_UNFINISHED)
		pairing->begun.count--;
}

/* Sorting by time may have put an `E` before the `B` of a call that took no time. Some producers
 * give an `E` a name of its own, and that shows in a call which no other `E` names. */
static void end_call(struct pairing *pairing, const struct trace_edge *edge)
{
	struct name_tally *own = tally_of(pairing, edge->label);
	bool named = own != &pairing->trace->tallies.at[STRING_EMPTY];
	struct name_tally *innermost =
		pairing->begun.count > 0
			? tally_of(pairing, call_at(pairing, pairing->begun.count - 1)->label)
			: NULL;
	if (innermost && named && own->innermost > 0) {
		end_innermost_of(pairing, own, edge->time);
	} else if (own->coming > 0 && (named || !innermost)) {
		own->coming--;
		own->early++;
	} else if (innermost && (!named || innermost->unended > 0)) {
		pairing->trace->misnamed += named;
		innermost->unended--;
		end_innermost_of(pairing, innermost, edge->time);
	} else {
		pairing->trace->unopened++;
	}
}

/* Pairs the events of one instant, from `first` on. Returns where the next instant starts. */
static size_t pair_instant(struct pairing *pairing, size_t first)
{
	const struct trace_edge *edges = pairing->thread->edges.at;
	size_t end = first;
	for (; end < pairing->thread->edges.count && edges[end].time == edges[first].time; end++)
		tally_of(pairing, edges[end].label)->coming += !edges[end].ends;
	for (size_t i = first; i < end; i++)
		if (edges[i].ends)
			end_call(pairing, &edges[i]);
		else
			begin_call(pairing, &edges[i]);
	return end;
}

void trace_pair_edges(struct trace *trace, struct trace_thread *thread, struct json *json)
{
	struct pairing pairing = {trace, thread};
	struct trace_edge *edges = thread->edges.at;
	size_t count = thread->edges.count;
	if (count == 0 || !stable_sort(json->reader, edges, count, sizeof *edges, edge_precedes))
		return;
	array_extend(&trace->tallies, json->strings->entries.count);
	for (size_t i = 0; i < count; i++)
		tally_of(&pairing, edges[i].label)->unended += edges[i].ends ? -1 : 1;
	for (size_t i = 0; i < count && reader_continues(json->reader);)
		i = pair_instant(&pairing, i);
	for (size_t i = 0; i < count; i++)
		*tally_of(&pairing, edges[i].label) = (struct name_tally){0};
	array_free(&pairing.begun);
	array_free(&thread->edges);
}
