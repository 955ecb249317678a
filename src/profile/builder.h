/* All that a reader sees of the model. A reader declares its metrics, and then for each sample:
 *
 *	stack = builder_push(builder, STACK_EMPTY, outermost);
 *	stack = builder_push(builder, stack, next); ...
 *	builder_add(builder, stack, &(struct sample){...});
 *	builder_weigh(builder, metric, weight);
 * */
#ifndef SERAC_PROFILE_BUILDER_H
#define SERAC_PROFILE_BUILDER_H

#include "profile/comparison.h"
#include "profile/contexts.h"
#include "profile/sampling.h"
#include "profile/sites.h"

struct builder;

/* Returns the metric of that name, and adds it if need be. `flags` are metric_flags to set. */
int builder_metric(struct builder *builder, struct text name, struct text unit, unsigned flags);

/* Returns the metric `samples`, which is its own counter. */
int builder_samples_metric(struct builder *builder);

/* Returns the twin of a metric on the BEFORE side, for an input that holds a whole comparison. */
int builder_before_metric(struct builder *builder, int metric);

/* Returns METRIC_NONE if there is no metric of that name. */
int builder_find_metric(const struct builder *builder, struct text name);
size_t builder_metric_count(const struct builder *builder);

/* Names the metric that counts the samples behind another, which comparisons need. */
void builder_set_counter(struct builder *builder, int metric, int counter);

/* Sets a warning for whoever chooses the metric. The text is copied. */
void builder_set_note(struct builder *builder, int metric, const char *note);

/* Names the metric that holds the sizes of another's negative values. It may be the same one. */
void builder_set_negatives(struct builder *builder, int metric, int negatives);

void builder_set_sampling(struct builder *builder, struct sampling sampling);

/* Interns a text: a function, a path, or a tag's key or value. A name can serve as a frame. */
name_id builder_name(struct builder *builder, struct text text);

/* Interns many texts. This is much faster than a builder_name() for each, since their cache misses
 * overlap. */
void builder_names(struct builder *builder, const struct text *texts, size_t count, name_id *ids);

/* The text lasts as long as the builder. */
struct text builder_text(const struct builder *builder, name_id name);

/* Notes a kind that a function was seen as. */
void builder_set_kind(struct builder *builder, name_id function, enum kind kind);

/* Notes where a function is defined. The first location given stays. */
void builder_locate(struct builder *builder, name_id function, struct text file, uint32_t line);

/* Notes that the input gives the values of a tag as numbers. */
void builder_set_numeric(struct builder *builder, name_id key);

/* Returns the frame for a site, and notes its kind and location for its function. This hashes the
 * site, so a reader that meets one many times should remember the result. */
frame_id builder_site(struct builder *builder, const struct site *site);

/* Returns the context for some tags, of which no two have one key. `root` is a frame to show above
 * the stack unless the user groups otherwise, or NAME_ROOT. Remember this result too. */
context_id builder_context(struct builder *builder, const struct tag *tags, size_t count,
			   name_id root);

/* Equal stacks have equal ids. */
typedef uint32_t stack_id;
enum { STACK_EMPTY = 0 };

stack_id builder_push(struct builder *builder, stack_id stack, frame_id frame);

/* Starts fetching the memory for a builder_push() that is soon to come. */
void builder_prefetch(const struct builder *builder, stack_id stack, frame_id frame);

/* Both need a stack that is not empty. */
stack_id builder_pop(const struct builder *builder, stack_id stack);
frame_id builder_top(const struct builder *builder, stack_id stack);

/* What a format says of a sample besides its stack and weights. Zeroed, it says nothing. */
struct sample {
	context_id context;
	bool timed;
	int64_t time;	  /* nanoseconds from any moment; the first sample becomes 0 */
	int64_t duration; /* of a traced stretch, which a range clips; 0 for an instant */
	bool resumes;	  /* this is more time in a call that an earlier sample opened */
};

/* Rounds a time or a duration. One that is absurd stays so, but can be added to another. */
int64_t builder_nanoseconds(double nanoseconds);

/* Adds a sample, which weighs nothing yet. */
void builder_add(struct builder *builder, stack_id stack, const struct sample *sample);

/* Adds a sample from all of its frames, outermost first. In a large tree this is much faster than
 * pushing them. `shared` says how many of the first frames are those of the previous call, which
 * saves looking them up; 0 is always right. */
void builder_add_frames(struct builder *builder, const frame_id *frames, size_t depth,
			size_t shared, const struct sample *sample);

/* Gives the latest sample its weight in one metric. The weight must pass number_is_weight(). */
void builder_weigh(struct builder *builder, int metric, double weight);

/* Makes an earlier sample last until a later time, and adds to its weights, so that a long wait is
 * one sample. `number` is what builder_count() was before it was added. Returns false, and does
 * nothing, if the sample has since been summed with others. */
bool builder_lengthen(struct builder *builder, size_t number, int64_t end);
void builder_weigh_more(struct builder *builder, size_t number, int metric, double weight);

/* Says that the format holds sums, in no order of time. */
void builder_set_unordered(struct builder *builder);

/* A limit for samples whose order is of no use. A lower one would hardly save memory. */
enum { BUILDER_SUM_LIMIT = 1 << 18 };

/* Bounds memory: once at least `limit` samples are unsummed, all but the latest `kept` are summed
 * by stack and context, and lose their times. */
void builder_set_limit(struct builder *builder, size_t limit, size_t kept);

/* Says that the input is a whole comparison, and copies what is known of it. Its samples are never
 * summed, since runs are told apart by their places in the table. */
void builder_set_comparison(struct builder *builder, struct comparison comparison);

/* Puts a metric on the BEFORE side, under another name that no metric there has. */
void builder_move_to_before(struct builder *builder, int metric, struct text name);

/* Gives a metric of bare numbers the period that it had before it was saved. */
void builder_set_period(struct builder *builder, int metric, double period);

/* Notes what filters left out of a metric, in the next run of its side. */
void builder_add_omitted(struct builder *builder, int metric, double weight);

/* Notes which of the samples that have been added are one run. The name is copied. */
void builder_add_run(struct builder *builder, struct run run);

/* How many samples have been added. */
size_t builder_count(const struct builder *builder);

/* A number that grows whenever a sample is added or lengthened. */
size_t builder_changes(const struct builder *builder);

/* The rest is for whoever starts a reader. */

struct samples;

struct builder *builder_new(void);

/* Starts a builder for a later part of the same input, for another thread to fill. */
struct builder *builder_fork(const struct builder *builder);

/* Appends the samples of such a builder, exactly as if they had been added here, and frees it. */
void builder_join(struct builder *builder, struct builder *later);

/* Appends the samples of any other builder as one run of a comparison, and frees it. The run needs
 * no `first` or `end`. */
void builder_join_run(struct builder *builder, struct builder *recorded, struct run run);

/* Both return tallied samples whose times count from 0. The first makes a copy that may go to
 * another thread, and the second frees the builder. */
struct samples *builder_snapshot(struct builder *builder);
struct samples *builder_finish(struct builder *builder);
void builder_free(struct builder *builder);

#endif
