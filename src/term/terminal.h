/* The terminal as a place to show a grid. Only this module uses ncurses. serac draws on /dev/tty,
 * so standard input and output may be pipes. */
#ifndef SERAC_TERM_TERMINAL_H
#define SERAC_TERM_TERMINAL_H

#include "widgets/grid.h"

struct terminal;

/* Opens /dev/tty and chooses a description for it, but changes nothing: a producer may still be
 * asking for a password there. The call may set an environment variable, so make it before any
 * thread starts. Returns NULL on failure. */
struct terminal *terminal_open(bool unicode, bool mouse, struct error *error);

/* Gives the terminal back, if it was taken. */
void terminal_close(struct terminal *terminal);

/* Takes over the screen, the keyboard and signals, unless it has already. */
void terminal_take(struct terminal *terminal);

/* Gives the screen back for a while, and takes it again. */
void terminal_leave(struct terminal *terminal);
void terminal_return(struct terminal *terminal);

int terminal_fd(const struct terminal *terminal);
const char *terminal_type(const struct terminal *terminal);

/* The functions below need the terminal to have been taken. */
struct medium terminal_medium(const struct terminal *terminal);
void terminal_size(struct terminal *terminal, int *width, int *height);

/* Sends what differs from the last grid shown; everything, after terminal_forget(). */
void terminal_show(struct terminal *terminal, const struct grid *grid);
void terminal_forget(struct terminal *terminal);

#endif
