/* The method by which waiting is measured, on a simulated thread whose truth is known. */
#include "unit/support.h"

#ifdef HAVE_PERF_EVENT
#include <math.h>

#include "record/ledger.h"

#define MICROSECOND UINT64_C(1000)
#define MILLISECOND UINT64_C(1000000)

enum { PLACES = 4 };

/* A thread sleeps at a place, waits for a processor and runs, some times over. */
struct phase {
	uint64_t sleep, delay, run;
	int times;
};

struct simulation {
	struct ledger ledger;
	struct buffer records;
	struct schedule_counts counts;
	uint64_t now, next_look, seed;
	double slept[PLACES];
};

/* Lets some time pass. `place` is 0 unless the thread sleeps. */
static void pass(struct simulation *thread, uint64_t time, uint64_t place)
{
	thread->now += time;
	for (bool seen = false; thread->next_look < thread->now; seen = true) {
		struct look look = {
			thread->next_look, thread->counts, place ? STATE_SLEEPING : STATE_RUNNING,
			place && seen,	   .pc = place,	   .stack = TEXT("")};
		ledger_add_look(&thread->ledger, &look, true);
		thread->next_look +=
			(uint64_t)(2000 + random_below(&thread->seed, 4000)) * MICROSECOND;
	}
}

static void play(struct simulation *thread, struct phase phase, uint64_t place)
{
	for (int i = 0; i < phase.times; i++) {
		pass(thread, phase.sleep, place);
		thread->slept[place] += (double)phase.sleep;
		pass(thread, phase.delay, 0);
		thread->counts.delayed += phase.delay;
		thread->counts.turns++;
		pass(thread, phase.run, 0);
		thread->counts.ran += phase.run;
	}
}

struct findings {
	double slept[PLACES], runnable;
	size_t sleeps; /* that are not continued from another */
};

static struct findings read_records(struct text records)
{
	struct findings found = {{0}};
	for (uint64_t place = 0; records.length > 0;
	     records = text_from(records, sizeof(struct wait_record))) {
		struct wait_record record = wait_record_of(records);
		place = record.time.stack == STRETCH_NEW_STACK ? record.pc : place;
		if (record.time.state == STATE_RUNNABLE)
			found.runnable += (double)record.time.weight;
		else
			found.slept[record.time.stack == STRETCH_NO_STACK ? 0 : place] +=
				(double)record.time.weight;
		found.sleeps += record.time.stack == STRETCH_NEW_STACK;
	}
	return found;
}

/* Plays two phases in turn, for some seconds, and holds what is found to the truth. */
static size_t assert_measures(struct phase first, struct phase second, double seconds)
{
	struct findings found = {{0}};
	for (uint64_t seed = 1; seed <= SEEDS; seed++) {
		struct simulation thread = {
			.counts.turns = 1, .now = 1, .next_look = MILLISECOND, .seed = seed};
		thread.ledger = (struct ledger){1, 1, &thread.records, 1, 1, true};
		while ((double)thread.now < seconds * 1e9) {
			play(&thread, first, 1);
			play(&thread, second, 2);
		}
		ledger_close(&thread.ledger, thread.now);
		found = read_records(buffer_text(&thread.records));
		for (int place = 1; place <= 2; place++)
			assert_true(fabs(found.slept[place] - thread.slept[place]) <=
				    0.1 * thread.slept[place]);
		double wall = found.slept[0] + found.slept[1] + found.slept[2] + found.runnable +
			      (double)thread.counts.ran;
		assert_true(fabs(wall / (double)thread.now - 1) < 0.02);
		buffer_free(&thread.records);
	}
	return found.sleeps;
}

TEST(long_sleeps_are_measured_and_each_is_one_stretch)
{
	struct phase lock = {300 * MILLISECOND, 50 * MICROSECOND, MILLISECOND, 1};
	struct phase reply = {100 * MILLISECOND, 50 * MICROSECOND, 20 * MILLISECOND, 1};
	assert_int_equal(assert_measures(lock, reply, 2), 10);
}

TEST(naps_are_measured_beside_long_sleeps)
{
	struct phase naps = {150 * MICROSECOND, 10 * MICROSECOND, 20 * MICROSECOND, 300};
	assert_measures(naps, (struct phase){60 * MILLISECOND, 0, 30 * MILLISECOND, 1}, 3);
}

TEST(a_short_sleep_is_not_swallowed_by_the_long_one_before_it)
{
	struct phase pause = {50 * MILLISECOND, 0, 6 * MILLISECOND, 1};
	assert_measures(pause, (struct phase){3 * MILLISECOND, 0, 6 * MILLISECOND, 1}, 60);
}

TEST(time_spent_runnable_is_not_taken_for_sleep)
{
	struct phase starved = {20 * MILLISECOND, 30 * MILLISECOND, MILLISECOND, 1};
	assert_measures(starved, (struct phase){40 * MILLISECOND, 0, MILLISECOND, 1}, 20);
}
#endif
