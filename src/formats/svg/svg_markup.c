/* Finds the boxes in a flame graph's XML. A box is a rectangle that has a title:
 *
 *	<g><title>main (1,200 samples, 7.50%)</title><rect x="10.0" y="341" width="88.5"/></g>
 *
 * inferno and serac add `fg:x` and `fg:w`, the rectangle's exact place in weight. serac's titles
 *are rounded for people, and its root element has attributes that say what was drawn. */
#include <expat.h>
#include <math.h>

#include "base/number.h"
#include "formats/head.h"
#include "formats/svg/svg_picture.h"

enum { BOX_LIMIT = 10000000, NESTING_LIMIT = 100, TOKEN_LIMIT = 16 * MIB };

#define NO_BREAK_SPACE "\xc2\xa0"

struct parser {
	struct svg_picture *picture;
	struct reader *reader;
	XML_Parser xml;
	size_t depth;
	bool closed; /* the root element has ended */
	bool in_title;
	struct buffer title; /* for the next rectangle in the same group */
};

static void fail(struct parser *parser, const char *reason)
{
	parser->reader->line += XML_GetCurrentLineNumber(parser->xml);
	reader_fail(parser->reader, reason);
	XML_StopParser(parser->xml, XML_FALSE);
}

static struct text attribute(const char **attributes, const char *name)
{
	while (*attributes && strcmp(*attributes, name) != 0)
		attributes += 2;
	return *attributes ? text_of(attributes[1]) : TEXT("");
}

/* Returns NAN for anything but a number, which may be a percentage. */
static double number_attribute(const char **attributes, const char *name)
{
	struct text text = attribute(attributes, name);
	double number = 0;
	return number_parse_weight(text_take_until(&text, '%'), &number) ? NAN : number;
}

/* Reads `1,200`. Returns NAN for any other word. */
static double parse_count(struct text word)
{
	struct numeral digits;
	size_t length = 0;
	for (size_t i = 0; i < word.length && length < sizeof digits.text; i++)
		if (word.at[i] != ',')
			digits.text[length++] = word.at[i];
	double count = 0;
	return number_parse_weight((struct text){digits.text, length}, &count) ? NAN : count;
}

/* Editors and browsers may turn a blank into a no-break space. This makes each into two blanks, so
 * that offsets stay as they are. For free(). */
static char *with_plain_blanks(struct text title)
{
	char *plain = text_copy(title);
	for (char *space = plain; (space = strstr(space, NO_BREAK_SPACE));)
		space[0] = space[1] = ' ';
	return plain;
}

/* Returns the name in a title whose figures start at an offset, after one blank of either kind. */
static struct text name_before(struct text title, size_t figures)
{
	struct text name = text_before(title, figures);
	name.length -=
		text_ends(name, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE) : text_ends(name, " ");
	return name;
}

/* Reads `(COUNT UNIT, 7.50%)` at the end of a title, and returns where it starts. A differential
 * graph adds `; +0.25%`. Both the name and the unit may hold brackets. Returns 0 if it is not
 * there. */
static size_t read_figures(struct svg_picture *picture, struct text title, struct picture_box *box)
{
	size_t comma = text_find_last(title, ',');
	if (comma == title.length || !text_ends(title, "%)"))
		return 0;
	struct text share = text_trim(text_from(title, comma + 1));
	for (size_t open = comma; open-- > 1;) {
		if (title.at[open] != '(' || title.at[open - 1] != ' ')
			continue;
		struct text unit = text_from(text_before(title, comma), open + 1);
		box->weights[AFTER] = parse_count(text_take_word(&unit));
		if (isnan(box->weights[AFTER]))
			continue;
		box->is_root = text_is(share, "100%)");
		if (box->is_root)
			buffer_add(&picture->unit, text_trim(unit));
		picture->differential |= text_contains(share, ";");
		return open;
	}
	return 0;
}

static void weigh_foreign_box(struct svg_picture *picture, struct picture_box *box,
			      struct text *title)
{
	char *plain = with_plain_blanks(*title);
	size_t figures = read_figures(picture, text_of(plain), box);
	if (figures > 0)
		*title = name_before(*title, figures);
	free(plain);
}

static void weigh_own_box(struct picture_box *box, struct text *title, const char **attributes)
{
	size_t open = text_find_last(*title, '(');
	if (open > 0 && open < title->length)
		*title = name_before(*title, open);
	box->weights[BEFORE] = number_attribute(attributes, "data-before");
	box->weights[AFTER] =
		number_attribute(attributes, isnan(box->weights[BEFORE]) ? "fg:w" : "data-after");
}

static void add_box(struct parser *parser, struct text title, const char **attributes)
{
	struct svg_picture *picture = parser->picture;
	bool exact = attribute(attributes, "fg:w").length > 0;
	struct picture_box box = {
		.is_root = picture->by_serac && picture->boxes.count == 0,
		.y = number_attribute(attributes, "y"),
		.left = number_attribute(attributes, exact ? "fg:x" : "x"),
		.width = number_attribute(attributes, exact ? "fg:w" : "width"),
		.weights = {NAN, NAN},
	};
	if (picture->by_serac)
		weigh_own_box(&box, &title, attributes);
	else
		weigh_foreign_box(picture, &box, &title);
	box.name =
		builder_name(parser->reader->builder, title.length > 0 ? title : TEXT("[unnamed]"));
	if (isnan(box.y + box.left + box.width))
		fail(parser, "a frame of the picture has no position or no width");
	else if (picture->boxes.count == BOX_LIMIT)
		fail(parser, "the picture has more than the limit of 10,000,000 frames");
	else
		array_push(&picture->boxes, box);
}

