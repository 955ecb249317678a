#include "formats/call_graph/pstats_graph.h"

#include <math.h>

#include "formats/call_graph/call_graph.h"

/* The caller of a function that was the first to run, or the first of a thread. */
static const uint32_t outside = UINT32_MAX;

/* How many of one function's calls may be separated. A launcher makes two or three. */
enum { SEPARATIONS = 4 };

/* The time that a function's counted calls must come to, and what they come to so far. */
struct margin {
	double due, sum;
};

static bool needs_times(const struct pstats_call *call)
{
	return call->only_counted && call->caller != call->callee && call->cost.calls > 0;
}

/* Scales the calls that each function makes, or else those that it gets, to what is due. */
static void scale_calls(struct pstats *stats, struct margin *margins, bool by_caller)
{
	for (size_t f = 0; f < stats->functions.count; f++)
		margins[f].sum = 0;
	struct pstats_call *end = stats->calls.at + stats->calls.count;
	for (struct pstats_call *call = stats->calls.at; call < end; call++)
		if (needs_times(call))
			margins[by_caller ? call->caller : call->callee].sum += call->cost.total;
	for (struct pstats_call *call = stats->calls.at; call < end; call++) {
		struct margin margin = margins[by_caller ? call->caller : call->callee];
		if (needs_times(call) && margin.sum > 0)
			call->cost.total = call->cost.total / margin.sum * margin.due;
	}
}

/* Sets what is due to each function's callees, and from its callers. Those callers get no share of
 * the calls that came from outside. Returns how many calls need times. */
static size_t set_margins(struct pstats *stats, struct margin *made, struct margin *got)
{
	size_t count = 0;
	double *recursive = xcalloc(stats->functions.count, sizeof *recursive);
	for (size_t i = 0; i < stats->calls.count; i++) {
		struct pstats_call *call = &stats->calls.at[i];
		if (needs_times(call)) {
			got[call->callee].due += call->cost.total = call->cost.calls;
			count++;
		} else if (call->only_counted) {
			recursive[call->callee] += call->cost.calls;
		}
	}
	for (size_t f = 0; f < stats->functions.count; f++) {
		struct pstats_cost cost = stats->functions.at[f].cost;
		made[f].due = MAX_OF(cost.total - cost.self, 1);
		got[f].due =
			cost.total * fmin(got[f].due / MAX_OF(cost.calls - recursive[f], 1), 1);
	}
	free(recursive);
	return count;
}

/* Where calls are only counted, two things are still known: the time of all the calls into a
 * function, and of all the calls out of it. Starting from the counts, the calls are scaled to fit
 * each in turn, which is iterative proportional fitting. */
static void estimate_times(struct pstats *stats, struct reader *reader)
{
	enum { MOST_ROUNDS = 500, MOST_STEPS = 20000000 };
	struct margin *made = xcalloc(stats->functions.count, sizeof *made);
	struct margin *got = xcalloc(stats->functions.count, sizeof *got);
	size_t rounds = set_margins(stats, made, got) > 0
				? CLAMP(MOST_STEPS / stats->calls.count, 1, MOST_ROUNDS)
				: 0;
	while (rounds-- > 0 && reader_continues(reader)) {
		scale_calls(stats, made, true);
		scale_calls(stats, got, false);
	}
	for (size_t i = 0; i < stats->calls.count; i++) {
		struct pstats_call *call = &stats->calls.at[i];
		struct pstats_cost callee = stats->functions.at[call->callee].cost;
		if (!needs_times(call))
			continue;
		call->cost.self = round(callee.self * (call->cost.total / MAX_OF(callee.total, 1)));
		call->cost.total = round(call->cost.total);
	}
	free(made);
	free(got);
}

/* Adds a call from outside for whatever a function's callers do not account for. */
static void add_entries(struct pstats *stats)
{
	struct pstats_cost *called = xcalloc(stats->functions.count, sizeof *called);
	for (size_t i = 0; i < stats->calls.count; i++)
		pstats_cost_add(&called[stats->calls.at[i].callee], stats->calls.at[i].cost, 1);
	for (uint32_t f = 0; f < stats->functions.count; f++) {
		struct pstats_function function = stats->functions.at[f];
		struct pstats_cost rest = function.cost;
		pstats_cost_add(&rest, called[f], -1);
		if (rest.calls <= 0 && called[f].calls > 0)
			continue;
		/* The other calls of a recursive function may lie within these. */
		double part = MIN_OF(rest.calls / MAX_OF(function.outermost_calls, 1), 1);
		if (function.cost.calls > function.outermost_calls)
			rest.total = MAX_OF(rest.total, function.cost.total * part);
		rest.self = MAX_OF(rest.self, 0);
		array_push(&stats->calls, (struct pstats_call){outside, f, rest});
	}
	free(called);
}

