#include "modes/source/annotation.h"

struct annotation annotation_of(const struct scene *scene, name_id function)
{
	return (struct annotation){
		.weighting = scene->weighting,
		.costs = line_costs_of(scene->selected, &scene->weighting, function),
	};
}

void annotation_free(struct annotation *annotation)
{
	source_files_free(&annotation->files);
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

void annotation_row_text(const struct annotation_row *row, struct buffer *out)
{
	if (row->kind == ROW_NOTE) {
		buffer_add(out, text_of(source_file_problem(row->file)));
	} else if (row->kind == ROW_ELIDED) {
		buffer_printf(out, "⋯ %s lines", number_readable(row->last - row->line + 1).text);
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
	uint32_t named = annotation->costs.running_at;
	for (size_t i = 0; named > 0 && i < annotation->rows.count; i++) {
		const struct annotation_row *row = &annotation->rows.at[i];
		if (row->depth == 0 && row->cost && row->line == named)
			return i;
	}
	return annotation_hottest_row(annotation);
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
