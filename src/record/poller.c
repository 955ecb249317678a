#include "record/poller.h"

#include <math.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "perf/sample.h"
#include "record/ledger.h"

/* In seconds, on average. Each pause is up to half of this longer or shorter, so that the looks do
 * not keep step with a timer of the target's. */
static const double usual_pause = 0.004;

/* In seconds. A look that comes later than this tells nothing of the time that it missed. */
static const double longest_delay = 0.25;

/* The share of a processor that the looks may take, and the seconds by which they may overdraw it,
 * as the first looks at a thousand threads do. */
static const double budget = 0.025, overdraft = 0.15;

/* The rings must be emptied between so many looks. */
enum { LOOKS_AT_A_TIME = 200 };

/* With more threads than this, a sleeping one gets only the cheapest of looks, and those are put
 * off by a part of the time that it has slept. */
enum { FEW_THREADS = 32, PARTS_OF_A_SLEEP = 10 };

/* However long threads have slept, they share so many looks a second. */
enum { IDLE_LOOKS = 1000 };

struct polled_thread {
	struct watched_thread watched;
	struct ledger ledger;
	uint64_t preemptions, turns; /* when the first were last counted */
	uint64_t put_off_until;	     /* or 0 */
	bool has_woken;		     /* from a sleep that was seen */
	bool ended;
};

struct poller {
	ARRAY(struct polled_thread) threads;
	struct id_map by_tid; /* gives the index, plus 1 */
	size_t ended;	      /* how many of the threads have */
	size_t most_with_files;
	struct events events; /* to parse records with */
	bool forbidden;
	pid_t shell;	      /* that is left out, or 0 */
	unsigned shell_execs; /* the first made it the shell */
	struct buffer records;
	struct look_room room;

	size_t next;	     /* the thread to look at */
	double due;	     /* when to */
	uint64_t resumed_at; /* when serac was last found to have been held up, or 0 */
	double debt;	     /* in seconds of work, which the pauses pay off */
	unsigned short random[3];
};

/* Returns NULL unless it is alive. */
static struct polled_thread *find(const struct poller *poller, uint32_t tid)
{
	uint32_t place = id_map_find(&poller->by_tid, tid);
	return place > 0 && !poller->threads.at[place - 1].ended ? &poller->threads.at[place - 1]
								 : NULL;
}

/* A thread that `is_new` has not run before that time. */
static struct polled_thread *add(struct poller *poller, uint32_t pid, uint32_t tid, uint64_t time,
				 bool is_new)
{
	size_t index = id_map_intern(&poller->by_tid, tid, (uint32_t)poller->threads.count + 1) - 1;
	poller->ended -= index < poller->threads.count;
	array_set(&poller->threads, index,
		  ((struct polled_thread){{(pid_t)pid, (pid_t)tid,
					   poller->threads.count < poller->most_with_files, -1, -1},
					  {pid, tid, &poller->records, time, time, is_new}}));
	return &poller->threads.at[index];
}

static bool is_overdue(const struct poller *poller, double now)
{
	return now > poller->due + longest_delay;
}

/* Makes the next look due now, and tells whether serac has been held up since the last was due. It
 * may be suspended at any moment, so this is asked after every look. */
static bool catch_up(struct poller *poller)
{
	double now = clock_now();
	bool was_held_up = is_overdue(poller, now);
	if (was_held_up)
		poller->resumed_at = clock_nanoseconds();
	poller->due = now;
	return was_held_up;
}

/* Whether serac has been held up since it last looked at a thread. */
static bool has_missed(const struct poller *poller, const struct polled_thread *thread)
{
	return thread->ledger.looked_at < poller->resumed_at || is_overdue(poller, clock_now());
}

static void end(struct poller *poller, struct polled_thread *thread, uint64_t time)
{
	/* A thread must wake to end, and may have done so at any time that serac missed. */
	struct look unseen = {time, thread->ledger.counts, STATE_RUNNING, .is_late = true};
	if (has_missed(poller, thread))
		ledger_add_look(&thread->ledger, &unseen, false);
	ledger_close(&thread->ledger, time);
	look_close(&thread->watched);
	thread->ended = true;
	poller->ended++;
}

