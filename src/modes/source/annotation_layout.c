/* Chooses the rows of an annotation: which lines are hot, which are elided, and which inlined code
 * is open. */
#include <limits.h>
#include <math.h>

#include "modes/source/annotation.h"
#include "modes/source/extent.h"
#include "modes/source/function_frames.h"

enum {
	/* A line is hot if it has either share: of its function, or of its body's heaviest line. */
	HOT_PERCENT_OF_FUNCTION = 2,
	HOT_PERCENT_OF_HEAVIEST = 5,
	/* Inlined code starts open if it has this share of the function. */
	OPEN_PERCENT = 10,
	/* To elide fewer lines than this would hide code and save next to nothing. */
	FEWEST_ELIDED = 3,
};

struct layouter {
	struct annotation *annotation;
	struct pattern *search;
	size_t context; /* how many lines stay in sight on each side of a hot one */

	/* The body at hand: its rows, what they all share, and the least weight of a hot line. */
	annotation_rows rows;
	struct annotation_row shared;
	double least_hot;
};

/* Returns the larger of a cost's two sides. */
static double size_of(const struct annotation *annotation, const struct cost *cost)
{
	return fmax(cost->total.of[BEFORE] * annotation->weighting.scale, cost->total.of[AFTER]);
}

/* Returns the user's latest choice for a line, or NULL. */
static const struct opening *opening_of(const struct annotation *annotation, enum row_kind kind,
					const struct annotation_row *row)
{
	for (size_t i = annotation->openings.count; i-- > 0;) {
		const struct opening *opening = &annotation->openings.at[i];
		if (opening->kind == kind && opening->body == row->body->key &&
		    opening->line <= row->line && row->line <= opening->last)
			return opening;
	}
	return NULL;
}

static enum inlining inlining_of(const struct annotation *annotation,
				 const struct annotation_row *row)
{
	const struct cost *inlined = cost_child(row->cost, COST_BODY);
	if (!inlined)
		return INLINING_NONE;
	const struct opening *opening = opening_of(annotation, ROW_LINE, row);
	bool large = size_of(annotation, inlined) * 100 >=
		     size_of(annotation, annotation->costs.function) * OPEN_PERCENT;
	return (opening ? opening->open : large) ? INLINING_OPEN : INLINING_CLOSED;
}

static void weigh_line(const struct layouter *layouter, struct annotation_row *row)
{
	const struct annotation *annotation = layouter->annotation;
	row->inlining = inlining_of(annotation, row);
	row->hot = size_of(annotation, row->cost) >= layouter->least_hot;
	row->total = row->cost->total;
	row->self = row->cost->self;
	struct weight own = row->total;
	for (const struct cost *child = row->cost->first_child; child;
	     child = child->next_sibling) {
		if (child->kind == COST_BODY && row->inlining == INLINING_OPEN) {
			cost_subtract(&own, child->total);
			cost_subtract(&row->self, child->self);
		}
	}
	row->heat = functions_size(own, &annotation->weighting);
}

/* `cost` is NULL for a line that was not sampled. */
static void add_line(struct layouter *layouter, uint32_t line, const struct cost *cost)
{
	struct annotation_row row = layouter->shared;
	row.kind = ROW_LINE;
	row.line = row.last = line;
	row.cost = cost;
	row.matches = layouter->search &&
		      pattern_matches(layouter->search, source_code_line(row.file->code, line));
	if (cost)
		weigh_line(layouter, &row);
	array_push(&layouter->rows, row);
}

/* Returns, by row from `start` on, whether it must stay in sight. For free(). */
static bool *rows_to_keep(const struct layouter *layouter, size_t start)
{
	const struct annotation *annotation = layouter->annotation;
	size_t count = layouter->rows.count - start;
	bool *kept = xcalloc(count, sizeof *kept);
	for (size_t i = 0; i < count; i++) {
		const struct annotation_row *row = &layouter->rows.at[start + i];
		bool named = row->depth == 0 && row->line == annotation->costs.running_at;
		if (row->matches || row->inlining == INLINING_OPEN ||
		    opening_of(annotation, ROW_ELIDED, row))
			kept[i] = true;
		size_t end = MIN_OF(i + layouter->context + 1, count);
		for (size_t near = i - MIN_OF(i, layouter->context);
		     (row->hot || named) && near < end; near++)
			kept[near] = true;
	}
	return kept;
}

static struct annotation_row stand_in_for(const struct layouter *layouter,
					  const struct annotation_row *rows, size_t count)
{
	struct annotation_row row = layouter->shared;
	row.kind = ROW_ELIDED;
	row.line = rows[0].line;
	row.last = rows[count - 1].line;
	for (size_t i = 0; i < count; i++) {
		cost_add(&row.total, rows[i].total);
		cost_add(&row.self, rows[i].self);
	}
	return row;
}

/* Replaces each long run of rows that need not stay, from `start` on, by one. */
static void elide_cold_lines(struct layouter *layouter, size_t start)
{
	struct annotation_row *rows = layouter->rows.at + start;
	size_t count = layouter->rows.count - start;
	bool *kept = rows_to_keep(layouter, start);
	size_t shown = 0;
	for (size_t i = 0; i < count; shown++) {
		size_t run = 0;
		while (i + run < count && !kept[i + run])
			run++;
		bool elided = run >= FEWEST_ELIDED;
		rows[shown] = elided ? stand_in_for(layouter, rows + i, run) : rows[i];
		i += elided ? run : 1;
	}
	layouter->rows.count = start + shown;
	free(kept);
}

