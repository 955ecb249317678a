#include "screen/legend.h"

#include "analyze/compare/wall_time.h"
#include "base/unicode.h"
#include "state/mode.h"
#include "widgets/label.h"

enum { NAME_WIDTH = 24, ROOM_FOR_REST = 10 };

static void write_shade(struct pen *pen, const struct scene *scene, int shade)
{
	const struct settings *settings = &scene->settings;
	struct style style = palette_shade(pen->grid->medium.gamut, shade, settings->negate);
	if (shade == SHADE_GONE || shade == SHADE_NEW)
		pen_write(pen, style, shade == SHADE_NEW ? TEXT(" new ") : TEXT(" gone "));
	else if (shade == 0)
		pen_write(pen, style, settings->dim_noise ? TEXT(" noise ") : TEXT(" same "));
	else if (abs(shade) == 1 && (!settings->dim_noise || weighting_has_runs(&scene->weighting)))
		pen_write(pen, style, shade > 0 ? TEXT(" more ") : TEXT(" less "));
	else
		pen_printf(pen, style, " %+d%% ", change_shade_threshold(shade));
}

/* Writes the fuller of two texts that fits, at the right. */
static void write_either(struct pen *pen, struct style style, char *roomy, char *tight)
{
	if (!pen_write_right(pen, style, text_of(roomy)))
		pen_write_right(pen, style, text_of(tight));
	free(roomy);
	free(tight);
}

void legend_draw_scale(struct canvas *canvas, const struct scene *scene, int y)
{
	const struct settings *settings = &scene->settings;
	struct pen pen = pen_on(&canvas->grid, y);
	if (canvas->grid.medium.gamut == GAMUT_NONE)
		pen_printf(&pen, canvas_style(canvas, ROLE_PLAIN), " +++ grew  --- shrank  %s %s",
			   canvas->grid.medium.unicode ? "···" : "...",
			   settings->dim_noise ? "noise" : "same");
	else
		for (int shade = SHADE_GONE; shade <= SHADE_NEW; shade++)
			write_shade(&pen, scene, shade);
	if (settings->mode->is_table && scene->has_doubts[settings->rank_by == BY_TOTAL])
		write_either(&pen, canvas_style(canvas, ROLE_FAINT),
			     string_printf("* its interval leaves out 0, as some do in %zu tests ",
					   scene->weighting.noise.tests),
			     string_printf("* chance in %zu tests", scene->weighting.noise.tests));
	if (settings->mode->is_table)
		return;
	const char *basis =
		basis_names[scene->panes[PANE_MAIN].reversed ? BASIS_TOTAL : settings->basis];
	const char *widths = widths_names[settings->widths];
	write_either(&pen, canvas_style(canvas, ROLE_FAINT),
		     string_printf(" colour: %s · widths: %s ", basis, widths),
		     string_printf("by %s · %s widths", basis, widths));
}

/* Sets the label to a function's name, cut if it is long, and its change. That is of its self
 * weight unless the label says otherwise. */
static void compose_label(struct buffer *label, const struct cause *cause,
			  const struct change *change)
{
	buffer_truncate(label, 0);
	label_fit(label, cause->text, NAME_WIDTH, "");
	size_t kept = unicode_prefix(buffer_text(label), NAME_WIDTH).length;
	bool cut = kept < label->bytes.count;
	buffer_truncate(label, kept);
	buffer_printf(label, "%s %s%s", cut ? "…" : "",
		      cause->basis == BASIS_TOTAL && change_verdict_adds(change) ? "total " : "",
		      change_summary(change).text);
}

