/* Chooses the rows of an annotation: which lines of source it has, and which inlined code is open.
 */
#include <limits.h>

#include "modes/source/extent.h"
#include "modes/source/function_frames.h"
#include "modes/source/instruction_rows.h"
#include "modes/source/row_choice.h"

/* Inlined code starts open if it has this share of the function, unless that is the user's and the
 * code is not. */
enum { OPEN_PERCENT = 10 };

struct layouter {
	struct annotation *annotation;
	struct pattern *search;
	size_t context; /* how many lines stay in sight on each side of a hot one */

	/* The body at hand: its rows, what they all share, and the least weight of a hot line. */
	annotation_rows rows;
	struct annotation_row shared;
	double least_hot;
};

static bool is_own(const struct annotation *annotation, const struct cost *body)
{
	struct identity identity = {body->function, TEXT(""), body->file};
	return rulebook_provenance(annotation->rulebook, &identity) < PROVENANCE_LIKELY;
}

/* The user's closure may be inlined in a library's loop, which must then be open to show it. */
static bool holds_own_code(const struct annotation *annotation, const struct cost *top,
			   double least)
{
	ARRAY(const struct cost *) pending = {0};
	array_push(&pending, top);
	bool found = false;
	while (pending.count > 0 && !found) {
		const struct cost *cost = array_pop(&pending);
		found = cost->kind == COST_BODY && is_own(annotation, cost);
		for (const struct cost *child = cost->first_child; child;
		     child = child->next_sibling)
			if (row_choice_size(annotation, child->total) >= least)
				array_push(&pending, child);
	}
	array_free(&pending);
	return found;
}

static enum inlining inlining_of(const struct annotation *annotation,
				 const struct annotation_row *row)
{
	const struct cost *inlined = cost_child(row->cost, COST_BODY);
	if (!inlined)
		return INLINING_NONE;
	const struct opening *opening = annotation_opening(annotation, ROW_LINE, row);
	if (opening)
		return opening->open ? INLINING_OPEN : INLINING_CLOSED;
	double least =
		row_choice_size(annotation, annotation->costs.function->total) * OPEN_PERCENT / 100;
	bool opens = row_choice_size(annotation, inlined->total) >= least &&
		     (!annotation->is_own || holds_own_code(annotation, inlined, least));
	return opens ? INLINING_OPEN : INLINING_CLOSED;
}

static void weigh_line(const struct layouter *layouter, struct annotation_row *row)
{
	const struct annotation *annotation = layouter->annotation;
	row->inlining = inlining_of(annotation, row);
	row->stays = row->inlining == INLINING_OPEN;
	row->hot = row_choice_size(annotation, row->cost->total) >= layouter->least_hot;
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
	row_choice_elide(layouter->annotation, &layouter->rows, start, layouter->context);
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
	for (const struct cost *line = body->first_child; line; line = line->next_sibling)
		last = line->line;
	layouter->least_hot = row_choice_least_hot(annotation, body);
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
	struct annotation_row note = layouter->shared;
	note.note = source_file_problem(note.file);
	if (depth == 0 && note.note)
		array_push(&layouter->rows, note);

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
		annotation->rows.count = 0;
		if (search)
			pattern_begin(search);
		if (annotation->grain == BY_INSTRUCTION)
			instruction_rows_add(annotation, search, contexts[i]);
		else
			lay_out(&layouter);
	}
	array_free(&layouter.rows);
}
