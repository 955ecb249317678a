#include "screen/tabs.h"

#include "base/unicode.h"
#include "keys/actions.h"

enum fullness { TABS_ROOMY, TABS_TIGHT, TABS_KEYS, TABS_CURRENT };

/* Returns a tab's text, for free(). The current one has a margin on both sides, which stands in for
 * that of its neighbour where they are tight. */
static char *text_of_tab(const struct view *view, const struct action *action,
			 enum fullness fullness, bool follows_current)
{
	struct key_label key = {""};
	keymap_label(view->options->keymap, action->name, &key);
	if (fullness == TABS_ROOMY || view_is_in(view, action->mode))
		return string_printf(" %s %s ", key.text, action->mode->name);
	if (fullness == TABS_CURRENT)
		return xstrdup("");
	if (fullness == TABS_KEYS)
		return string_printf(" %s", key.text);
	return string_printf("%s%s %s", follows_current ? "" : " ", key.text, action->mode->name);
}

/* Returns the width of the tabs, and draws them if there is a pen. */
static int lay_out(struct canvas *canvas, const struct view *view, enum fullness fullness,
		   struct pen *pen)
{
	int width = 0;
	bool follows_current = false;
	for (const struct action *action = actions; action->name; action++) {
		if (!action->mode)
			continue;
		char *text = text_of_tab(view, action, fullness, follows_current);
		follows_current = view_is_in(view, action->mode);
		width += unicode_width(text_of(text));
		if (pen) {
			int from = pen->x;
			enum role role = follows_current	      ? ROLE_BAR_ACTIVE
					 : view_can_run(view, action) ? ROLE_BAR_FAINT
								      : ROLE_BAR_DIMMED;
			pen_write(pen, canvas_style(canvas, role), text_of(text));
			canvas_mark(canvas, pen->y, from, pen->x,
				    (struct target){TARGET_MODE, 0, (size_t)(action - actions)});
		}
		free(text);
	}
	return width + (fullness != TABS_ROOMY && fullness != TABS_CURRENT && !follows_current);
}

int tabs_width(const struct view *view)
{
	return lay_out(NULL, view, TABS_TIGHT, NULL);
}

void tabs_draw(struct canvas *canvas, const struct view *view, struct pen *pen, int spare)
{
	enum fullness fullness = TABS_ROOMY;
	while (fullness < TABS_CURRENT && lay_out(NULL, view, fullness, NULL) > spare)
		fullness++;
	int width = lay_out(NULL, view, fullness, NULL);
	/* That the user is in the graph goes without saying. */
	if (width > pen_room(pen) ||
	    (width > spare && !view_mode(view)->fallback && !view_mode(view)->is_table))
		return;
	pen->end -= width;
	lay_out(canvas, view, fullness,
		&(struct pen){pen->grid, pen->end, pen->y, pen->end + width});
}

void tabs_draw_row(struct canvas *canvas, const struct view *view, int y)
{
	struct pen pen = pen_on(&canvas->grid, y);
	grid_fill(pen.grid, y, 0, pen.end, ' ', canvas_style(canvas, ROLE_BAR));
	tabs_draw(canvas, view, &pen, pen_room(&pen));
}