/* The heaviest calls into a function and out of it. */
struct heaviest {
	struct pstats_call *in, *out;
	double second_in;
};

static void find_heaviest(struct pstats *stats, struct heaviest *heaviest)
{
	for (size_t i = 0; i < stats->calls.count; i++) {
		struct pstats_call *call = &stats->calls.at[i];
		struct heaviest *callee = &heaviest[call->callee];
		double most = callee->in ? callee->in->cost.total : -1;
		callee->second_in = MAX_OF(callee->second_in, MIN_OF(most, call->cost.total));
		if (call->cost.total > most)
			callee->in = call;
		struct heaviest *caller = call->caller != outside ? &heaviest[call->caller] : NULL;
		if (caller && (!caller->out || call->cost.total > caller->out->cost.total))
			caller->out = call;
	}
}

/* exec() runs the whole program, and within that every module that is imported. Shared out in
 * proportion, the imports would seem to be run by the launcher. But a single call that takes longer
 * than all of a function's callers but one was made under that one. If that caller calls only once
 * and does little else, the pair gets a copy of the function to itself. */
static void separate_calls(struct pstats *stats)
{
	uint32_t count = (uint32_t)stats->functions.count;
	struct heaviest *heaviest = xcalloc(count, sizeof *heaviest);
	find_heaviest(stats, heaviest);
	for (uint32_t f = 0; f < count; f++) {
		struct pstats_call *in = heaviest[f].in;
		struct pstats_call *out = heaviest[f].out;
		if (!in || !out || in->cost.calls != 1 || out->cost.calls != 1 ||
		    heaviest[f].second_in == 0 || out->cost.total <= heaviest[f].second_in ||
		    out->cost.total < 0.99 * (in->cost.total - in->cost.self))
			continue;
		struct pstats_function *function = &stats->functions.at[f];
		struct pstats_function copy = {function->frame, in->cost};
		copy.cost.self = MIN_OF(copy.cost.self, function->cost.self);
		function->cost.self -= copy.cost.self;
		in->callee = out->caller = (uint32_t)stats->functions.count;
		array_push(&stats->functions, copy);
	}
	free(heaviest);
}

/* The self time under each caller is known exactly. To keep it so, it goes to a copy of the callee
 * that has no other caller, and only the rest of the call's time leads to the callee itself. */
static void add_call(struct call_graph *graph, struct pstats *stats, struct pstats_call call,
		     function_id copy)
{
	struct pstats_function *callee = &stats->functions.at[call.callee];
	struct arc cost = {.callee = call.callee + 1};
	if (call.caller != outside) {
		cost.function = call.caller + 1;
		cost.frame = stats->functions.at[call.caller].frame;
	}
	double self = MIN_OF(call.cost.self, callee->cost.self);
	*call_graph_weights(graph, cost) += MAX_OF(call.cost.total - self, 0);
	callee->cost.self -= self;
	cost.callee = copy;
	*call_graph_weights(graph, cost) += self;
	*call_graph_weights(graph, (struct arc){copy, .frame = callee->frame}) += self;
}

void pstats_add_samples(struct pstats *stats, struct reader *reader)
{
	estimate_times(stats, reader);
	add_entries(stats);
	for (int i = 0; i < SEPARATIONS && reader_continues(reader); i++)
		separate_calls(stats);

	struct call_graph graph = {.metric_count = 1};
	function_id count = (function_id)stats->functions.count;
	for (uint32_t i = 0; i < stats->calls.count && reader_continues(reader); i++)
		if (stats->calls.at[i].caller != stats->calls.at[i].callee)
			add_call(&graph, stats, stats->calls.at[i], count + 1 + i);
	for (function_id f = 0; f < count && reader_continues(reader); f++) {
		struct pstats_function function = stats->functions.at[f];
		*call_graph_weights(&graph, (struct arc){f + 1, .frame = function.frame}) +=
			function.cost.self;
	}
	int metric =
		builder_metric(reader->builder, TEXT("time"), TEXT("seconds"), METRIC_ESTIMATED);
	call_graph_add_samples(&graph, reader, 0, metric, NANOSECONDS);
	call_graph_free(&graph);
}