struct poller *poller_new(const struct sampler *sampler, struct interpreted *interpreted)
{
	struct poller *poller = xcalloc(1, sizeof *poller);
	poller->room.scripts.interpreted = interpreted;
	poller->due = clock_now();
	struct rlimit files = {0};
	getrlimit(RLIMIT_NOFILE, &files);
	/* Each takes two, and half of the spare ones are left for other uses. */
	poller->most_with_files =
		(files.rlim_cur - MIN_OF(sampler->events.count, files.rlim_cur)) / 4;
	events_add(&poller->events, sampler_attributes(sampler), TEXT(""));
	/* A command is heard of when it calls exec. */
	uint64_t now = clock_nanoseconds();
	for (size_t i = 0; !sampler->attributes.enable_on_exec && i < sampler->threads.count; i++)
		if (!find(poller, (uint32_t)sampler->threads.at[i].tid))
			add(poller, (uint32_t)sampler->threads.at[i].pid,
			    (uint32_t)sampler->threads.at[i].tid, now, false);
	return poller;
}

void poller_leave_out_shell(struct poller *poller, pid_t pid)
{
	poller->shell = pid;
}

void poller_free(struct poller *poller)
{
	if (!poller)
		return;
	for (size_t i = 0; i < poller->threads.count; i++)
		look_close(&poller->threads.at[i].watched);
	array_free(&poller->threads);
	id_map_free(&poller->by_tid);
	events_free(&poller->events);
	buffer_free(&poller->records);
	look_room_free(&poller->room);
	free(poller);
}

/* Any record of a thread makes up for one of its start that was lost. */
static struct polled_thread *find_or_add(struct poller *poller, uint32_t pid, uint32_t tid,
					 uint64_t time)
{
	struct polled_thread *thread = find(poller, tid);
	return thread ? thread : add(poller, pid, tid, time, false);
}

static void hear_fork_or_exit(struct poller *poller, struct text record)
{
	struct fields fields = record_fields(record);
	uint32_t pid = take_u32(&fields);
	take_u32(&fields);
	uint32_t tid = take_u32(&fields);
	take_u32(&fields);
	uint64_t time = take_u64(&fields);
	struct polled_thread *thread = find(poller, tid);
	bool starts = record_header_of(record).type == RECORD_FORK;
	if (thread && !starts)
		end(poller, thread, time);
	else if (!thread && starts)
		add(poller, pid, tid, time, true);
}

static void hear_name(struct poller *poller, uint32_t pid, uint32_t tid, uint64_t time)
{
	if ((pid_t)tid == poller->shell && poller->shell_execs++ == 0)
		return;
	poller->shell = (pid_t)tid == poller->shell ? 0 : poller->shell;
	find_or_add(poller, pid, tid, time);
}

void poller_hear(struct poller *poller, struct text record)
{
	const struct event *event = poller->events.list.at[0];
	unsigned type = record_header_of(record).type;
	struct perf_sample sample;
	if (type == RECORD_FORK || type == RECORD_EXIT)
		hear_fork_or_exit(poller, record);
	else if (type == RECORD_SAMPLE && perf_sample_parse(event, record, &sample) &&
		 (pid_t)sample.tid != poller->shell)
		find_or_add(poller, sample.pid, sample.tid, sample.time)->ledger.sampled +=
			sample.period;
	else if (type == RECORD_COMM && event_task(event, record, &sample.pid, &sample.tid))
		hear_name(poller, sample.pid, sample.tid, event_time(event, record));
}

/* Whether the thread's turns, since this was last asked, nearly all began with its waking. */
static bool was_only_woken(struct polled_thread *thread, const struct look *look)
{
	enum { TURNS_FOR_A_PREEMPTION = 4 };
	uint64_t preemptions = look_count_preemptions(&thread->watched);
	bool only = (preemptions - thread->preemptions) * TURNS_FOR_A_PREEMPTION <=
		    look->counts.turns - thread->turns;
	thread->preemptions = preemptions;
	thread->turns = look->counts.turns;
	return only;
}

