/* The process that stands between serac and a command. It is in a session of its own and blocks
 * every signal, so that it goes on when serac is stopped or killed. It takes in the command's
 * output. If the command still runs when serac lets go of a pipe, it ends the command's process
 * group. It signals nothing else, so a daemon that the command started goes on.
 *
 *	serac  --- lifeline -->  supervisor  <-- output ---  command
 *	       <---- news -----
 */
#ifndef SERAC_RECORD_SUPERVISOR_H
#define SERAC_RECORD_SUPERVISOR_H

#include <sys/types.h>

#include "record/output_tail.h"

/* This lies in shared memory, and starts zeroed. */
struct supervision {
	pid_t command;	   /* or -1; set before the first byte of news */
	atomic_int cause;  /* the errno with which fork or exec failed */
	atomic_bool ended; /* the command has ended by itself, with this status from wait() */
	atomic_int status;
	_Atomic double started, stopped; /* by clock_now() */
	atomic_int signal;		 /* the last that was sent to its process group, or 0 */
	atomic_size_t left_running;	 /* processes that go on after the recording */
	struct output_tail output;
};

struct supervisor_plan {
	char *const *command;
	bool captures; /* the command's output; otherwise that goes to standard error */
	bool repeated; /* as in struct record_request */
	/* The end of a pipe to read. serac writes a byte when the command may start, and closes the
	 * pipe to have it ended. */
	int lifeline;
	/* The end of a pipe to write. The supervisor writes a byte once `shared->command` is set,
	 * and closes the pipe when the command has ended. */
	int news;
	struct supervision *shared;
};

/* Runs the supervisor, in a process that has just been forked. Any other thread of serac's may
 * have held a lock then, so it takes none but those that the C library releases at a fork. */
_Noreturn void supervisor_run(const struct supervisor_plan *plan);

#endif
