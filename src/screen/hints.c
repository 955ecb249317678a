#include "screen/hints.h"

#include "base/unicode.h"
#include "screen/timeline_drawing.h"

static void write_hints(struct canvas *canvas, const struct view *view, struct pen *pen,
			struct hints hints)
{
	struct buffer keys = {0};
	for (const struct hint *hint = hints.at; hint < hints.at + COUNT_OF(hints.at); hint++) {
		buffer_truncate(&keys, 0);
		struct key_label key;
		for (size_t i = 0; i < COUNT_OF(hint->actions) && hint->actions[i]; i++)
			if (keymap_label(view->options->keymap, hint->actions[i], &key))
				buffer_add(&keys, text_of(key.text));
		if (!hint->meaning || keys.bytes.count == 0 ||
		    unicode_width(buffer_text(&keys)) + (int)strlen(hint->meaning) + 2 >
			    pen_room(pen))
			continue;
		pen_printf(pen, canvas_style(canvas, ROLE_KEY), " %s", buffer_string(&keys));
		pen_printf(pen, canvas_style(canvas, ROLE_FAINT), " %s", hint->meaning);
		pen->x++;
	}
	buffer_free(&keys);
}

static struct hints hints_for(const struct view *view)
{
	if (view->page.kind == PAGE_DETAILS)
		return (struct hints){{{"close", {"escape"}},
				       {"scroll", {"down", "up"}},
				       {"follow", {"zoom"}},
				       {"edit", {"edit"}},
				       {"copy", {"copy-name"}}}};
	if (view->page.kind != PAGE_NONE)
		return (struct hints){{{"close", {"escape"}},
				       {"scroll", {"down", "up"}},
				       {"page", {"page-down"}}}};
	if (view->timeline.open)
		return timeline_hints(view);
	if (view_pane(view)->search)
		return (struct hints){{{"next", {"next"}}, {"clear", {"escape"}}}};
	return view_mode(view)->hints(view);
}

void hints_draw_standing(struct canvas *canvas, const struct view *view, struct pen *pen,
			 int needed)
{
	static const struct hint help = {"help", {"help"}};
	bool more = view->messages.warnings.count > 1;
	struct hints hints = more ? (struct hints){{{"warnings", {"messages"}}, help}}
				  : (struct hints){{help, {"quit", {"quit"}}}};
	int width = more ? 20 : 16;
	if (pen_room(pen) - needed < width) {
		hints = (struct hints){{more ? (struct hint){"more", {"messages"}} : help}};
		width = 8;
	}
	if (pen_room(pen) - needed < width)
		return;
	write_hints(canvas, view, &(struct pen){pen->grid, pen->end - width, pen->y, pen->end},
		    hints);
	pen->end -= width;
}

/* What can be done with a chosen part is the same in every mode, and comes first. */
static struct hints hints_for_parts(const struct view *view)
{
	const struct scene *scene = view->scene;
	if (view->page.kind != PAGE_NONE || scene->input_weighting.comparing)
		return (struct hints){0};
	if (scene_has_parts(scene))
		return (struct hints){{{"stop", {"compare"}}}};
	struct parts_choice parts = settings_parts(&scene->settings);
	parts.range = scene_range(scene);
	bool pinned = parts.against.kind != AGAINST_NOTHING;
	parts.against.kind = AGAINST_REST;
	if (pinned)
		return (struct hints){{{"unpin", {"pin"}}}};
	if (parts_are_chosen(&parts))
		return (struct hints){{{"compare with the rest", {"compare"}}}};
	return (struct hints){0};
}

void hints_draw(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	write_hints(canvas, view, pen, hints_for_parts(view));
	write_hints(canvas, view, pen, hints_for(view));
}