/* Returns how many of the changes fit in `room`, and draws them if there is a pen. */
static size_t lay_out_changes(struct canvas *canvas, const struct scene *scene, int room,
			      struct pen *pen)
{
	struct buffer label = {0};
	size_t count = 0;
	for (; count < scene->causes.count; count++) {
		const struct cause *cause = &scene->causes.at[count];
		struct change change = cause_change(cause, &scene->weighting);
		compose_label(&label, cause, &change);
		int gap = count > 0;
		room -= gap + unicode_width(buffer_text(&label)) + 2;
		if (room < 0)
			break;
		if (!pen)
			continue;
		pen->x += gap;
		int from = pen->x;
		pen_printf(pen,
			   palette_shade(canvas->grid.medium.gamut, change_shade(&change, true),
					 scene->settings.negate),
			   " %s ", buffer_string(&label));
		canvas_mark(canvas, pen->y, from, pen->x,
			    (struct target){TARGET_FUNCTION, 0, cause->name});
	}
	buffer_free(&label);
	return count;
}

void legend_draw_changes(struct canvas *canvas, const struct scene *scene, int y)
{
	const struct text title = TEXT(" biggest: ");
	struct style faint = canvas_style(canvas, ROLE_FAINT);
	struct pen pen = pen_on(&canvas->grid, y);
	if (scene->causes.count == 0) {
		pen_printf(&pen, faint, " %s", change_why_no_cause(&scene->weighting));
		return;
	}
	/* The title is drawn only if no change must make way for it. */
	size_t fitting = lay_out_changes(canvas, scene, pen_room(&pen), NULL);
	if (fitting < scene->causes.count) {
		fitting = lay_out_changes(canvas, scene, pen_room(&pen) - ROOM_FOR_REST, NULL);
		char *more = string_printf("+%zu more", scene->causes.count - fitting);
		pen_write_right(&pen, faint, text_of(more));
		free(more);
		pen.end = canvas->grid.width - ROOM_FOR_REST;
	}
	if (lay_out_changes(canvas, scene, pen_room(&pen) - (int)title.length, NULL) == fitting)
		pen_write(&pen, faint, title);
	lay_out_changes(canvas, scene, pen_room(&pen), &pen);
}

static void write_wall_time(struct pen *pen, struct style style, const struct scene *scene)
{
	struct change wall = wall_time_change(scene->samples, &scene->weighting);
	struct buffer text = {0};
	wall_time_describe(&text, &wall);
	pen_printf(pen, style, "%s wall %s ", pen->x > 0 ? "·" : "", buffer_string(&text));
	buffer_free(&text);
}

void legend_draw_total(struct canvas *canvas, const struct scene *scene, int y)
{
	const struct weighting *weighting = &scene->weighting;
	struct style faint = canvas_style(canvas, ROLE_FAINT);
	struct pen pen = pen_on(&canvas->grid, y);
	struct change total = change_of_all(weighting);
	struct style plain = canvas_style(canvas, ROLE_PLAIN);
	if (!change_verdict_adds(&total))
		pen_printf(&pen, plain, " total %s ", change_summary(&total).text);
	else if (total.before != total.after || !weighting->normalized)
		pen_printf(&pen, plain, " total %s: %s ", change_summary_with_margin(&total).text,
			   change_verdict_words(&total).text);
	if (wall_time_is_known(scene->samples))
		write_wall_time(&pen, plain, scene);
	size_t before = weighting->side[BEFORE].runs;
	size_t after = weighting->side[AFTER].runs;
	if (weighting_has_runs(weighting))
		write_either(&pen, faint,
			     string_printf("means of %zu and %zu runs, with 95%% intervals ",
					   before, after),
			     string_printf("%zu and %zu runs ", before, after));
	else if (weighting->of_parts)
		write_either(&pen, faint,
			     xstrdup("one run shows what differs, not if that is usual "),
			     xstrdup("one run is a hint "));
	else if (scene->samples->runs.count > 0)
		pen_write_right(&pen, faint, TEXT("one pair is a hint "));
	else
		write_either(&pen, faint,
			     xstrdup("one pair is a hint: give more runs with --before, --after "),
			     xstrdup("one pair is a hint: see --before "));
}
