#include "record/ledger.h"

/* Each look at a sleep pays one part in so many of what is owed. Paying all at once would give the
 * end of each sleep to the next, which may be a far shorter one. */
enum { INSTALMENTS = 4 };

/* In nanoseconds. A sleep is written each time it has doubled, so that a deadlock shows at once,
 * but at least this often. */
enum { LEAST_WRITTEN = 1000000, MOST_UNWRITTEN = 200000000 };

/* With so many turns between two looks, a thread is taking naps: sleeps far shorter than that. */
enum { TURNS_OF_NAPS = 3 };

/* A thread that is found asleep this often keeps coming back to its sleep. */
enum { LOOKS_OF_A_HABIT = 8 };

static void write_record(const struct ledger *ledger, struct stretch_of_time time,
			 const struct look *look)
{
	struct text stack = look ? look->stack : TEXT("");
	struct wait_record record = {{RECORD_WAIT, 0, (uint16_t)(sizeof record + stack.length)},
				     ledger->pid,
				     ledger->tid,
				     look ? look->sp : 0,
				     look ? look->pc : 0,
				     time};
	buffer_add(ledger->out, (struct text){(const char *)&record, sizeof record});
	buffer_add(ledger->out, stack);
}

/* Writes some time that is known only to lie before `end`. */
static void write_before(const struct ledger *ledger, uint64_t end, uint64_t weight,
			 enum thread_state state, enum stretch_stack stack)
{
	uint64_t start = MAX_OF(end - MIN_OF(weight, end), ledger->began);
	write_record(ledger,
		     (struct stretch_of_time){MIN_OF(start, end), end, weight, NULL, state, stack},
		     NULL);
}

/* `look` has the stack, if the sleep is new. */
static void write_sleep(struct ledger *ledger, const struct look *look)
{
	struct stretch_of_time *sleep = &ledger->sleep;
	if (sleep->weight > 0 || look)
		write_record(ledger, *sleep, look);
	ledger->written += sleep->weight;
	*sleep = (struct stretch_of_time){sleep->end,	    sleep->end,	  0,
					  sleep->reason,    sleep->state, STRETCH_LAST_STACK,
					  .continues = true};
}

/* Returns the weight of a look at a sleep that stands for some time, and takes it off the debt. */
static uint64_t pay(struct ledger *ledger, uint64_t interval)
{
	int64_t weight = (int64_t)interval +
			 (ledger->owed - (int64_t)interval) / (ledger->naps ? 1 : INSTALMENTS);
	weight = ledger->counts.turns > 0 ? MAX_OF(weight, 0) : (int64_t)interval;
	ledger->owed -= weight;
	return (uint64_t)weight;
}

static uint64_t growth(uint64_t now, uint64_t then)
{
	return now > then ? now - then : 0;
}

/* A sample also covers the time for which a hypervisor took the processor away. */
static uint64_t accounted_running(const struct ledger *ledger)
{
	return MAX_OF(ledger->ran, ledger->sampled);
}

static bool has_woken_once(const struct ledger *ledger, const struct look *look)
{
	return ledger->has_slept && look->counts.turns == ledger->turns_at_sleep + 1;
}

bool ledger_wonders_at_delay(const struct ledger *ledger, const struct look *look)
{
	enum { NEGLIGIBLE = 200 }; /* parts of the time */
	return ledger->has_slept && ledger->looks_since_sleep < LOOKS_OF_A_HABIT &&
	       !has_woken_once(ledger, look) &&
	       growth(look->counts.delayed, ledger->counts.delayed) * NEGLIGIBLE >
		       look->time - ledger->looked_at;
}

/* The kernel does not tell where a runnable thread is. One that has just woken is still where it
 * slept, and of any other the stack is unknown. */
static void add_delay(struct ledger *ledger, const struct look *look, uint64_t delay, bool woken)
{
	uint64_t *unwritten = woken ? &ledger->woken_delay : &ledger->other_delay;
	*unwritten += delay;
	if (*unwritten < LEAST_WRITTEN)
		return;
	write_before(ledger, look->state == STATE_RUNNING ? look->time : ledger->looked_at,
		     *unwritten, STATE_RUNNABLE, woken ? STRETCH_LAST_STACK : STRETCH_NO_STACK);
	*unwritten = 0;
}

static void take_counts(struct ledger *ledger, const struct look *look, bool only_woken)
{
	struct schedule_counts earlier = ledger->has_counts ? ledger->counts : look->counts;
	uint64_t delay = growth(look->counts.delayed, earlier.delayed);
	ledger->ran += growth(look->counts.ran, earlier.ran);
	/* What a thread did before its first counts is unknown, and so is nobody's debt. */
	uint64_t busy = accounted_running(ledger) - ledger->running + delay;
	if (ledger->has_counts || look->state != STATE_RUNNING)
		ledger->owed += (int64_t)(look->time - ledger->looked_at) - (int64_t)busy;
	ledger->running = accounted_running(ledger);
	if (delay > 0)
		add_delay(ledger, look, delay, only_woken || has_woken_once(ledger, look));
	ledger->counts = look->counts;
	ledger->has_counts = true;
}

