#include "record/look.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/clock.h"
#include "perf/waits.h"
#include "record/procfs.h"

/* A thread that sleeps for microseconds at a time wakes during most copies of its stack. */
enum { MOST_TRIES = 24 };

enum { LONGEST_LINE = 256, NO_SYSTEM_CALL = -1 };

static const char *system_call_name(long number)
{
	static const struct {
		long number;
		const char *name;
	} calls[] = {
#include "syscalls.inc"
	};
	for (size_t i = 0; i < COUNT_OF(calls); i++)
		if (calls[i].number == number)
			return calls[i].name;
	return NULL;
}

/* Reads the start of a file of the thread's. `kept` holds it open, or is -1. Sets errno on
 * failure. */
static bool read_line(const struct watched_thread *thread, const char *name, int *kept,
		      char line[LONGEST_LINE])
{
	int fd = *kept;
	if (fd < 0) {
		snprintf(line, LONGEST_LINE, "/proc/%d/task/%d/%s", thread->pid, thread->tid, name);
		fd = open(line, O_RDONLY | O_CLOEXEC);
	}
	ssize_t length = fd >= 0 ? pread(fd, line, LONGEST_LINE - 1, 0) : -1;
	int cause = errno;
	if (thread->keeps_files)
		*kept = fd;
	else if (fd >= 0)
		close(fd);
	line[MAX_OF(length, 0)] = '\0';
	errno = cause;
	return length > 0;
}

static struct schedule_counts read_counts(struct watched_thread *thread)
{
	char line[LONGEST_LINE];
	read_line(thread, "schedstat", &thread->schedstat, line);
	char *at = line;
	struct schedule_counts counts;
	counts.ran = strtoull(at, &at, 10);
	counts.delayed = strtoull(at, &at, 10);
	counts.turns = strtoull(at, &at, 10);
	return counts;
}

static bool has_not_run(struct schedule_counts now, struct schedule_counts then)
{
	return now.turns > 0 && now.turns == then.turns && now.ran == then.ran;
}

/* Returns the letter that `ps` shows. It is `X`, for dead, if the thread is gone. */
static char read_letter(const struct watched_thread *thread)
{
	char line[LONGEST_LINE];
	int fd = -1;
	const char *end_of_name = read_line(thread, "stat", &fd, line) ? strrchr(line, ')') : NULL;
	if (fd >= 0)
		close(fd);
	if (!end_of_name || end_of_name[1] != ' ')
		return 'X';
	return end_of_name[2];
}

enum whereabouts { RUNS, SLEEPS, HIDDEN };

struct position {
	long call;
	uint64_t sp, pc;
};

/* The file says `running`, or has the call's number, any arguments, and then the two registers. */
static enum whereabouts read_position(struct watched_thread *thread, struct position *position)
{
	char line[LONGEST_LINE];
	if (!read_line(thread, "syscall", &thread->syscall, line)) {
		thread->forbidden = errno == EPERM || errno == EACCES;
		return HIDDEN;
	}
	if (line[0] == 'r')
		return RUNS;
	char *at = line;
	*position = (struct position){strtol(at, &at, 10)};
	while (at[0] == ' ' && at[1] == '0') {
		position->sp = position->pc;
		position->pc = strtoull(at, &at, 16);
	}
	/* A thread that is ending has no registers left, and a 32-bit one has other calls. */
	return position->sp > UINT32_MAX ? SLEEPS : HIDDEN;
}

/* The copy ends early where the stack's memory does. */
static struct text copy_stack(struct watched_thread *thread, uint64_t sp, struct buffer *room)
{
	struct iovec here = {array_reserve(&room->bytes, LARGEST_WAIT_STACK), LARGEST_WAIT_STACK};
	struct iovec there = {.iov_len = LARGEST_WAIT_STACK};
	memcpy(&there.iov_base, &(uintptr_t){(uintptr_t)sp}, sizeof there.iov_base);
	ssize_t length = process_vm_readv(thread->tid, &here, 1, &there, 1, 0);
	thread->forbidden = length < 0 && errno == EPERM;
	return (struct text){room->bytes.at, (size_t)MAX_OF(length, 0) / WORD * WORD};
}

/* Whether the thread has slept since the counts were read, so that its stack is whole. */
static bool is_still(struct watched_thread *thread, struct position position,
		     struct schedule_counts *counts)
{
	struct schedule_counts before = *counts;
	*counts = read_counts(thread);
	if (counts->turns > 0)
		return counts->turns == before.turns;
	struct position now;
	return read_position(thread, &now) == SLEEPS && now.sp == position.sp &&
	       now.pc == position.pc;
}

/* The thread was found asleep, so this look stands for a sleep even if it wakes meanwhile. It is
 * then most likely to be caught in the same place a moment later. */
static long find_stack(struct watched_thread *thread, struct position position,
		       struct look_room *room, struct look *look)
{
	struct schedule_counts counts = look->counts;
	bool sleeps = true;
	for (int tries = 0; tries < MOST_TRIES; tries++) {
		struct text stack =
			sleeps ? copy_stack(thread, position.sp, &room->stack) : TEXT("");
		buffer_truncate(&room->script, 0);
		if (sleeps)
			script_reader_read(&room->scripts,
					   (struct script_moment){(uint32_t)thread->pid,
								  (uint32_t)thread->tid,
								  look->time},
					   &room->script);
		if (is_still(thread, position, &counts) && sleeps) {
			look->sp = position.sp;
			look->pc = position.pc;
			look->stack = stack;
			look->script = buffer_text(&room->script);
			break;
		}
		sleeps = read_position(thread, &position) == SLEEPS;
	}
	return position.call;
}

static const char *reason_for(long call, char letter)
{
	if (letter == 'T' || letter == 't')
		return "stopped";
	if (call == NO_SYSTEM_CALL)
		return "page fault";
	return system_call_name(call);
}

bool look_at(struct watched_thread *thread, const struct schedule_counts *asleep_at, bool in_haste,
	     struct look_room *room, struct look *look)
{
	*look = (struct look){clock_nanoseconds(), read_counts(thread), STATE_SLEEPING,
			      .stack = TEXT(""), .script = TEXT("")};
	bool unmoved = asleep_at && has_not_run(look->counts, *asleep_at);
	struct position position = {0};
	enum whereabouts where = unmoved && in_haste ? SLEEPS : read_position(thread, &position);
	look->same_sleep = unmoved && where == SLEEPS;
	if (where == RUNS)
		look->state = STATE_RUNNING;
	if (where == RUNS || look->same_sleep)
		return true;
	long call = where == SLEEPS ? find_stack(thread, position, room, look) : NO_SYSTEM_CALL - 1;
	char letter = read_letter(thread);
	look->reason = reason_for(call, letter);
	look->state = letter == 'D'			 ? STATE_DISK
		      : letter == 'R' && where == HIDDEN ? STATE_RUNNING
							 : STATE_SLEEPING;
	look->same_sleep = unmoved && look->state != STATE_RUNNING;
	return letter != 'X' && letter != 'Z';
}

uint64_t look_count_preemptions(const struct watched_thread *thread)
{
	return (uint64_t)procfs_status(thread->tid, "nonvoluntary_ctxt_switches");
}

void look_close(struct watched_thread *thread)
{
	if (thread->schedstat >= 0)
		close(thread->schedstat);
	if (thread->syscall >= 0)
		close(thread->syscall);
	thread->schedstat = thread->syscall = -1;
}

void look_room_free(struct look_room *room)
{
	buffer_free(&room->stack);
	buffer_free(&room->script);
	script_reader_free(&room->scripts);
}
