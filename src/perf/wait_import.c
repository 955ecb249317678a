#include "perf/wait_import.h"

#include <math.h>

/* A comparison takes a stretch to be as sure as one sample for each so many nanoseconds. */
static const double time_of_a_sample = 4e6;

static struct perf_metric add_metric(struct builder *builder, const char *name)
{
	return perf_metric_add(builder, text_of(name), TEXT("nanoseconds"), METRIC_LAST_RESORT);
}

void wait_import_declare(struct wait_import *import, bool with_wall)
{
	static const char *const words[THREAD_STATES] = {"running", "runnable", "sleeping", "disk"};
	if (with_wall && !import->has_wall)
		import->wall = add_metric(import->builder, METRIC_WALL);
	import->has_wall = import->has_wall || with_wall;
	if (import->has_off_cpu)
		return;
	import->off_cpu = add_metric(import->builder, METRIC_OFF_CPU);
	import->has_off_cpu = true;
	for (enum thread_state state = 0; state < THREAD_STATES; state++)
		import->states[state] = builder_name(import->builder, text_of(words[state]));
}

void wait_import_note_kernel_frame(struct wait_import *import, frame_id frame, const char *function)
{
	static const char *const prefixes[] = {"__x64_sys_", "__arm64_sys_", "__do_sys_"};
	for (size_t i = 0; i < COUNT_OF(prefixes); i++)
		if (text_starts(text_of(function), prefixes[i]))
			id_map_intern(&import->system_calls, frame,
				      builder_name(import->builder,
						   text_of(function + strlen(prefixes[i]))));
}

void wait_import_weigh_running(const struct wait_import *import, double period)
{
	builder_weigh(import->builder, import->wall.periods, period);
	builder_weigh(import->builder, import->wall.counter, 1);
}

/* Returns the system call that a stack of the kernel's is in, or an empty text. */
static struct text system_call_in(const struct wait_import *import, stack_id stack)
{
	enum { DEEPEST = 64 };
	for (int depth = 0; stack != STACK_EMPTY && depth < DEEPEST; depth++) {
		name_id name =
			id_map_find(&import->system_calls, builder_top(import->builder, stack));
		if (name != NAME_ROOT)
			return builder_text(import->builder, name);
		stack = builder_pop(import->builder, stack);
	}
	return TEXT("");
}

static stack_id push_last_frame(struct wait_import *import, stack_id stack,
				const struct stretch_of_time *time)
{
	struct text reason = time->reason ? text_of(time->reason) : system_call_in(import, stack);
	buffer_truncate(&import->text, 0);
	if (time->state == STATE_RUNNING)
		buffer_add(&import->text, TEXT("[running, not sampled]"));
	else if (time->state == STATE_RUNNABLE)
		buffer_add(&import->text, TEXT(FRAME_RUNNABLE));
	else
		buffer_printf(&import->text, FRAME_WAITING "%s%.*s]", reason.length > 0 ? ": " : "",
			      (int)reason.length, reason.at);
	name_id name = builder_name(import->builder, buffer_text(&import->text));
	/* As its own module, it stays apart when frames are files or modules. */
	return builder_push(
		import->builder, stack,
		builder_site(import->builder,
			     &(struct site){.function = name, .module = name, .kind = KIND_PLAIN}));
}

static void weigh(const struct wait_import *import, size_t sample, struct perf_metric metric,
		  uint64_t weight)
{
	builder_weigh_more(import->builder, sample, metric.periods, (double)weight);
	builder_weigh_more(import->builder, sample, metric.counter,
			   fmax(round((double)weight / time_of_a_sample), 1));
}

/* Returns the number of the sample. */
static size_t add_sample(struct wait_import *import, const struct stretch_of_time *time,
			 struct perf_task task, stack_id stack)
{
	task.cpu = PERF_ID_UNKNOWN;
	task.state = import->states[time->state];
	struct sample sample = {perf_context(import->contexts, import->builder, &task), true,
				builder_nanoseconds((double)time->start),
				builder_nanoseconds((double)MAX_OF(time->end - time->start, 1))};
	builder_add(import->builder, push_last_frame(import, stack, time), &sample);
	return builder_count(import->builder) - 1;
}

void wait_import_add(struct wait_import *import, const struct decoded_stretch *stretch,
		     struct perf_task task, stack_id stack)
{
	const struct stretch_of_time *time = &stretch->time;
	struct last_wait *last =
		&array_extend(&import->last, (size_t)stretch->label + 1)[stretch->label];
	if (time->stack == STRETCH_NEW_STACK)
		*last = (struct last_wait){stack};
	if (time->weight == 0)
		return;
	bool lengthened = time->continues && last->sample > 0 &&
			  builder_lengthen(import->builder, last->sample - 1,
					   builder_nanoseconds((double)time->end));
	size_t sample = lengthened
				? last->sample - 1
				: add_sample(import, time, task,
					     time->stack == STRETCH_NO_STACK ? stack : last->stack);
	if (time->state >= STATE_SLEEPING && time->stack != STRETCH_NO_STACK)
		last->sample = sample + 1;
	if (time->state != STATE_RUNNING)
		weigh(import, sample, import->off_cpu, time->weight);
	if (import->has_wall)
		weigh(import, sample, import->wall, time->weight);
}

void wait_import_prefer(const struct wait_import *import)
{
	builder_metric(import->builder, TEXT(METRIC_OFF_CPU), TEXT(""), METRIC_PREFERRED);
}

void wait_import_free(struct wait_import *import)
{
	array_free(&import->last);
	id_map_free(&import->system_calls);
	buffer_free(&import->text);
}
