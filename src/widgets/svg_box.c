#include "widgets/svg_box.h"

#include <math.h>

#include "base/unicode.h"
#include "base/url.h"
#include "widgets/label.h"

/* svg.js has this limit too. An outline would be all that is seen of a narrower frame. */
enum { NARROWEST_OUTLINED = 4 };

/* A link of any other scheme could run a script, or open a local file. */
static bool is_web_link(const char *href)
{
	return href && url_is_of_web(text_of(href));
}

/* Edges are rounded, never widths, so that no frame sticks out from under its caller. */
static double rounded(double pixels)
{
	return round(pixels * 1000) / 1000;
}

static void write_label(FILE *out, const struct svg_box *box)
{
	int room = svg_box_room(box);
	bool cut = unicode_prefix(box->label, room).length < box->label.length;
	if (box->label.length == 0 || (cut && room < NARROWEST_LABEL))
		return;
	fprintf(out, "<text x=\"%.1f\" y=\"%d\">", box->left + SVG_PADDING, box->y + SVG_BASELINE);
	svg_write_text(out, cut ? unicode_prefix(box->label, room - 1) : box->label);
	fputs(cut ? "…</text>" : "</text>", out);
}

/* The script labels a frame anew after a zoom, but does not know how to shorten a name. */
static void write_short_name(FILE *out, struct text name)
{
	struct buffer shortest = {0};
	label_fit(&shortest, name, 0, "");
	if (!text_equal(buffer_text(&shortest), name))
		svg_write_attribute(out, "data-short", buffer_text(&shortest));
	buffer_free(&shortest);
}

/* A unit is the user's own word, and a bracket in it must not pass for the end of the name. */
static void write_title(FILE *out, const struct svg_box *box)
{
	char *figures = xstrdup(box->figures);
	for (char *at = figures; (at = strpbrk(at, "()"));)
		*at = *at == '(' ? '[' : ']';
	fputs("<title>", out);
	svg_write_text(out, box->name);
	fputs(" (", out);
	svg_write_text(out, text_of(figures));
	fputs(")</title>", out);
	free(figures);
}

void svg_write_box(FILE *out, const struct svg_box *box, const struct nameattr *nameattr)
{
	struct name_attributes attributes = nameattr_find(nameattr, box->name);
	if (is_web_link(attributes.href)) {
		fputs("<a rel=\"noreferrer\"", out);
		svg_write_attribute(out, "href", text_of(attributes.href));
		fputc('>', out);
	}
	fputs(box->matched ? "<g class=\"match\"" : "<g", out);
	svg_write_ink(out, box->style);
	write_short_name(out, box->name);
	fputc('>', out);
	write_title(out, box);
	if (attributes.title) {
		fputs("<desc>", out);
		svg_write_text(out, text_of(attributes.title));
		fputs("</desc>", out);
	}
	fprintf(out, "<rect x=\"%.9g\" y=\"%d\" width=\"%.9g\" height=\"%d\" fill=\"#%06x\"%s%s/>",
		rounded(box->left), box->y, rounded(rounded(box->right) - rounded(box->left)),
		SVG_ROW_HEIGHT - 1, paint_to_rgb(box->style.bg),
		box->right - box->left >= NARROWEST_OUTLINED ? " stroke=\"#fff\"" : "",
		box->attributes);
	write_label(out, box);
	fputs(is_web_link(attributes.href) ? "</g></a>\n" : "</g>\n", out);
}
