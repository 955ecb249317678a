#include "record/versus.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "base/number.h"
#include "base/pipe.h"
#include "record/bulletin.h"
#include "record/recorder.h"

enum { WARM_UP = 0 };

static const char *const side_words[SIDES] = {"before", "after"};

struct versus {
	struct versus_request request;
	char *words[4];		   /* the command line of the shell */
	struct recorder *recorder; /* of the next or current run, or NULL */
	int interrupt[2];	   /* a pipe on which a byte ends the recording */
};

static bool prepare(struct versus *versus, enum side side, struct error *error)
{
	versus->words[2] = versus->request.commands[side];
	versus->recorder = recorder_open(&versus->request.each, error);
	return versus->recorder != NULL;
}

struct versus *versus_open(struct versus_request request, struct error *error)
{
	struct versus *versus =
		xmemdup(&(struct versus){request, {"/bin/sh", "-c"}}, 1, sizeof *versus);
	versus->request.each.command = versus->words;
	versus->request.each.repeated = true;
	pipe_open(versus->interrupt, O_NONBLOCK);
	if (prepare(versus, BEFORE, error))
		return versus;
	versus_close(versus);
	return NULL;
}

void versus_interrupt(const struct versus *versus)
{
	wakeup_send(versus->interrupt[1]);
}

void versus_close(struct versus *versus)
{
	if (!versus)
		return;
	recorder_close(versus->recorder);
	close(versus->interrupt[0]);
	close(versus->interrupt[1]);
	free(versus);
}

struct series {
	struct versus *versus;
	struct reader *reader;
	struct watch watch; /* of each run; it passes things on to the reader's */
	long pair;	    /* from 1, after WARM_UP */
	enum side side;
	size_t samples[SIDES];
	double seconds[SIDES];
};

/* One run, until its pair is complete. */
struct turn {
	struct reader reader;
	double seconds;
};

/* Writes `after, run 2 of 5`. */
static void describe_stage(const struct series *series, char *out, size_t size)
{
	if (series->pair == WARM_UP)
		snprintf(out, size, "%s, warming up", side_words[series->side]);
	else
		snprintf(out, size, "%s, run %d of %d", side_words[series->side], (int)series->pair,
			 (int)series->versus->request.runs);
}

static void on_started(struct watch *watch)
{
	struct series *series = watch->context;
	struct watch *outer = series->reader->watch;
	if (outer && series->pair == WARM_UP && series->side == BEFORE)
		outer->started(outer);
}

static int on_waiting(struct watch *watch)
{
	struct watch *outer = ((struct series *)watch->context)->reader->watch;
	return outer ? outer->waiting(outer) : -1;
}

/* A run's warnings wait for the end, where those that all runs share are given once. */
static void on_bulletin(struct watch *watch, struct bulletin *bulletin)
{
	struct series *series = watch->context;
	describe_stage(series, bulletin->stage, sizeof bulletin->stage);
	warning_list_free(&bulletin->warnings);
	series->reader->watch->post(series->reader->watch, bulletin);
}

static bool is_interrupted(const struct series *series)
{
	return poll(&(struct pollfd){series->watch.stop_fd, POLLIN}, 1, 0) > 0;
}

/* Until a pair has finished, a failure leaves nothing to keep. */
static void note_failure(struct series *series, const char *reason)
{
	char stage[sizeof(struct bulletin){0}.stage];
	describe_stage(series, stage, sizeof stage);
	char *text = string_printf("%s (%s): %s", series->versus->request.commands[series->side],
				   stage, reason);
	if (series->pair <= 1)
		error_set(&series->reader->error, "%s", text);
	else
		reader_warn_as(series->reader, WARNING_COMMAND_FAILED, "%s", text);
	free(text);
}

/* Returns whether the run went to its end, and its command succeeded. */
static bool take_turn(struct series *series, struct turn *turn)
{
	struct versus *versus = series->versus;
	struct reader *reader = &turn->reader;
	if (is_interrupted(series))
		return false;
	char stage[sizeof(struct bulletin){0}.stage];
	describe_stage(series, stage, sizeof stage);
	if (versus->request.say)
		versus->request.say(stage);
	if ((versus->recorder || prepare(versus, series->side, &reader->error)) &&
	    recorder_read(versus->recorder, reader))
		turn->seconds = recorder_seconds(versus->recorder);
	recorder_close(versus->recorder);
	versus->recorder = NULL;
	const struct warning *failed = warning_list_find(&reader->warnings, WARNING_COMMAND_FAILED);
	if (failed || !reader_ok(reader))
		note_failure(series, failed ? failed->text : reader->error.text);
	return !failed && reader_ok(reader) && !reader->ended_by[ENDING_INTERRUPT];
}

