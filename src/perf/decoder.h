/* Turns the kernel's records, from wherever they come, into samples with named stacks:
 *
 *	events_add(&decoder->events, attributes, ids);	for each event
 *	perf_decoder_add(decoder, record);			for each record of each buffer
 *	perf_decoder_end_round(decoder);			after each pass over the buffers
 *	perf_decoder_finish(decoder);
 *
 * The samples go to a sink in batches, in order of time. */
#ifndef SERAC_PERF_DECODER_H
#define SERAC_PERF_DECODER_H

#include "perf/machine.h"
#include "perf/order.h"
#include "perf/stack.h"

struct perf_sink {
	/* Takes the batch's contents. It may swap them for those of another, which are cleared. */
	void (*take)(void *context, struct perf_batch *batch);
	void *context;
	const atomic_bool *stop; /* once this is set, records are ignored; may be NULL */
};

struct perf_counts {
	uint64_t samples;
	uint64_t faults[STACK_FAULTS]; /* of the samples' stacks */
	uint64_t lost_records;	       /* as the kernel said in passing */
	uint64_t lost_samples;	       /* by the events' own counts, which perf adds at the end */
	uint64_t throttles;
	uint64_t damaged; /* records that could not be read */
};

struct perf_decoder {
	/* Whoever feeds the decoder fills these in before the first sample, and may read
	 * `counts`. */
	struct events events;
	struct machine machine;
	const struct architecture *architecture; /* NULL if it is not known */
	bool is_polled;				 /* it will be given records of waits */
	struct scripts scripts;			 /* only a recorder gives these their functions */
	struct perf_counts counts;

	struct perf_sink sink;
	struct perf_order order;
	struct resolver resolver;
	struct calls calls;
	struct stack_room room;
	struct perf_batch batch;
	uint32_t labels;
	uint64_t latest; /* the time of the last switch or sample, where switches are recorded */
	struct id_map counter_places; /* maps a counter to its index below, plus 1 */
	ARRAY(uint64_t) counter_values;
};

/* The search's strings must outlast the decoder. */
struct perf_decoder *perf_decoder_new(const struct file_search *search, struct perf_sink sink);

/* Takes one whole record, header included, of any type below RECORD_ATTRIBUTES or else serac's own.
 * Returns its time, or 0 if it has none. */
uint64_t perf_decoder_add(struct perf_decoder *decoder, struct text record);

/* Decodes what the round's end shows to be in order, which is the round before. A round in which
 * nothing came counts too. */
void perf_decoder_end_round(struct perf_decoder *decoder);

/* Gives the sink what has been decoded, without waiting for a full batch, and looks for new names
 * of JIT code. This is for input that is live. */
void perf_decoder_flush(struct perf_decoder *decoder);

/* Decodes all that is left, and gives it to the sink. */
void perf_decoder_finish(struct perf_decoder *decoder);

/* The sink must have done with its batches. */
void perf_decoder_free(struct perf_decoder *decoder);

/* For the decoder's own parts: the label that a thread has now, and where its addresses lie
 * and what its script is doing at a time. */
static inline uint32_t perf_decoder_label(struct perf_decoder *decoder, struct thread *thread)
{
	const struct process *process = thread->process;
	if (thread->label == 0 || thread->labelled_at != process->renamings) {
		array_push(&decoder->batch.labels,
			   (struct thread_label){process->pid, thread->tid, process->name,
						 thread->name});
		thread->label = ++decoder->labels;
		thread->labelled_at = process->renamings;
	}
	return thread->label - 1;
}

static inline struct stack_scope perf_decoder_scope(struct perf_decoder *decoder,
						    const struct thread *thread, uint64_t time)
{
	return (struct stack_scope){&decoder->resolver,
				    &decoder->calls,
				    &decoder->room,
				    decoder->architecture,
				    &thread->process->mappings,
				    &decoder->machine.kernel,
				    &decoder->scripts,
				    scripts_record_for(&decoder->scripts, thread->tid, time)};
}

static inline uint64_t perf_counts_lost(const struct perf_counts *counts)
{
	return MAX_OF(counts->lost_records, counts->lost_samples);
}

#endif
