/* Processes: other programs, run without a shell, and the signals that end this one. */
#ifndef SERAC_BASE_PROCESS_H
#define SERAC_BASE_PROCESS_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

/* Starts argv[0], found on PATH, with the three descriptors as its standard input, output and
 * error (-1 for /dev/null) and default signal handling. Returns -1 and sets errno on failure. */
pid_t process_start(char *const argv[], int input, int output, int errors);

/* Waits for the process and tells whether it exited with status 0. */
bool process_succeeded(pid_t process);

/* Blocks SIGHUP, SIGINT and SIGTERM in the calling thread, and returns its earlier mask. */
sigset_t process_block_ending_signals(void);

/* Ends serac by a signal, even one that is blocked or ignored, so that its parent sees why. */
_Noreturn void process_die_of(int number);

#endif
