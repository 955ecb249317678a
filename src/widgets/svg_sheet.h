/* An SVG document as it is being written. It is laid out in cells of one size, as a terminal is,
 * so that what is drawn for the screen can be written to it. */
#ifndef SERAC_WIDGETS_SVG_SHEET_H
#define SERAC_WIDGETS_SVG_SHEET_H

#include <stdio.h>

#include "widgets/canvas.h"

/* In pixels. Monospaced fonts of 12 pixels are from 6.6 to 7.23 wide. svg.js is told these. */
#define SVG_CELL_WIDTH 7.25
enum { SVG_FONT_SIZE = 12, SVG_ROW_HEIGHT = 17, SVG_BASELINE = 12, SVG_PADDING = 3 };

/* The most rows of boxes, unless the user asks for more. */
enum { SVG_DEFAULT_ROWS = 1000 };

/* Writes any bytes so that they are only text, in an element or in a quoted attribute. What the
 * screen shows as `\xNN` is written so too. */
void svg_write_text(FILE *out, struct text text);

/* Writes ` NAME="VALUE"`. */
void svg_write_attribute(FILE *out, const char *name, struct text value);

/* Writes the attributes for a style's ink, unless that is plain black. */
void svg_write_ink(FILE *out, struct style style);

struct svg_sheet {
	FILE *out;
	struct canvas canvas; /* one row high */
	int width;	      /* in pixels */
	int y;		      /* of the next row */
	int most_rows;	      /* of boxes, as the user asked; 0 for the default */
	bool partial;	      /* some frames are too thin or too deep to write, or have no width */
};

/* Writes what has been drawn on the canvas, as a group that the script can find, and blanks it. */
void svg_sheet_emit(struct svg_sheet *sheet, const char *class);

/* The boxes go between these two, from y = 0 down. `span` is their width in their own units. */
void svg_sheet_begin_frames(struct svg_sheet *sheet, int rows, double span);
void svg_sheet_end_frames(struct svg_sheet *sheet);

#endif
