#include "widgets/grid.h"

#include "base/unicode.h"

uint32_t paint_to_rgb(paint color)
{
	static const uint32_t levels[] = {0, 95, 135, 175, 215, 255};
	uint32_t index = color & 0xff;
	if (color & PAINT_RGB)
		return color & 0xffffff;
	if (index >= 232)
		return (8 + (index - 232) * 10) * 0x010101;
	if (index < 16)
		return ((index & 1) << 16 | (index & 2) << 7 | (index & 4) >> 2) * 205;
	index -= 16;
	return levels[index / 36] << 16 | levels[index / 6 % 6] << 8 | levels[index % 6];
}

void grid_reset(struct grid *grid, int width, int height)
{
	grid->width = MAX_OF(width, 0);
	grid->height = MAX_OF(height, 0);
	grid->caret_y = -1;
	size_t count = (size_t)grid->width * (size_t)grid->height;
	array_reserve(&grid->cells, count);
	for (grid->cells.count = 0; grid->cells.count < count; grid->cells.count++)
		grid->cells.at[grid->cells.count] = (struct cell){.code = ' '};
}

void grid_free(struct grid *grid)
{
	array_free(&grid->cells);
}

static uint32_t in_ascii(uint32_t code)
{
	static const uint32_t stand_ins[][2] = {
		{U'…', '~'}, {U'⋯', '~'}, {U'·', '|'}, {U'→', '>'}, {U'›', '>'}, {U'×', 'x'},
		{U'±', ' '}, {U'µ', 'u'}, {U'│', '|'}, {U'┃', '!'}, {U'─', '-'}, {U'═', '='},
		{U'░', ':'}, {U'▒', '#'}, {U'█', '#'}, {U'▾', 'v'}, {U'▴', '^'}, {U'▏', '|'},
		{U'╌', '.'}, {U'▸', '>'}, {U'▁', '_'}, {U'▂', '.'}, {U'▃', ':'}, {U'▄', '+'},
		{U'▅', 'o'}, {U'▆', 'O'}, {U'▇', '8'}, {U'┌', ','}, {U'├', '+'}, {U'└', '`'},
	};
	for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
		if (stand_ins[i][0] == code)
			return stand_ins[i][1];
	return '?';
}

void grid_fill(struct grid *grid, int y, int from, int to, uint32_t code, struct style style)
{
	from = MAX_OF(from, 0);
	to = MIN_OF(to, grid->width);
	if (from >= to || y < 0 || y >= grid->height)
		return;
	struct cell *row = &grid->cells.at[(size_t)y * (size_t)grid->width];
	/* Writing over half of a wide character blanks the other half. */
	if (row[from].code == 0 && from > 0)
		row[from - 1].code = ' ';
	if (to < grid->width && row[to].code == 0)
		row[to].code = ' ';
	struct cell cell = {code < 0x80 || grid->medium.unicode ? code : in_ascii(code), 0, style};
	for (int x = from; x < to; x++)
		row[x] = cell;
}

static void put(struct pen *pen, uint32_t code, struct style style)
{
	grid_fill(pen->grid, pen->y, pen->x, pen->x + 1, code, style);
	pen->x++;
}

static void put_rune(struct pen *pen, struct rune rune, struct style style)
{
	static const char digits[] = "0123456789abcdef";
	struct grid *grid = pen->grid;
	struct cell *here = &grid->cells.at[(size_t)pen->y * (size_t)grid->width + (size_t)pen->x];
	uint32_t code = unicode_for_cell(rune.code);
	if (rune.escaped) {
		const char escape[] = {'\\', 'x', digits[rune.code >> 4], digits[rune.code & 15]};
		for (size_t i = 0; i < sizeof escape; i++)
			put(pen, (uint32_t)escape[i], style);
	} else if (rune.width == 0) {
		if (code != 0 && pen->x > 0 && grid->medium.unicode)
			here[here[-1].code == 0 ? -2 : -1].mark = code;
	} else {
		for (int i = 0; i < rune.width; i++)
			put(pen, code, style);
		if (rune.width == 2 && grid->medium.unicode)
			here[1].code = 0;
	}
}

void pen_write(struct pen *pen, struct style style, struct text text)
{
	pen->end = MIN_OF(pen->end, pen->grid->width);
	if (pen_room(pen) <= 0 || pen->x < 0 || pen->y < 0 || pen->y >= pen->grid->height)
		return;
	bool cut = unicode_prefix(text, pen_room(pen)).length < text.length;
	struct text rest = cut ? unicode_prefix(text, pen_room(pen) - 1) : text;
	while (rest.length > 0) {
		struct rune rune = unicode_first(rest);
		put_rune(pen, rune, style);
		rest = text_from(rest, rune.length);
	}
	if (cut) {
		put(pen, U'…', style);
		pen->end = pen->x;
	}
}

void pen_printf(struct pen *pen, struct style style, const char *format, ...)
{
	struct buffer text = {0};
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(&text, format, arguments);
	va_end(arguments);
	pen_write(pen, style, buffer_text(&text));
	buffer_free(&text);
}

bool pen_write_right(struct pen *pen, struct style style, struct text text)
{
	int width = unicode_width(text);
	if (width > pen_room(pen))
		return false;
	pen_write(&(struct pen){pen->grid, pen->end - width, pen->y, pen->end}, style, text);
	pen->end -= width;
	return true;
}
