#include "base/temporary.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"

static const int watched[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

/* A handler is passed no context, so its state has to be global. */
static struct {
	const char *path;
	struct sigaction earlier[COUNT_OF(watched)];
	fatal_cleanup *earlier_cleanup;
} state;

static void remove_and_die(int number)
{
	unlink(state.path);
	signal(number, SIG_DFL);
	raise(number);
}

static void remove_and_clean_up(void)
{
	unlink(state.path);
	if (state.earlier_cleanup)
		state.earlier_cleanup();
}

int temporary_create(char *path)
{
	int fd = mkostemp(path, O_CLOEXEC);
	if (fd < 0)
		return fd;
	state.path = path;
	state.earlier_cleanup = fatal_set_cleanup(remove_and_clean_up);
	for (size_t i = 0; i < COUNT_OF(watched); i++) {
		sigaction(watched[i], NULL, &state.earlier[i]);
		/* Only a signal that has its default action needs a handler. If it has one already,
		 * the caller will reach temporary_end(). */
		if (watched[i] == SIGXFSZ)
			signal(watched[i], SIG_IGN);
		else if (state.earlier[i].sa_handler == SIG_DFL)
			signal(watched[i], remove_and_die);
	}
	return fd;
}

void temporary_end(bool remove)
{
	if (remove)
		unlink(state.path);
	for (size_t i = 0; i < COUNT_OF(watched); i++)
		sigaction(watched[i], &state.earlier[i], NULL);
	fatal_set_cleanup(state.earlier_cleanup);
}
