#include "term/terminal.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/pipe.h"
#include "term/signals.h"

#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
/* Mode 1002 reports drags too; a terminal that lacks it keeps 1000, which reports clicks. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"

enum { LARGEST_SIDE = 2000 };

/* This is fallback.ti, compiled into a form that ncurses takes from $TERMINFO. */
static const char fallback_description[] =
#include "fallback.inc"
	;

struct terminal {
	FILE *tty;
	const char *type;
	SCREEN *screen; /* NULL until taken */
	struct medium medium;
	bool mouse;
	bool pairs_exhausted;
	bool forgotten; /* what is on the screen is not known */
	bool left;	/* it has been given back for a while */
};

static bool is_described(const char *type, int fd)
{
	int status = 0;
	return type && setupterm(type, fd, &status) == OK;
}

static bool choose_type(struct terminal *terminal, struct error *error)
{
	int fd = fileno(terminal->tty);
	terminal->type = getenv("TERM");
	if (!is_described(terminal->type, fd)) {
		setenv("TERMINFO", fallback_description, 1);
		terminal->type = "serac-fallback";
		if (!is_described(terminal->type, fd))
			return error_set(
				error, "no description of this terminal; set TERM, or use --print");
	}
	bool addressable = tigetstr("cup") != NULL;
	del_curterm(cur_term);
	return addressable ||
	       error_set(error, "a '%s' terminal cannot show the viewer; use --print or --top",
			 terminal->type);
}

/* An empty chroot has no /dev/tty, and `su -c` none that opens, though both run on a terminal. */
static FILE *open_tty(void)
{
	FILE *tty = fopen("/dev/tty", "r+e");
	if (!tty && isatty(STDOUT_FILENO))
		tty = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "r+");
	return tty;
}

struct terminal *terminal_open(bool unicode, bool mouse, struct error *error)
{
	FILE *tty = open_tty();
	if (!tty) {
		error_set(error, "no terminal to show the viewer on; over SSH use `ssh -t`, or "
				 "else --print");
		return NULL;
	}
	struct terminal *terminal = xcalloc(1, sizeof *terminal);
	*terminal = (struct terminal){.tty = tty, .medium.unicode = unicode, .mouse = mouse};
	if (choose_type(terminal, error))
		return terminal;
	terminal_close(terminal);
	return NULL;
}

int terminal_fd(const struct terminal *terminal)
{
	return fileno(terminal->tty);
}

const char *terminal_type(const struct terminal *terminal)
{
	return terminal->type;
}

struct medium terminal_medium(const struct terminal *terminal)
{
	return terminal->medium;
}

static const char *modes_off(const struct terminal *terminal)
{
	return terminal->mouse ? MOUSE_OFF PASTE_OFF : PASTE_OFF;
}

static void set_modes(const struct terminal *terminal, bool on)
{
	const char *modes_on = terminal->mouse ? PASTE_ON MOUSE_ON : PASTE_ON;
	write_all(terminal_fd(terminal), text_of(on ? modes_on : modes_off(terminal)));
}

static void set_reset_sequence(const struct terminal *terminal)
{
	static const char *const capabilities[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
	struct buffer reset_sequence = {0};
	buffer_add(&reset_sequence, text_of(modes_off(terminal)));
	for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
		const char *sequence = tigetstr(capabilities[i]);
		if (sequence) /* less any padding, which only ncurses understands */
			buffer_add(
				&reset_sequence,
				text_before(text_of(sequence), text_find(text_of(sequence), "$<")));
	}
	signals_set_reset_sequence(buffer_string(&reset_sequence));
	buffer_free(&reset_sequence);
}

static enum gamut start_colors(void)
{
	const char *no_color = getenv("NO_COLOR");
	if ((no_color && *no_color) || !has_colors() || start_color() != OK ||
	    use_default_colors() != OK || COLORS < 8)
		return GAMUT_NONE;
	if (COLORS >= 1 << 24)
		return GAMUT_DIRECT;
	return COLORS >= 256 ? GAMUT_256 : GAMUT_8;
}

static void send_frames_in_bulk(const struct terminal *terminal)
{
	/* Until it has once come back from endwin(), ncurses writes at every jump of the cursor,
	 * which makes hundreds of packets of one frame. */
	endwin();
	doupdate();
	/* ncurses needs nothing translated, so the kernel need not look at each byte. */
	struct termios modes;
	if (tcgetattr(terminal_fd(terminal), &modes) != 0)
		return;
	modes.c_oflag &= ~(tcflag_t)OPOST;
	tcsetattr(terminal_fd(terminal), TCSANOW, &modes);
	def_prog_mode();
}

/* DEC's terminals, vt52 to vt525, know nothing of UTF-8. `vte` is GNOME's emulator, which does. */
static bool is_dec_terminal(const char *type)
{
	return text_starts(text_of(type), "vt") && is_digit(type[2]);
}

void terminal_take(struct terminal *terminal)
{
	if (terminal->screen)
		return;
	/* Signals are caught first, or ncurses installs handlers that would leave the mouse on. */
	signals_catch(terminal_fd(terminal));
	terminal->screen = allocated(newterm(terminal->type, terminal->tty, terminal->tty));
	set_reset_sequence(terminal);
	send_frames_in_bulk(terminal);
	/* In raw mode ^C is a key, and does not kill the producer. */
	raw();
	noecho();
	nonl();
	keypad(stdscr, TRUE);
	typeahead(-1);
	idlok(stdscr, TRUE);
	terminal->medium.gamut = start_colors();
	if (is_dec_terminal(terminal->type))
		terminal->medium.unicode = false;
	set_modes(terminal, true);
}