static void begin_sleep(struct ledger *ledger, const struct look *look)
{
	uint64_t weight = pay(ledger, look->time - ledger->looked_at);
	ledger->sleep = (struct stretch_of_time){ledger->looked_at, look->time,	 weight,
						 look->reason,	    look->state, STRETCH_NEW_STACK};
	ledger->written = 0;
	ledger->has_slept = true;
	ledger->turns_at_sleep = look->counts.turns;
	write_sleep(ledger, look);
}

static void continue_sleep(struct ledger *ledger, uint64_t time, uint64_t weight)
{
	ledger->sleep.end = time;
	ledger->sleep.weight += weight;
	if (ledger->sleep.weight >= MIN_OF(ledger->written, MOST_UNWRITTEN))
		write_sleep(ledger, NULL);
}

/* The timer that wakes serac also ends any nap that is nearly over, so looks miss a third of them.
 * That debt must not be left to whatever sleep comes next. */
static void add_missed_naps(struct ledger *ledger, const struct look *look)
{
	ledger->sleep.end = look->time;
	ledger->sleep.weight = pay(ledger, 0);
	write_sleep(ledger, NULL);
}

static void write_off_gap(struct ledger *ledger, const struct look *look)
{
	if (ledger->counts.turns > 0 && ledger->owed > 0)
		write_before(ledger, look->time, (uint64_t)ledger->owed, STATE_SLEEPING,
			     STRETCH_NO_STACK);
	ledger->owed = 0;
	ledger->naps = false;
	ledger->looked_at = look->time;
}

/* A look that was put off stands for more time than the looks that began the sleep, so the sleep
 * must get its share: all the time slept if there can have been no other, and else half. */
static void share_gap(struct ledger *ledger, const struct look *look, bool naps)
{
	uint64_t gap = look->time - ledger->looked_at;
	uint64_t slept =
		ledger->counts.turns > 0 ? MIN_OF((uint64_t)MAX_OF(ledger->owed, 0), gap) : gap;
	uint64_t share = look->state == STATE_RUNNING && !naps ? slept : slept / 2;
	ledger->owed -= (int64_t)share;
	ledger->sleep.weight = share;
	ledger->sleep.end = ledger->looked_at += share;
	write_sleep(ledger, NULL);
}

void ledger_add_look(struct ledger *ledger, const struct look *look, bool only_woken)
{
	if (look->time <= ledger->looked_at)
		return;
	if (ledger->asleep && !look->same_sleep)
		write_sleep(ledger, NULL);
	bool naps =
		ledger->has_counts && look->counts.turns >= ledger->counts.turns + TURNS_OF_NAPS;
	take_counts(ledger, look, only_woken);
	if (look->is_late && !look->same_sleep)
		write_off_gap(ledger, look);
	else if (look->was_put_off && !look->same_sleep && ledger->asleep)
		share_gap(ledger, look, naps);
	ledger->asleep = look->state != STATE_RUNNING;
	ledger->naps = naps && (ledger->asleep || ledger->naps);
	ledger->looks_since_sleep = ledger->asleep ? 0 : ledger->looks_since_sleep + 1;
	if (look->same_sleep)
		continue_sleep(ledger, look->time, pay(ledger, look->time - ledger->looked_at));
	else if (ledger->asleep)
		begin_sleep(ledger, look);
	else if (ledger->naps && ledger->looks_since_sleep < LOOKS_OF_A_HABIT)
		add_missed_naps(ledger, look);
	ledger->looked_at = look->time;
}

void ledger_add_unsampled(struct ledger *ledger, uint64_t period)
{
	/* The samples lag behind by up to a period on each processor. */
	uint64_t missing = growth(ledger->ran, ledger->sampled + ledger->unsampled + 2 * period);
	if (missing < period)
		return;
	write_before(ledger, ledger->looked_at, missing, STATE_RUNNING, STRETCH_NO_STACK);
	ledger->unsampled += missing;
}

void ledger_close(struct ledger *ledger, uint64_t time)
{
	if (ledger->asleep) {
		uint64_t tail = growth(time, ledger->looked_at);
		ledger->sleep.end += tail;
		ledger->sleep.weight += tail;
		write_sleep(ledger, NULL);
	}
	if (ledger->woken_delay > 0)
		write_before(ledger, ledger->looked_at, ledger->woken_delay, STATE_RUNNABLE,
			     STRETCH_LAST_STACK);
	if (ledger->other_delay > 0)
		write_before(ledger, ledger->looked_at, ledger->other_delay, STATE_RUNNABLE,
			     STRETCH_NO_STACK);
	/* While a thread runs its counts lag, and so it seems to be owed up to a tick of the
	 * kernel's. */
	enum { LONGEST_TICK = 10000000 };
	if (ledger->counts.turns > 0 &&
	    ledger->owed > (ledger->asleep ? LEAST_WRITTEN : LONGEST_TICK))
		write_before(ledger, ledger->looked_at, (uint64_t)ledger->owed, STATE_SLEEPING,
			     STRETCH_NO_STACK);
}
