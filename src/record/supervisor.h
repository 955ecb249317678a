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
	atomic_int signal;	    /* the last that was sent to its process group, or 0 */
	atomic_size_t left_running; /* processes that go on after the recording */
	struct output_tail output;
};

struct supervisor_plan {
	char *const *command;
	bool captures; /* the command's output; otherwise that goes to standard error */
	int lifeline;  /* one byte lets the command call exec, and the pipe's end ends it */
	int news; /* gets one byte when there is a process, and is closed when that has ended */
	struct supervision *shared;
};

/* Is the whole life of a process that was forked from one with a single thread. */
_Noreturn void supervisor_run(const struct supervisor_plan *plan);

#endif