static void remove_common_indentation(struct layouter *layouter, size_t start)
{
	const struct source_code *code = layouter->shared.file->code;
	annotation_rows *rows = &layouter->rows;
	int least = INT_MAX;
	for (size_t i = start; i < rows->count; i++)
		if (rows->at[i].kind == ROW_LINE && extent_shows_structure(code, rows->at[i].line))
			least = MIN_OF(least, source_code_indent(code, rows->at[i].line));
	for (size_t i = start; i < rows->count; i++)
		rows->at[i].margin = least;
}

/* Returns the stretch from the first to the last sampled line that the file has, or else the line
 * of the definition if that has to be searched for. It is zero if there is neither. */
static struct extent known_lines(const struct layouter *layouter, const struct cost *first)
{
	const struct source_code *code = layouter->shared.file->code;
	struct extent extent = {0};
	if (!first && layouter->annotation->costs.defined_at == DEFINED_SOMEWHERE)
		extent.first = extent.last =
			extent_only_definition(code, layouter->shared.body->function);
	for (const struct cost *line = first; line && line->line <= source_code_length(code);
	     line = line->next_sibling)
		extent = (struct extent){first->line, line->line};
	return extent;
}

/* Adds the code around the sampled lines from `next` on, and returns the first of those that the
 * file lacks, or NULL. Of inlined code it adds only the stretch that was sampled. */
static const struct cost *add_code(struct layouter *layouter, const struct cost *next)
{
	const struct source_code *code = layouter->shared.file->code;
	struct extent extent = known_lines(layouter, next);
	if (extent.first == 0)
		return next;
	if (layouter->shared.depth == 0)
		extent = extent_of_function(code, layouter->shared.body->function,
					    layouter->annotation->costs.defined_at, extent);
	size_t start = layouter->rows.count;
	for (uint32_t line = extent.first; line <= extent.last; line++) {
		const struct cost *cost = next && next->line == line ? next : NULL;
		add_line(layouter, line, cost);
		next = cost ? cost->next_sibling : next;
	}
	if (layouter->context != SIZE_MAX)
		elide_cold_lines(layouter, start);
	remove_common_indentation(layouter, start);
	return next;
}

static int compare_totals(const void *first, const void *second)
{
	const struct annotation_row *a = first;
	const struct annotation_row *b = second;
	int order = COMPARE(b->total.of[BEFORE] + b->total.of[AFTER],
			    a->total.of[BEFORE] + a->total.of[AFTER]);
	return order != 0 ? order : COMPARE(a->line, b->line);
}

/* Lines that have no text to show are listed from the heaviest. */
static void add_list(struct layouter *layouter, const struct cost *first)
{
	annotation_rows *rows = &layouter->rows;
	size_t start = rows->count;
	for (const struct cost *line = first; line; line = line->next_sibling)
		add_line(layouter, line->line, line);
	qsort(rows->at + start, rows->count - start, sizeof *rows->at, compare_totals);
}

static void begin_body(struct layouter *layouter, const struct cost *body, int depth)
{
	struct annotation *annotation = layouter->annotation;
	uint32_t last = 0;
	double heaviest = 0;
	for (const struct cost *line = body->first_child; line; line = line->next_sibling) {
		last = line->line;
		heaviest = fmax(heaviest, size_of(annotation, line));
	}
	double whole = size_of(annotation, annotation->costs.function);
	layouter->least_hot =
		fmin(heaviest * HOT_PERCENT_OF_HEAVIEST, whole * HOT_PERCENT_OF_FUNCTION) / 100;
	layouter->shared = (struct annotation_row){
		ROW_NOTE, depth, body, source_files_get(&annotation->files, body->file, last)};
}

static void add_body(struct layouter *layouter, const struct cost *body, int depth)
{
	begin_body(layouter, body, depth);
	struct annotation_row heading = layouter->shared;
	heading.kind = ROW_HEADING;
	heading.total = body->total;
	heading.self = body->self;
	array_push(&layouter->rows, heading);
	if (depth == 0 && source_file_problem(heading.file))
		array_push(&layouter->rows, layouter->shared);

	const struct cost *unknown = body->first_child->line == 0 ? body->first_child : NULL;
	if (unknown && (depth > 0 || body->file.length > 0 || cost_child(unknown, COST_BODY)))
		add_line(layouter, 0, unknown);
	add_list(layouter, add_code(layouter, unknown ? unknown->next_sibling : body->first_child));
}

/* Pushes the rows of each body under a cost, so that the first of them is popped first. */
static void push_bodies(struct layouter *layouter, annotation_rows *pending,
			const struct cost *parent, int depth)
{
	for (const struct cost *child = parent->first_child; child; child = child->next_sibling)
		if (child->kind == COST_BODY)
			add_body(layouter, child, depth);
	while (layouter->rows.count > 0)
		array_push(pending, array_pop(&layouter->rows));
}

static void lay_out(struct layouter *layouter)
{
	struct annotation *annotation = layouter->annotation;
	annotation_rows pending = {0};
	annotation->rows.count = 0;
	if (layouter->search)
		pattern_begin(layouter->search);
	push_bodies(layouter, &pending, annotation->costs.function, 0);
	while (pending.count > 0) {
		struct annotation_row row = array_pop(&pending);
		array_push(&annotation->rows, row);
		if (row.inlining == INLINING_OPEN)
			push_bodies(layouter, &pending, row.cost, row.depth + 1);
	}
	array_free(&pending);
}

void annotation_lay_out(struct annotation *annotation, size_t height, struct pattern *search)
{
	static const size_t contexts[] = {SIZE_MAX, 20, 14, 10, 7, 5, 4, 3, 2, 1};
	struct layouter layouter = {annotation, search};
	for (size_t i = 0; i < COUNT_OF(contexts) && (i == 0 || annotation->rows.count > height);
	     i++) {
		layouter.context = contexts[i];
		lay_out(&layouter);
	}
	array_free(&layouter.rows);
}
