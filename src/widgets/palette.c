#include "widgets/palette.h"

#include <math.h>

#include "profile/thread_state.h"
#include "widgets/label.h"

enum ansi { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

/* These are indexes among xterm's 256 colours. Themes change the first sixteen, but leave these
 * alone. */
enum { TRUE_BLACK = 16, TRUE_WHITE = 231 };

#define INDEXED(index) (PAINT_INDEXED | (index))

struct family_colors {
	unsigned char ansi[2];
	unsigned char count;
	unsigned char indexes[12];
};

static const struct family_colors warm = {{YELLOW, RED},
					  9,
					  {215, 222, 209, 221, 216, 214, 210, 220, 173}},
				  reds = {{RED, RED}, 4, {210, 203, 217, 174}},
				  oranges = {{RED, YELLOW}, 4, {214, 208, 215, 172}},
				  yellows = {{YELLOW, YELLOW}, 4, {221, 228, 185, 227}},
				  greens = {{GREEN, GREEN}, 7, {114, 150, 157, 149, 78, 192, 120}},
				  aquas = {{CYAN, CYAN}, 5, {116, 123, 80, 159, 122}},
				  blues = {{CYAN, CYAN}, 6, {111, 153, 75, 117, 147, 110}},
				  purples = {{WHITE, WHITE}, 4, {183, 141, 182, 189}},
				  rainbow = {{GREEN, YELLOW},
					     12,
					     {215, 114, 111, 222, 183, 116, 210, 149, 153, 179, 218,
					      79}};

struct style palette_role(enum gamut gamut, enum role role)
{
	/* Without colour, with 8 colours, and with 256 or more. */
	static const struct style styles[ROLE_COUNT][3] = {
		[ROLE_STRONG] = {{0, 0, BOLD}, {0, 0, BOLD}, {0, 0, BOLD}},
		[ROLE_FAINT] = {{0}, {0, 0, FAINT}, {INDEXED(244), 0, 0}},
		[ROLE_KEY] = {{0, 0, BOLD}, {0, 0, BOLD}, {INDEXED(166), 0, BOLD}},
		[ROLE_ALERT] = {{0, 0, BOLD},
				{INDEXED(BLACK), INDEXED(YELLOW), 0},
				{INDEXED(TRUE_BLACK), INDEXED(221), 0}},
		[ROLE_BAR] = {{0, 0, REVERSE}, {0, 0, REVERSE}, {INDEXED(255), INDEXED(238), 0}},
		[ROLE_BAR_FAINT] = {{0, 0, REVERSE},
				    {0, 0, REVERSE},
				    {INDEXED(249), INDEXED(238), 0}},
		[ROLE_BAR_DIMMED] = {{0, 0, REVERSE | FAINT},
				     {0, 0, REVERSE | FAINT},
				     {INDEXED(242), INDEXED(238), 0}},
		[ROLE_BAR_ACTIVE] = {{0, 0, BOLD},
				     {0, 0, BOLD},
				     {INDEXED(TRUE_BLACK), INDEXED(215), BOLD}},
		[ROLE_CURSOR] = {{0, 0, REVERSE | BOLD},
				 {0, 0, REVERSE | BOLD},
				 {0, 0, REVERSE | BOLD}},
		[ROLE_MATCH] = {{0, 0, BOLD | UNDERLINE},
				{INDEXED(WHITE), INDEXED(MAGENTA), BOLD},
				{INDEXED(TRUE_WHITE), INDEXED(128), BOLD}},
		[ROLE_ROOT] = {{0},
			       {INDEXED(BLACK), INDEXED(YELLOW), 0},
			       {INDEXED(TRUE_BLACK), INDEXED(180), 0}},
		[ROLE_ELIDED] = {{0}, {0, 0, FAINT}, {INDEXED(255), INDEXED(241), 0}},
		[ROLE_BAND] = {{0}, {0, 0, FAINT}, {INDEXED(TRUE_BLACK), INDEXED(243), 0}},
		[ROLE_BREADCRUMB] = {{0}, {0, 0, FAINT}, {INDEXED(252), INDEXED(240), 0}},
		[ROLE_SELF_GAUGE] = {{0}, {INDEXED(RED), 0, 0}, {INDEXED(209), 0, 0}},
		[ROLE_TOTAL_GAUGE] = {{0}, {INDEXED(YELLOW), 0, 0}, {INDEXED(179), 0, 0}},
		[ROLE_WAITING] = {{0},
				  {INDEXED(WHITE), INDEXED(BLUE), 0},
				  {INDEXED(TRUE_WHITE), INDEXED(61), 0}},
		[ROLE_ACTIVITY] = {{0}, {INDEXED(YELLOW), 0, 0}, {INDEXED(179), 0, 0}},
		[ROLE_ACTIVITY_WAITING] = {{0}, {INDEXED(BLUE), 0, 0}, {INDEXED(61), 0, 0}},
		[ROLE_ACTIVITY_LIT] = {{0}, {INDEXED(MAGENTA), 0, 0}, {INDEXED(128), 0, 0}},
		[ROLE_ACTIVITY_PARTLY_LIT] = {{0}, {INDEXED(RED), 0, 0}, {INDEXED(176), 0, 0}},
		[ROLE_ACTIVITY_OUTSIDE] = {{0}, {0, 0, FAINT}, {INDEXED(244), 0, 0}},
	};
	return styles[role][MIN_OF(gamut, GAMUT_256)];
}

/* With direct colour, names that share a palette entry still differ a little. */
static paint tinted(paint base, uint32_t hash)
{
	uint32_t rgb = paint_to_rgb(base);
	uint32_t result = 0;
	for (unsigned channel = 0; channel < 3; channel++) {
		int level = (int)(rgb >> 8 * channel & 0xff) + (hash >> channel & 1 ? 9 : -9);
		result |= (uint32_t)CLAMP(level, 0, 255) << 8 * channel;
	}
	return paint_rgb(result);
}

static struct style ansi_fill(enum ansi fill)
{
	bool dark = fill == RED || fill == BLUE;
	return (struct style){paint_indexed(dark ? WHITE : BLACK), paint_indexed(fill), 0};
}

static struct style from_family(enum gamut gamut, const struct family_colors *family, uint32_t hash,
				unsigned variant)
{
	uint32_t pick = (hash >> 8) + variant;
	if (gamut == GAMUT_8)
		return ansi_fill(family->ansi[pick % 2]);
	paint fill = paint_indexed(family->indexes[pick % family->count]);
	return (struct style){INDEXED(TRUE_BLACK),
			      gamut == GAMUT_DIRECT ? tinted(fill, hash) : fill, 0};
}

static const struct family_colors *family_of(enum colors colors, enum kind kind, struct text name)
{
	static const struct family_colors *const fixed[] = {
		[COLORS_MEM] = &greens,	    [COLORS_IO] = &blues,	[COLORS_RED] = &reds,
		[COLORS_YELLOW] = &yellows, [COLORS_ORANGE] = &oranges, [COLORS_AQUA] = &aquas,
		[COLORS_PURPLE] = &purples,
	};
	if (colors >= COLORS_CYCLED)
		return fixed[colors];
	switch (kind) {
	case KIND_KERNEL:
		/* Orange is the custom, but would be lost among the warm colours. */
		return colors == COLORS_KIND ? &oranges : &blues;
	case KIND_JIT:
		return &greens;
	case KIND_INLINED:
		return &aquas;
	case KIND_WAKER:
		return &purples;
	default:
		return colors == COLORS_HOT ? &warm : text_contains(name, "::") ? &yellows : &reds;
	}
}

/* The square root spreads out the small shares, which most frames have. */
static struct style by_self_time(enum gamut gamut, const struct graph *graph, node_id node)
{
	static const unsigned char heat[] = {252, 230, 229, 222, 215, 209, 203};
	double share = graph_self(graph, node).of[AFTER] / graph_total(graph, NODE_ROOT).of[AFTER];
	size_t step = (size_t)ceil(sqrt(share) * 12);
	step = MIN_OF(step, COUNT_OF(heat) - 1);
	if (gamut == GAMUT_8)
		return ansi_fill(step == 0 ? WHITE : step < 4 ? YELLOW : RED);
	return (struct style){INDEXED(TRUE_BLACK), paint_indexed(heat[step]), 0};
}

static uint32_t hash_of(struct text text)
{
	uint32_t hash = 0;
	for (size_t i = 0; i < text.length; i++)
		hash = (hash + (unsigned char)text.at[i]) * 0x9e3779b1U;
	return hash;
}

struct style palette_frame(enum gamut gamut, enum colors colors, const struct graph *graph,
			   node_id node, unsigned variant)
{
	const struct names *names = graph->profile->names;
	name_id name = graph_name(graph, node);
	if (gamut == GAMUT_NONE || (name == NAME_ROOT && colors == COLORS_HOT))
		return palette_role(gamut, ROLE_ROOT);
	if (frame_is_waiting(names_text(names, name)))
		return palette_role(gamut, ROLE_WAITING);
	if (colors == COLORS_SELF)
		return by_self_time(gamut, graph, node);
	if (colors == COLORS_MODULE)
		return from_family(gamut, &rainbow, hash_of(label_module(names, name)), 0);
	return from_family(gamut,
			   family_of(colors, names_kind(names, name), names_text(names, name)),
			   names->entries.at[name].hash, variant);
}

bool palette_alike(paint a, paint b)
{
	/* The eye takes brightness mostly from green, and hardly from blue. */
	static const int weights[] = {1, 6, 3};
	int distance = 0;
	for (unsigned channel = 0; channel < 3; channel++)
		distance += weights[channel] * abs((int)(paint_to_rgb(a) >> 8 * channel & 0xff) -
						   (int)(paint_to_rgb(b) >> 8 * channel & 0xff));
	return a != PAINT_DEFAULT && b != PAINT_DEFAULT && distance < 150;
}

struct style palette_shade(enum gamut gamut, int shade, bool negate)
{
	static const unsigned char fills[] = {26, 69, 111, 153, 248, 217, 210, 203, 160};
	static const unsigned char ansi_fills[] = {BLUE,   CYAN, CYAN, CYAN, WHITE,
						   YELLOW, RED,	 RED,  RED};
	size_t step = (size_t)((negate ? -shade : shade) - SHADE_GONE);
	bool extreme = shade == SHADE_GONE || shade == SHADE_NEW;
	if (gamut == GAMUT_NONE)
		return (struct style){0, 0, shade != 0 ? BOLD : 0};
	if (gamut == GAMUT_8 && shade == 0)
		return (struct style){0, 0, FAINT};
	if (gamut == GAMUT_8)
		return (struct style){ansi_fill(ansi_fills[step]).fg,
				      paint_indexed(ansi_fills[step]), extreme ? BOLD : 0};
	return (struct style){paint_indexed(extreme ? TRUE_WHITE : TRUE_BLACK),
			      paint_indexed(fills[step]), extreme ? BOLD : 0};
}
