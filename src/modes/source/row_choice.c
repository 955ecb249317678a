#include "modes/source/row_choice.h"

#include <math.h>

enum {
	/* A line is hot if it has either share: of its function, or of its body's heaviest line. */
	HOT_PERCENT_OF_FUNCTION = 2,
	HOT_PERCENT_OF_HEAVIEST = 5,
	/* To elide fewer lines than this would hide code and save next to nothing. */
	FEWEST_ELIDED = 3,
};

double row_choice_size(const struct annotation *annotation, struct weight total)
{
	return fmax(total.of[BEFORE] * annotation->weighting.scale, total.of[AFTER]);
}

double row_choice_least_hot(const struct annotation *annotation, const struct cost *body)
{
	double heaviest = 0;
	for (const struct cost *line = body->first_child; line; line = line->next_sibling)
		heaviest = fmax(heaviest, row_choice_size(annotation, line->total));
	double whole = row_choice_size(annotation, annotation->costs.function->total);
	return fmin(heaviest * HOT_PERCENT_OF_HEAVIEST, whole * HOT_PERCENT_OF_FUNCTION) / 100;
}

/* Returns, by row, whether it must stay in sight. For free(). */
static bool *rows_to_keep(const struct annotation *annotation, const struct annotation_row *rows,
			  size_t count, size_t context)
{
	bool *kept = xcalloc(count, sizeof *kept);
	for (size_t i = 0; i < count; i++) {
		const struct annotation_row *row = &rows[i];
		bool named = row->kind == ROW_LINE && row->depth == 0 &&
			     row->line == annotation->costs.running_at;
		if (row->matches || row->stays || annotation_opening(annotation, ROW_ELIDED, row))
			kept[i] = true;
		size_t end = MIN_OF(i + context + 1, count);
		for (size_t near = i - MIN_OF(i, context); (row->hot || named) && near < end;
		     near++)
			kept[near] = true;
	}
	return kept;
}

static struct annotation_row stand_in_for(const struct annotation_row *rows, size_t count)
{
	struct annotation_row row = {ROW_ELIDED,
				     rows->depth,
				     rows->body,
				     rows->file,
				     .instruction = rows->instruction,
				     .line = rows->line,
				     .last = rows[count - 1].line,
				     .elided = (uint32_t)count};
	for (size_t i = 0; i < count; i++) {
		cost_add(&row.total, rows[i].total);
		cost_add(&row.self, rows[i].self);
	}
	return row;
}

void row_choice_elide(const struct annotation *annotation, annotation_rows *all, size_t start,
		      size_t context)
{
	if (context == SIZE_MAX)
		return;
	struct annotation_row *rows = all->at + start;
	size_t count = all->count - start;
	bool *kept = rows_to_keep(annotation, rows, count, context);
	size_t shown = 0;
	for (size_t i = 0; i < count; shown++) {
		size_t run = 0;
		while (i + run < count && !kept[i + run])
			run++;
		bool elided = run >= FEWEST_ELIDED;
		rows[shown] = elided ? stand_in_for(rows + i, run) : rows[i];
		i += elided ? run : 1;
	}
	all->count = start + shown;
	free(kept);
}