/* The earliest pictures of flamegraph.pl have no titles, only `onmouseover="s('TITLE')"`. They
 * repeat that on the label that follows a rectangle. */
static void read_hover_script(struct parser *parser, const char **attributes)
{
	struct text script = attribute(attributes, "onmouseover");
	if (parser->title.bytes.count == 0 && text_starts(script, "s('") &&
	    text_ends(text_from(script, 3), "')"))
		buffer_add(&parser->title, text_from(text_before(script, script.length - 2), 3));
}

static void read_root(struct parser *parser, const char **attributes)
{
	struct svg_picture *picture = parser->picture;
	struct text version = attribute(attributes, "data-serac");
	picture->by_serac = version.length > 0;
	buffer_add(&picture->metric, attribute(attributes, "data-metric"));
	buffer_add(&picture->unit, attribute(attributes, "data-unit"));
	picture->unit_assumed = text_is(attribute(attributes, "data-bare"), "1");
	picture->estimated = text_is(attribute(attributes, "data-estimated"), "1");
	picture->reversed = text_is(attribute(attributes, "data-reversed"), "1");
	picture->partial = text_is(attribute(attributes, "data-partial"), "1");
	if (picture->by_serac && !text_is(version, "1"))
		fail(parser, "the picture was drawn by a later serac than this");
	else if (text_is(attribute(attributes, "data-chart"), "time"))
		fail(parser,
		     "the picture is a chart of time, whose widths are not weights; open the "
		     "profile it was drawn from");
}

static void start_element(void *context, const char *name, const char **attributes)
{
	struct parser *parser = context;
	/* A title just within the root is that of the whole picture. */
	parser->in_title = strcmp(name, "title") == 0 && parser->depth > 1;
	if (parser->in_title)
		buffer_truncate(&parser->title, 0);
	if (strcmp(name, "text") != 0)
		read_hover_script(parser, attributes);
	if (parser->depth++ == 0)
		read_root(parser, attributes);
	else if (parser->depth > NESTING_LIMIT)
		fail(parser, "elements are nested deeper than the limit of 100");
	else if (strcmp(name, "rect") == 0 && parser->title.bytes.count > 0)
		add_box(parser, buffer_text(&parser->title), attributes);
}

static void end_element(void *context, const char *name)
{
	struct parser *parser = context;
	parser->in_title = false;
	parser->closed = --parser->depth == 0;
	if (strcmp(name, "g") == 0 || strcmp(name, "a") == 0 || strcmp(name, "rect") == 0)
		buffer_truncate(&parser->title, 0);
}

static void add_characters(void *context, const char *characters, int length)
{
	struct parser *parser = context;
	if (parser->in_title && parser->title.bytes.count > TOKEN_LIMIT)
		fail(parser, "a title is longer than the limit of 16 MiB");
	else if (parser->in_title)
		buffer_add(&parser->title, (struct text){characters, (size_t)length});
}

/* XML allows nothing before its declaration, but copying a file by hand often adds a blank line. */
static void skip_leading_space(struct reader *reader)
{
	struct text head = stream_peek(reader->in);
	size_t length = head.length - head_skip_space(head).length;
	for (size_t i = 0; i < length; i++)
		reader->line += head.at[i] == '\n';
	stream_skip(reader->in, length);
}

/* flamegraph.pl writes its frames in no order, so a part of a picture is of no use. */
static void report_fault(struct parser *parser, bool at_end)
{
	if (parser->closed) {
		reader_warn_of_loss(parser->reader, "what follows the picture is left out");
		return;
	}
	char *reason = string_printf("the picture is not sound XML: %s",
				     XML_ErrorString(XML_GetErrorCode(parser->xml)));
	fail(parser, at_end ? "the picture is cut off" : reason);
	free(reason);
}

/* expat holds on to an unfinished tag, and reads it again each time that more arrives. */
static void parse_stream(struct parser *parser)
{
	struct reader *reader = parser->reader;
	XML_Index given = 0;
	for (bool more = true; more && reader_continues(reader);) {
		more = stream_peek(reader->in).length > 0 || stream_fill(reader->in);
		struct text bytes = stream_peek(reader->in);
		stream_skip(reader->in, bytes.length);
		given += (XML_Index)bytes.length;
		if (XML_Parse(parser->xml, bytes.at, (int)bytes.length, !more) != XML_STATUS_OK) {
			if (reader_ok(reader))
				report_fault(parser, !more);
			return;
		}
		if (given - XML_GetCurrentByteIndex(parser->xml) > TOKEN_LIMIT)
			fail(parser, "a tag or a comment is longer than the limit of 16 MiB");
	}
}

bool svg_picture_read(struct svg_picture *picture, struct reader *reader)
{
	struct parser parser = {picture, reader, allocated(XML_ParserCreate(NULL))};
	XML_SetUserData(parser.xml, &parser);
	XML_SetElementHandler(parser.xml, start_element, end_element);
	XML_SetCharacterDataHandler(parser.xml, add_characters);
	skip_leading_space(reader);
	parse_stream(&parser);
	XML_ParserFree(parser.xml);
	buffer_free(&parser.title);
	return reader_ok(reader);
}