void terminal_leave(struct terminal *terminal)
{
	if (terminal->left)
		return;
	set_modes(terminal, false);
	endwin();
	terminal->left = true;
}

void terminal_return(struct terminal *terminal)
{
	terminal->left = false;
	reset_prog_mode();
	set_modes(terminal, true);
	terminal_forget(terminal);
}

void terminal_close(struct terminal *terminal)
{
	if (terminal->screen) {
		terminal_leave(terminal);
		delscreen(terminal->screen);
		signals_release();
	}
	fclose(terminal->tty);
	free(terminal);
}

void terminal_size(struct terminal *terminal, int *width, int *height)
{
	struct winsize size;
	if (ioctl(terminal_fd(terminal), TIOCGWINSZ, &size) == 0 && size.ws_row > 0 &&
	    size.ws_col > 0) {
		int rows = MIN_OF(size.ws_row, LARGEST_SIDE);
		int cells = MIN_OF(size.ws_col, LARGEST_SIDE);
		if (rows != LINES || cells != COLS) {
			resizeterm(rows, cells);
			terminal_forget(terminal);
		}
	}
	*width = COLS;
	*height = LINES;
}

void terminal_forget(struct terminal *terminal)
{
	terminal->forgotten = true;
}

static int color_number(const struct terminal *terminal, paint color)
{
	if (color == PAINT_DEFAULT)
		return -1;
	if (terminal->medium.gamut != GAMUT_DIRECT)
		return (int)(color & 0xff);
	/* The lowest numbers are still the theme's colours, which may not be near black. */
	return (int)MAX_OF(paint_to_rgb(color), 0x101);
}

static int pair_for(struct terminal *terminal, struct style style)
{
	if (style.fg == PAINT_DEFAULT && style.bg == PAINT_DEFAULT)
		return 0;
	int pair = alloc_pair(color_number(terminal, style.fg), color_number(terminal, style.bg));
	terminal->pairs_exhausted =
		terminal->pairs_exhausted || pair >= MIN_OF(COLOR_PAIRS, SHRT_MAX) - 1;
	return MAX_OF(pair, 0);
}

static attr_t attributes_for(struct style style)
{
	return (style.attributes & BOLD ? A_BOLD : 0) | (style.attributes & FAINT ? A_DIM : 0) |
	       (style.attributes & REVERSE ? A_REVERSE : 0) |
	       (style.attributes & UNDERLINE ? A_UNDERLINE : 0);
}

static bool is_blank_cell(const struct cell *cell)
{
	return cell->code == ' ' && style_equal(cell->style, (struct style){0});
}

/* Changing colours costs twenty bytes, and most of a frame's time. Returns a cell that looks the
 * same and, where possible, has the style of the cell before: a blank hides its foreground. */
static struct cell cheapest_form(struct cell cell, struct style before)
{
	if (cell.style.attributes != 0 || cell.mark != 0)
		return cell;
	/* Beside a coloured background, a full block is sent as a background too, because some
	 * fonts leave a stray line above the block. */
	if (cell.code == U'█' && cell.style.fg != PAINT_DEFAULT &&
	    (before.bg != PAINT_DEFAULT || (before.attributes & REVERSE)))
		cell = (struct cell){.code = ' ', .style.bg = cell.style.fg};
	if (cell.code == ' ' && cell.style.bg == before.bg && before.attributes == 0)
		cell.style = before;
	return cell;
}

static void copy_row(struct terminal *terminal, const struct grid *grid, int y, cchar_t *row)
{
	struct style style = {0};
	int pair = 0;
	int count = 0;
	int end = grid->width;
	while (end > 0 && is_blank_cell(grid_cell(grid, end - 1, y)))
		end--;
	for (int x = 0; x < grid->width; x++) {
		const struct cell *cell = grid_cell(grid, x, y);
		if (cell->code == 0)
			continue;
		if (x > 0 && memcmp(cell, cell - 1, sizeof *cell) == 0) {
			row[count] = row[count - 1];
			count++;
			continue;
		}
		struct cell sent = x < end ? cheapest_form(*cell, style) : *cell;
		if (!style_equal(style, sent.style)) {
			style = sent.style;
			pair = pair_for(terminal, style);
		}
		const wchar_t characters[] = {(wchar_t)sent.code, (wchar_t)sent.mark, 0};
		/* COLOR_PAIR() cannot hold a pair above 255; setcchar()'s last argument can. */
		setcchar(&row[count++], characters, attributes_for(style), 0, &pair);
	}
	mvadd_wchnstr(y, 0, row, count);
}

void terminal_show(struct terminal *terminal, const struct grid *grid)
{
	/* Recycling one pair would recolour the cells that still use it, so start afresh. */
	if (terminal->pairs_exhausted) {
		reset_color_pairs();
		terminal_forget(terminal);
		terminal->pairs_exhausted = false;
	}
	cchar_t *row = xcalloc((size_t)grid->width, sizeof *row);
	for (int y = 0; y < grid->height; y++)
		copy_row(terminal, grid, y, row);
	free(row);
	if (terminal->forgotten)
		clearok(curscr, TRUE);
	terminal->forgotten = false;
	leaveok(stdscr, grid->caret_y < 0);
	if (grid->caret_y >= 0)
		move(grid->caret_y, grid->caret_x);
	curs_set(grid->caret_y >= 0);
	refresh();
}
