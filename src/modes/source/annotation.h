/* A function's source code, or its instructions, beside their costs, as a list of rows. */
#ifndef SERAC_MODES_SOURCE_ANNOTATION_H
#define SERAC_MODES_SOURCE_ANNOTATION_H

#include "base/pattern.h"
#include "modes/source/loops.h"
#include "modes/source/machine_code.h"
#include "modes/source/source_files.h"
#include "state/scene.h"

enum row_kind {
	ROW_HEADING, /* starts a body */
	ROW_NOTE,    /* says what is wrong with the body's file or binary */
	ROW_LINE,
	ROW_ELIDED,	 /* stands for lines or instructions that are not hot */
	ROW_INSTRUCTION, /* or only an address, where there are no instructions */
	ROW_ORIGIN,	 /* the source line of the instructions after it */
};

/* Whether a line has inlined code, and if so whether the rows after it show that. */
enum inlining { INLINING_NONE, INLINING_CLOSED, INLINING_OPEN };

struct annotation_row {
	enum row_kind kind;
	int depth; /* how many inlined calls it is inside */
	const struct cost *body;
	const struct source_file *file;
	const struct cost *cost; /* of a line that was sampled, or NULL */
	const char *note;
	const struct instruction *instruction; /* may be NULL */

	/* Where the row is in its body. They differ only where lines are elided. Among instructions
	 * they are no numbers of lines, and only rise from row to row. */
	uint32_t line, last;
	uint32_t elided;		  /* how many rows it stands for */
	uint32_t jumps[LOOP_COLUMNS + 1]; /* what is drawn left of an instruction, from the right */
	int margin;			  /* the indentation that is left out */
	enum inlining inlining;
	bool hot;
	bool matches; /* the search */
	bool stays;   /* it is never elided */

	/* Inlined code has its self weight on the line that called it only while it is closed. The
	 * weights of elided lines are summed. */
	struct weight total, self;
	double heat; /* of a line: the total that no other row shows, or the size of its change */
};

typedef ARRAY(struct annotation_row) annotation_rows;

/* The user has opened some elided lines of a body, or opened or closed the inlined code of one. */
struct opening {
	enum row_kind kind;
	uint32_t body; /* its key */
	uint32_t line, last;
	bool open;
};

struct annotation {
	struct weighting weighting;
	struct text name; /* of the function */
	bool is_own;	  /* it is the user's */
	struct rulebook *rulebook;
	enum cost_grain grain;
	struct line_costs costs;
	machine_code_list code;
	uint32_t wanted_line; /* the source line to show first, or 0 */
	struct source_files files;
	ARRAY(struct opening) openings;
	annotation_rows rows;
};

/* Returns a function's annotation, with no rows yet. The caller then says where its files are,
 * and for instructions gives it their code. */
struct annotation annotation_of(const struct scene *scene, name_id function, enum cost_grain grain);
void annotation_free(struct annotation *annotation);

/* Replaces the rows. Lines that are not hot are elided as far as is needed to fit `height` rows,
 * though one stays on each side of a hot line. Lines that match `search`, which may be NULL,
 * stay. */
void annotation_lay_out(struct annotation *annotation, size_t height, struct pattern *search);

/* Opens elided lines, or opens or closes inlined code, from the next layout on. */
void annotation_toggle(struct annotation *annotation, const struct annotation_row *row);

/* Returns the user's latest choice for a row's line, or NULL. */
const struct opening *annotation_opening(const struct annotation *annotation, enum row_kind kind,
					 const struct annotation_row *row);

/* Returns the line of its file that a row is, or was compiled from; or 0. */
uint32_t annotation_source_line(const struct annotation_row *row);

/* Returns the address of an instruction's row. */
static inline uint64_t annotation_address(const struct annotation_row *row)
{
	return row->instruction ? row->instruction->address : row->cost->address;
}

/* Appends a row's text, which has yet to be escaped. */
void annotation_row_text(const struct annotation_row *row, struct buffer *out);

struct hot_line {
	size_t row;
	double heat;
};

typedef ARRAY(struct hot_line) hot_lines;

/* Returns the hot lines that have any heat, from the hottest. The caller frees the array. */
hot_lines annotation_hot_lines(const struct annotation *annotation);

/* Both return 0 if no line is hot. The row to show first is that of the wanted line, or of the
 * running line in the function's name, and otherwise the hottest. */
size_t annotation_hottest_row(const struct annotation *annotation);
size_t annotation_first_row(const struct annotation *annotation);

/* Returns the row that is nearest to a line of a body, or SIZE_MAX if the body has no rows. */
size_t annotation_find(const struct annotation *annotation, uint32_t body, uint32_t line);

#endif
