/* Signals while serac holds the terminal. Handlers only take note, for the event loop to act on,
 * except after a crash, when there is no loop left to restore the terminal. */
#ifndef SERAC_TERM_SIGNALS_H
#define SERAC_TERM_SIGNALS_H

#include <stdbool.h>

struct signal_news {
	int fatal; /* a signal that asks serac to end, or 0 */
	bool resized;
	bool suspend; /* sent from outside; ^Z itself arrives as a key */
	bool continued;
};

/* Catches every signal that would end serac; one that is ignored stays so. On a crash or a
 * fatal(), `tty` gets back the modes that it has now. For that to follow a stack overflow, a thread
 * other than the caller needs base/signal_stack.h. */
void signals_catch(int tty);
void signals_release(void);

/* Keeps a copy of the bytes that a crash or a fatal() writes to the terminal to reset it. */
void signals_set_reset_sequence(const char *sequence);

/* Returns a descriptor that is readable when there is news. */
int signals_fd(void);

/* Each piece of news is reported once, except `fatal`, which stays set. */
struct signal_news signals_take_news(void);
int signals_fatal(void);

/* Stops the whole pipeline, as ^Z would, and returns when it is continued. */
void signals_suspend(void);

/* Says whether another program has the terminal. If so, serac ignores ^C, and ^Z stops both. */
void signals_lend(bool lent);

#endif
