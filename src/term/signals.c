#include "term/signals.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/pipe.h"
#include "base/signal_stack.h"

/* A handler is passed no context, so its state has to be global. */
static struct {
	atomic_int fatal;
	atomic_bool resized, suspend, continued, lent;
	int wakeup[2];
	int tty;
	struct termios modes;
	char reset_sequence[256];
	sigset_t caught;
	struct sigaction earlier[NSIG];
	struct signal_stack *stack;
} state;

static void note(int number)
{
	if (number == SIGWINCH)
		state.resized = true;
	else if (number == SIGTSTP)
		state.suspend = true;
	else if (number == SIGCONT)
		state.continued = true;
	else if (!state.lent || (number != SIGINT && number != SIGQUIT))
		state.fatal = number;
	wakeup_send(state.wakeup[1]);
}

static void restore_terminal(void)
{
	write_all(state.tty, text_of(state.reset_sequence));
	tcsetattr(state.tty, TCSANOW, &state.modes);
}

static bool was_ignored(int number)
{
	return state.earlier[number].sa_handler == SIG_IGN;
}

static void crash(int number, siginfo_t *cause, void *unused)
{
	(void)unused;
	/* Ignoring a signal holds off kill(1), but not a real fault. */
	if (was_ignored(number) && cause->si_code == SI_USER)
		return;
	restore_terminal();
	if (was_ignored(number))
		signal(number, SIG_DFL);
	else
		sigaction(number, &state.earlier[number], NULL);
	raise(number);
}

static void install(int number, struct sigaction action)
{
	action.sa_flags |= SA_RESTART;
	sigemptyset(&action.sa_mask);
	if (sigaction(number, &action, NULL) != 0)
		return;
	sigaddset(&state.caught, number);
	/* The mask is inherited, and some parents leave signals blocked. */
	sigaddset(&action.sa_mask, number);
	pthread_sigmask(SIG_UNBLOCK, &action.sa_mask, NULL);
}

/* Systems differ in the signals that they have, so any that is not named here counts as fatal. */
static void catch_signal(int number)
{
	switch (number) {
	case SIGCHLD:
	case SIGURG:
	case SIGTTIN:
	case SIGTTOU:
#if defined SIGINFO && !defined __linux__
	case SIGINFO:
	case SIGIO:
#endif
		break;
	case SIGWINCH:
	case SIGCONT:
		install(number, (struct sigaction){.sa_handler = note});
		break;
	case SIGSEGV:
	case SIGBUS:
	case SIGFPE:
	case SIGILL:
	case SIGTRAP:
	case SIGSYS:
	case SIGABRT:
		install(number, (struct sigaction){.sa_sigaction = crash,
						   .sa_flags = SA_SIGINFO | SA_ONSTACK});
		break;
	default:
		/* A signal stays ignored, as under nohup, and a profiler keeps its handler. */
		if (state.earlier[number].sa_handler == SIG_DFL)
			install(number, (struct sigaction){.sa_handler = note});
	}
}

void signals_catch(int tty)
{
	state.tty = tty;
	tcgetattr(tty, &state.modes);
	pipe_open(state.wakeup, O_NONBLOCK);
	state.stack = signal_stack_open();
	sigemptyset(&state.caught);
	for (int number = 1; number < NSIG; number++)
		if (sigaction(number, NULL, &state.earlier[number]) == 0)
			catch_signal(number);
	fatal_set_cleanup(restore_terminal);
}

void signals_release(void)
{
	fatal_set_cleanup(NULL);
	for (int number = 1; number < NSIG; number++)
		if (sigismember(&state.caught, number) == 1)
			sigaction(number, &state.earlier[number], NULL);
	signal_stack_close(state.stack);
	close(state.wakeup[0]);
	close(state.wakeup[1]);
}

void signals_set_reset_sequence(const char *sequence)
{
	snprintf(state.reset_sequence, sizeof state.reset_sequence, "%s", sequence);
}

int signals_fd(void)
{
	return state.wakeup[0];
}

struct signal_news signals_take_news(void)
{
	wakeup_drain(state.wakeup[0]);
	return (struct signal_news){
		.fatal = state.fatal,
		.resized = atomic_exchange(&state.resized, false),
		.suspend = atomic_exchange(&state.suspend, false),
		.continued = atomic_exchange(&state.continued, false),
	};
}

int signals_fatal(void)
{
	return state.fatal;
}

static void let_tstp_stop(bool stops)
{
	if (!was_ignored(SIGTSTP))
		install(SIGTSTP, (struct sigaction){.sa_handler = stops ? SIG_DFL : note});
}

void signals_suspend(void)
{
	/* A parent that has serac ignore SIGTSTP has no job control with which to continue it. */
	if (was_ignored(SIGTSTP))
		return;
	let_tstp_stop(true);
	/* Stopping serac alone would leave the shell waiting on the rest of its pipeline. */
	kill(0, SIGTSTP);
	let_tstp_stop(false);
}

void signals_lend(bool lent)
{
	state.lent = lent;
	let_tstp_stop(lent);
}
