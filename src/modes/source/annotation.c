#include "modes/source/annotation.h"

struct annotation annotation_of(const struct scene *scene, name_id function, enum cost_grain grain)
{
	return (struct annotation){
		.weighting = scene->weighting,
		.name = names_text(scene->samples->names, function),
		.is_own = owners_is_own(scene->owners, function),
		.rulebook = rulebook_new(),
		.grain = grain,
		.costs = line_costs_of(scene->selected, &scene->weighting, function, grain),
	};
}

void annotation_free(struct annotation *annotation)
{
	rulebook_free(annotation->rulebook);
	source_files_free(&annotation->files);
	machine_code_free(&annotation->code);
	line_costs_free(&annotation->costs);
	array_free(&annotation->openings);
	array_free(&annotation->rows);
}

void annotation_toggle(struct annotation *annotation, const struct annotation_row *row)
{
	array_push(&annotation->openings,
		   (struct opening){row->kind, row->body->key, row->line, row->last,
				    row->inlining != INLINING_OPEN});
}

const struct opening *annotation_opening(const struct annotation *annotation, enum row_kind kind,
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

uint32_t annotation_source_line(const struct annotation_row *row)
{
	if (row->instruction)
		return row->instruction->origin.line;
	return row->kind == ROW_INSTRUCTION ? 0 : row->line;
}

/* Code is shown without its indentation, since the lines come in no order. */
static void add_origin(const struct annotation_row *row, struct buffer *out)
{
	const struct source_code *code = row->file->code;
	struct debug_line origin = row->instruction->origin;
	if (origin.line > source_code_length(code))
		buffer_add(out, origin.function);
	else
		source_code_expand(code, origin.line, source_code_indent(code, origin.line), out);
}

void annotation_row_text(const struct annotation_row *row, struct buffer *out)
{
	if (row->kind == ROW_NOTE) {
		buffer_add(out, text_of(row->note));
	} else if (row->kind == ROW_ELIDED) {
		buffer_printf(out, "⋯ %s %s", number_readable(row->elided).text,
			      row->instruction ? "instructions" : "lines");
	} else if (row->kind == ROW_INSTRUCTION) {
		buffer_add(out, row->instruction ? row->instruction->text : TEXT(""));
	} else if (row->kind == ROW_ORIGIN) {
		add_origin(row, out);
	} else if (row->kind == ROW_HEADING) {
		buffer_add(out, row->body->function);
	} else if (row->line == 0) {
		buffer_add(out, TEXT("(no line is known)"));
	} else if (row->line > source_code_length(row->file->code)) {
		buffer_add(out, text_basename(row->body->file));
		buffer_printf(out, ":%u", row->line);
	} else {
		source_code_expand(row->file->code, row->line, row->margin, out);
	}
}

static int compare_heat(const void *first, const void *second)
{
	const struct hot_line *a = first;
	const struct hot_line *b = second;
	return a->heat != b->heat ? COMPARE(b->heat, a->heat) : COMPARE(a->row, b->row);
}

hot_lines annotation_hot_lines(const struct annotation *annotation)
{
	hot_lines lines = {0};
	for (size_t i = 0; i < annotation->rows.count; i++)
		if (annotation->rows.at[i].hot && annotation->rows.at[i].heat > 0)
			array_push(&lines, (struct hot_line){i, annotation->rows.at[i].heat});
	array_sort(&lines, compare_heat);
	return lines;
}

size_t annotation_hottest_row(const struct annotation *annotation)
{
	hot_lines lines = annotation_hot_lines(annotation);
	size_t row = lines.count > 0 ? lines.at[0].row : 0;
	array_free(&lines);
	return row;
}

size_t annotation_first_row(const struct annotation *annotation)
{
	uint32_t wanted = annotation->wanted_line;
	uint32_t named = wanted > 0 ? wanted : annotation->costs.running_at;
	const struct annotation_row *best = NULL;
	for (size_t i = 0; named > 0 && i < annotation->rows.count; i++) {
		const struct annotation_row *row = &annotation->rows.at[i];
		if ((row->depth == 0 || wanted > 0) && row->cost &&
		    annotation_source_line(row) == named && (!best || row->heat > best->heat))
			best = row;
	}
	return best ? (size_t)(best - annotation->rows.at) : annotation_hottest_row(annotation);
}

size_t annotation_find(const struct annotation *annotation, uint32_t body, uint32_t line)
{
	size_t best = SIZE_MAX;
	uint32_t least = UINT32_MAX;
	for (size_t i = 0; i < annotation->rows.count; i++) {
		const struct annotation_row *row = &annotation->rows.at[i];
		uint32_t distance =
			line < row->line ? row->line - line : line - MIN_OF(line, row->last);
		if (row->body->key == body && distance < least) {
			best = i;
			least = distance;
		}
	}
	return best;
}