/* Until a thread first wakes, each look at it comes twice as late as the one before. */
static void put_off(struct poller *poller, struct polled_thread *thread, uint64_t time)
{
	double longest = (double)(poller->threads.count - poller->ended) / IDLE_LOOKS;
	double slept = (double)(thread->ledger.written + thread->ledger.sleep.weight) / 1e9;
	double delay = fmin(thread->has_woken ? slept / PARTS_OF_A_SLEEP : slept, longest);
	if (delay > usual_pause)
		thread->put_off_until =
			time + (uint64_t)(1e9 * delay * (0.5 + erand48(poller->random)));
}

static void look(struct poller *poller, struct polled_thread *thread)
{
	struct ledger *ledger = &thread->ledger;
	struct look seen;
	bool has_many = poller->threads.count - poller->ended > FEW_THREADS;
	const struct schedule_counts *asleep_at = ledger->asleep ? &ledger->counts : NULL;
	bool lives = look_at(&thread->watched, asleep_at, has_many, &poller->room, &seen);
	/* A look that was held up may have its time from before that, and its stack from after. */
	if (catch_up(poller) && lives)
		lives = look_at(&thread->watched, asleep_at, has_many, &poller->room, &seen);
	if (!lives) {
		end(poller, thread, seen.time);
		return;
	}
	buffer_add(&poller->records, seen.script);
	seen.is_late = has_missed(poller, thread);
	seen.was_put_off = thread->put_off_until != 0;
	thread->has_woken = thread->has_woken || (ledger->asleep && !seen.same_sleep);
	/* A thread that is ending hides its stack from anyone, but does not stay asleep. */
	poller->forbidden = poller->forbidden || (thread->watched.forbidden && seen.same_sleep);
	ledger_add_look(ledger, &seen,
			ledger_wonders_at_delay(ledger, &seen) && was_only_woken(thread, &seen));
	ledger_add_unsampled(ledger, poller->events.list.at[0]->period);
	thread->put_off_until = 0;
	if (has_many && seen.same_sleep)
		put_off(poller, thread, seen.time);
}

static void forget_ended(struct poller *poller)
{
	size_t kept = 0;
	id_map_free(&poller->by_tid);
	for (size_t i = 0; i < poller->threads.count; i++) {
		if (poller->threads.at[i].ended)
			continue;
		poller->threads.at[kept++] = poller->threads.at[i];
		id_map_intern(&poller->by_tid, (uint64_t)poller->threads.at[i].watched.tid,
			      (uint32_t)kept);
	}
	poller->threads.count = kept;
	poller->ended = 0;
}

static void end_pass(struct poller *poller)
{
	double pause = fmax(usual_pause, (poller->debt - overdraft) / budget) *
		       (0.5 + erand48(poller->random));
	poller->due += pause;
	poller->debt = fmax(0, poller->debt - pause * budget);
	poller->next = 0;
	if (2 * poller->ended > poller->threads.count)
		forget_ended(poller);
}

double poller_poll(struct poller *poller)
{
	if (clock_now() < poller->due)
		return poller->due;
	double worked = clock_worked();
	catch_up(poller);
	uint64_t now = clock_nanoseconds();
	for (size_t looks = 0; poller->next < poller->threads.count && looks < LOOKS_AT_A_TIME;
	     poller->next++) {
		struct polled_thread *thread = &poller->threads.at[poller->next];
		if (!thread->ended && thread->put_off_until <= now) {
			look(poller, thread);
			looks++;
		}
	}
	poller->debt += clock_worked() - worked;
	if (poller->next == poller->threads.count)
		end_pass(poller);
	return poller->due;
}

void poller_finish(struct poller *poller)
{
	uint64_t now = clock_nanoseconds();
	for (size_t i = 0; i < poller->threads.count; i++) {
		struct polled_thread *thread = &poller->threads.at[i];
		if (!thread->ended)
			look(poller, thread);
		if (!thread->ended)
			end(poller, thread, now);
	}
}

void poller_take_records(struct poller *poller, struct buffer *out)
{
	buffer_add(out, buffer_text(&poller->records));
	buffer_truncate(&poller->records, 0);
}

bool poller_was_forbidden(const struct poller *poller)
{
	return poller->forbidden;
}
