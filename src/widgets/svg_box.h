/* Writes one box of a picture, in the shape that flamegraph.pl gives it: a group that holds a
 * title, a rectangle and a label. */
#ifndef SERAC_WIDGETS_SVG_BOX_H
#define SERAC_WIDGETS_SVG_BOX_H

#include "state/view.h"
#include "widgets/svg_sheet.h"

struct svg_box {
	double left, right; /* pixels */
	int y;
	struct style style; /* when no search lights it */
	bool matched;
	struct text name, label;
	const char *figures;	/* for people */
	const char *attributes; /* further ones for the rectangle, with a blank before each */
};

/* The title is `NAME (FIGURES)`, and the name ends at its last ` (`. A label that is too long is
 * cut. `nameattr`, which may be NULL, gives the box a note and a link. */
void svg_write_box(FILE *out, const struct svg_box *box, const struct nameattr *nameattr);

/* What the boxes of a document may take together, in bytes. */
enum { SVG_SIZE_LIMIT = 3000000 };

/* About how many bytes a box takes. */
static inline size_t svg_box_size(struct text name)
{
	enum { MARKUP = 200 };
	return MARKUP + name.length;
}

/* How many characters fit in a box. */
static inline int svg_box_room(const struct svg_box *box)
{
	return (int)((box->right - box->left - SVG_PADDING - 1) / SVG_CELL_WIDTH);
}

#endif
