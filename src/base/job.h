/* Another program at work for serac, which can be waited for a little at a time. What it writes
 * goes to temporary files, so neither it nor a child that it leaves behind can block serac. */
#ifndef SERAC_BASE_JOB_H
#define SERAC_BASE_JOB_H

#include <stdio.h>
#include <sys/types.h>

#include "base/buffer.h"

/* A zeroed one has not been started. */
struct job {
	const char *program;
	pid_t process; /* 0 once it has ended */
	int status;    /* as waitpid() gave it then */
	FILE *output, *remarks;
};

/* Starts argv[0], which must outlast the job, without a shell. Its standard input is a regular file
 * that holds `input`. A job that fails to start needs job_end() too. */
bool job_start(struct job *job, char *const argv[], struct text input, struct error *error);

/* Waits for so long at most, and tells whether the job has ended. */
bool job_await(struct job *job, double seconds);

/* For a job that has ended. If it succeeded, this appends its output to any buffer. Otherwise the
 * error has the last line of its own message. */
bool job_result(struct job *job, struct buffer *output, struct error *error);

/* Kills the job if it still runs, and zeroes it. */
void job_end(struct job *job);

#endif
