#include "perf/waits.h"

static uint32_t unknown_stack(struct perf_decoder *decoder)
{
	struct call_stack stack = {0};
	calls_push(&decoder->calls, &stack, resolver_unknown(&decoder->resolver));
	return stack.call;
}

/* A thread may be renamed while it waits, and its stack is still known by its earlier label. */
static void add_stretch(struct perf_decoder *decoder, struct thread *thread,
			struct stretch_of_time time, uint32_t call)
{
	if (time.stack == STRETCH_LAST_STACK && thread->wait.label == 0)
		time.stack = STRETCH_NO_STACK;
	uint32_t label = time.stack == STRETCH_LAST_STACK ? thread->wait.label - 1
							  : perf_decoder_label(decoder, thread);
	if (time.stack == STRETCH_NEW_STACK)
		thread->wait.label = label + 1;
	if (time.stack == STRETCH_NO_STACK || (time.stack == STRETCH_NEW_STACK && call == 0))
		call = unknown_stack(decoder);
	array_push(&decoder->batch.stretches, (struct decoded_stretch){time, label, call});
}

void waits_decode_polled(struct perf_decoder *decoder, struct text record)
{
	struct wait_record wait = wait_record_of(record);
	struct thread *thread = threads_get(&decoder->machine.threads, wait.pid, wait.tid);
	uint32_t call = 0;
	if (wait.time.stack == STRETCH_NEW_STACK && wait.pc != 0 && decoder->architecture) {
		struct stack_scope scope = perf_decoder_scope(decoder, thread, wait.time.end);
		call = stack_resolve_asleep(
			&scope, wait.pc,
			&(struct stack_copy){wait.sp, text_from(record, sizeof wait)});
	}
	add_stretch(decoder, thread, wait.time, call);
}

/* Some kernels lay the tracepoint out otherwise, and then the thread's id is not in its place. */
static bool waits_for_disk(const struct perf_sample *sample)
{
	enum { PREVIOUS_TID_AT = 24, UNINTERRUPTIBLE = 2 };
	struct fields fields = {sample->raw, false};
	take_bytes(&fields, PREVIOUS_TID_AT);
	uint32_t tid = take_u32(&fields);
	take_u32(&fields);
	uint64_t state = take_u64(&fields);
	return !fields.overrun && tid == sample->tid && state == UNINTERRUPTIBLE;
}

void waits_note_switch_sample(struct perf_decoder *decoder, struct thread *thread,
			      const struct perf_sample *sample,
			      const struct decoded_sample *decoded)
{
	add_stretch(decoder, thread, (struct stretch_of_time){.stack = STRETCH_NEW_STACK},
		    decoded->call);
	thread->wait.has_stack = true;
	thread->wait.for_disk = waits_for_disk(sample);
}

static void end_wait(struct perf_decoder *decoder, struct thread *thread, uint64_t time)
{
	struct thread_wait wait = thread->wait;
	thread->wait = (struct thread_wait){wait.label};
	if (wait.left_at == 0 || time <= wait.left_at)
		return;
	struct stretch_of_time stretch = {wait.left_at, time, time - wait.left_at};
	stretch.state = wait.preempted	? STATE_RUNNABLE
			: wait.for_disk ? STATE_DISK
					: STATE_SLEEPING;
	stretch.stack = wait.has_stack ? STRETCH_LAST_STACK : STRETCH_NO_STACK;
	add_stretch(decoder, thread, stretch, 0);
}

bool waits_decode_switch(struct perf_decoder *decoder, struct text record)
{
	size_t index = events_of_record(&decoder->events, record);
	if (index == EVENT_NONE)
		return false;
	const struct event *event = decoder->events.list.at[index];
	uint32_t pid = 0;
	uint32_t tid = 0;
	/* The kernel's idle task has no id, and an exiting thread has lost its own. */
	if (!event_task(event, record, &pid, &tid) || tid == 0 || tid == ID_UNKNOWN)
		return true;
	unsigned misc = record_header_of(record).misc;
	struct thread *thread = threads_get(&decoder->machine.threads, pid, tid);
	if (misc & MISC_SWITCH_OUT) {
		thread->wait.left_at = event_time(event, record);
		thread->wait.preempted = misc & MISC_SWITCH_PREEMPTED;
	} else {
		end_wait(decoder, thread, event_time(event, record));
	}
	return true;
}

void waits_finish(struct perf_decoder *decoder)
{
	struct threads *threads = &decoder->machine.threads;
	for (size_t i = 0; i < threads->list.count; i++)
		if (threads->list.at[i].ended == 0)
			end_wait(decoder, &threads->list.at[i], decoder->latest);
}