/* Warnings that differ only in their figures have the same advice. */
static bool is_known(const warning_list *known, const struct warning *warning)
{
	struct text advice = warning_advice(warning);
	for (size_t i = 0; i < known->count; i++)
		if (strcmp(known->at[i].text, warning->text) == 0 ||
		    (advice.length > 0 && text_equal(advice, warning_advice(&known->at[i]))))
			return true;
	return false;
}

static void keep_turn(struct series *series, enum side side, struct turn *turn)
{
	struct reader *reader = series->reader;
	series->samples[side] += builder_count(turn->reader.builder);
	series->seconds[side] += turn->seconds;
	char *name = string_printf("%s, run %ld", side_words[side], series->pair);
	builder_join_run(reader->builder, turn->reader.builder,
			 (struct run){name, side, .wall = turn->seconds * 1e9});
	turn->reader.builder = NULL;
	free(name);
	for (size_t i = 0; i < turn->reader.warnings.count; i++)
		if (!is_known(&reader->warnings, &turn->reader.warnings.at[i]))
			warning_list_add(&reader->warnings, turn->reader.warnings.at[i]);
	for (enum ending ending = 0; ending < ENDINGS; ending++)
		reader->ended_by[ending] =
			reader->ended_by[ending] || turn->reader.ended_by[ending];
}

/* Returns whether both runs finished. */
static bool record_pair(struct series *series)
{
	struct turn turns[SIDES];
	bool finished = true;
	for (enum side side = BEFORE; side < SIDES; side++) {
		turns[side] = (struct turn){{.name = series->reader->name,
					     .watch = &series->watch,
					     .builder = builder_new(),
					     .options = series->reader->options}};
		series->side = side;
		finished = finished && take_turn(series, &turns[side]);
	}
	for (enum side side = BEFORE; side < SIDES; side++) {
		if (finished && series->pair != WARM_UP)
			keep_turn(series, side, &turns[side]);
		builder_free(turns[side].reader.builder);
		warning_list_free(&turns[side].reader.warnings);
	}
	return finished;
}

static void conclude(const struct series *series, long pairs)
{
	struct reader *reader = series->reader;
	const struct versus_request *request = &series->versus->request;
	if (pairs <= 0)
		error_set(&reader->error, "stopped before the first pair of runs had finished");
	else if (series->samples[BEFORE] == 0 || series->samples[AFTER] == 0)
		error_set(&reader->error,
			  "no samples of %s, which hardly ran on a processor; the wall time was %s "
			  "before and %s after",
			  request->commands[series->samples[BEFORE] == 0 ? BEFORE : AFTER],
			  number_quantity(series->seconds[BEFORE] / (double)pairs, "s").text,
			  number_quantity(series->seconds[AFTER] / (double)pairs, "s").text);
	else if (pairs < request->runs)
		reader_warn_as(reader, WARNING_LEFT_OUT, "stopped after %ld of %ld pairs of runs",
			       pairs, request->runs);
}

bool versus_read(void *context, struct reader *reader)
{
	struct versus *versus = context;
	const struct watch *outer = reader->watch;
	struct series series = {versus, reader};
	/* The viewer stops a recording through its watch, and a report through a signal. */
	series.watch.stop_fd = outer && outer->stop_fd >= 0 ? outer->stop_fd : versus->interrupt[0];
	series.watch.started = on_started;
	series.watch.waiting = on_waiting;
	series.watch.post = outer && outer->post ? on_bulletin : NULL;
	series.watch.context = &series;
	char **commands = versus->request.commands;
	builder_set_comparison(
		reader->builder,
		(struct comparison){{commands[BEFORE], commands[AFTER]}, .of_commands = true});
	while (series.pair <= versus->request.runs && record_pair(&series))
		series.pair++;
	conclude(&series, series.pair - 1);
	return reader_ok(reader);
}
