/* The time for which serac is held up belongs to no stack that it sees before or after. */
#include "unit/support.h"

#ifdef HAVE_PERF_EVENT
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "perf/wire.h"
#include "record/ledger.h"
#include "record/poller.h"

enum { MILLISECONDS_HELD_UP = 400 };

struct subject {
	pid_t pid;
	struct poller *poller;
};

static struct subject watch_a_sleeper(void)
{
	pid_t pid = fork();
	if (pid == 0)
		_exit(pause());
	assert_true(pid > 0);
	struct sampler sampler = {{.type = PERF_TYPE_SOFTWARE,
				   .size = sizeof sampler.attributes,
				   .sample_period = 1000000}};
	array_push(&sampler.threads, (struct sampled_thread){pid, pid});
	struct subject subject = {pid, poller_new(&sampler, NULL)};
	array_free(&sampler.threads);
	return subject;
}

static void end_sleeper(struct subject subject)
{
	kill(subject.pid, SIGKILL);
	waitpid(subject.pid, NULL, 0);
}

/* Returns the milliseconds that have been given to a stack since this was last called. */
static uint64_t take_time_in_stacks(struct subject subject)
{
	struct buffer records = {0};
	poller_take_records(subject.poller, &records);
	uint64_t weight = 0;
	for (struct text rest = buffer_text(&records); rest.length > 0;
	     rest = text_from(rest, record_header_of(rest).size)) {
		struct stretch_of_time time = wait_record_of(rest).time;
		weight += time.stack != STRETCH_NO_STACK ? time.weight : 0;
	}
	buffer_free(&records);
	return weight / 1000000;
}

TEST(a_late_first_look_stands_for_no_time)
{
	struct subject subject = watch_a_sleeper();
	poll(NULL, 0, MILLISECONDS_HELD_UP);
	poller_finish(subject.poller);
	end_sleeper(subject);
	assert_int_equal(take_time_in_stacks(subject), 0);
	poller_free(subject.poller);
}

TEST(a_thread_that_ends_unseen_leaves_no_time_to_its_last_stack)
{
	struct subject subject = watch_a_sleeper();
	while (take_time_in_stacks(subject) == 0)
		poll(NULL, 0, clock_timeout(poller_poll(subject.poller)));
	end_sleeper(subject);
	poll(NULL, 0, MILLISECONDS_HELD_UP);
	poller_finish(subject.poller);
	assert_in_range(take_time_in_stacks(subject), 0, MILLISECONDS_HELD_UP - 1);
	poller_free(subject.poller);
}
#endif
