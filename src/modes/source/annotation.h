/* A function's source code beside its costs, as a list of rows. */
#ifndef SERAC_MODES_SOURCE_ANNOTATION_H
#define SERAC_MODES_SOURCE_ANNOTATION_H

#include "base/pattern.h"
#include "modes/source/line_costs.h"
#include "modes/source/source_files.h"
#include "state/scene.h"

enum row_kind {
	ROW_HEADING, /* starts a body */
	ROW_NOTE,    /* says what is wrong with the body's file */
	ROW_LINE,
	ROW_ELIDED, /* stands for lines that are not hot */
};

/* Whether a line has inlined code, and if so whether the rows after it show that. */
enum inlining { INLINING_NONE, INLINING_CLOSED, INLINING_OPEN };

struct annotation_row {
	enum row_kind kind;
	int depth; /* how many inlined calls it is inside */
	const struct cost *body;
	const struct source_file *file;
	const struct cost *cost; /* of a line that was sampled, or NULL */
	uint32_t line, last;	 /* they differ only where lines are elided */
	int margin;		 /* the indentation that is left out */
	enum inlining inlining;
	bool hot;
	bool matches; /* the search */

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
	struct line_costs costs;
	struct source_files files;
	ARRAY(struct opening) openings;
	annotation_rows rows;
};

/* Returns a function's annotation, with no rows yet. The caller then says where its files are. */
struct annotation annotation_of(const struct scene *scene, name_id function);
void annotation_free(struct annotation *annotation);

/* Replaces the rows. Lines that are not hot are elided as far as is needed to fit `height` rows,
 * though one stays on each side of a hot line. Lines that match `search`, which may be NULL,
 * stay. */
void annotation_lay_out(struct annotation *annotation, size_t height, struct pattern *search);

/* Opens elided lines, or opens or closes inlined code, from the next layout on. */
void annotation_toggle(struct annotation *annotation, const struct annotation_row *row);

/* Appends a row's text, which has yet to be escaped. */
void annotation_row_text(const struct annotation_row *row, struct buffer *out);

struct hot_line {
	size_t row;
	double heat;
};

typedef ARRAY(struct hot_line) hot_lines;

/* Returns the hot lines that have any heat, from the hottest. The caller frees the array. */
hot_lines annotation_hot_lines(const struct annotation *annotation);

/* Both return 0 if no line is hot. The row to show first is that of the running line in the
 * function's name, if it has one, and otherwise the hottest. */
size_t annotation_hottest_row(const struct annotation *annotation);
size_t annotation_first_row(const struct annotation *annotation);

/* Returns the row that is nearest to a line of a body, or SIZE_MAX if the body has no rows. */
size_t annotation_find(const struct annotation *annotation, uint32_t body, uint32_t line);

#endif
