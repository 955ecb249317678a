#include "modes/source/instruction_rows.h"

#include "analyze/functions.h"
#include "modes/source/row_choice.h"

struct block_layout {
	struct annotation *annotation;
	struct pattern *search;
	const struct disassembly *disassembly;
	struct annotation_row shared;
	annotation_rows rows;
};

/* An instruction's origin comes just before it, and the body's heading before all. */
static uint32_t place_of(size_t instruction)
{
	return 2 * (uint32_t)instruction + 2;
}

static bool matches(const struct block_layout *layout, const struct annotation_row *row)
{
	if (!layout->search)
		return false;
	struct buffer text = {0};
	annotation_row_text(row, &text);
	bool found = pattern_matches(layout->search, buffer_text(&text));
	buffer_free(&text);
	return found;
}

/* A call has two costs: samples at its first byte, and those of its callees at its last. */
static void add_cost(struct annotation_row *row, const struct cost *cost)
{
	if (!row->cost || cost->first_child)
		row->cost = cost;
	cost_add(&row->total, cost->total);
	cost_add(&row->self, cost->self);
}

static void judge_heat(struct block_layout *layout)
{
	const struct annotation *annotation = layout->annotation;
	double least = row_choice_least_hot(annotation, layout->shared.body);
	for (size_t i = 0; i < layout->rows.count; i++) {
		struct annotation_row *row = &layout->rows.at[i];
		row->hot = row->cost && row_choice_size(annotation, row->total) >= least;
		row->heat = row->cost ? functions_size(row->total, &annotation->weighting) : 0;
	}
}

static struct annotation_row origin_of(const struct annotation_row *instruction)
{
	return (struct annotation_row){ROW_ORIGIN,
				       0,
				       instruction->body,
				       instruction->file,
				       .instruction = instruction->instruction,
				       .line = instruction->line - 1,
				       .last = instruction->line - 1};
}

static void list_instructions(struct block_layout *layout)
{
	const struct disassembly *disassembly = layout->disassembly;
	struct annotation_row *rows = array_extend(&layout->rows, disassembly->instructions.count);
	for (size_t i = 0; i < disassembly->instructions.count; i++) {
		struct annotation_row row = layout->shared;
		row.instruction = &disassembly->instructions.at[i];
		row.line = row.last = place_of(i);
		struct debug_line origin = row.instruction->origin;
		if (origin.line > 0)
			row.file = source_files_get(&layout->annotation->files, origin.file,
						    origin.line);
		struct annotation_row above = origin_of(&row);
		row.matches = matches(layout, &row);
		row.stays = origin.line > 0 && matches(layout, &above);
		rows[i] = row;
	}
	for (const struct cost *cost = layout->shared.body->first_child; cost;
	     cost = cost->next_sibling)
		add_cost(&rows[disassembly_find(disassembly, cost->address)], cost);
	judge_heat(layout);
}

/* The ends of each loop stay in sight. */
static loop_list mark_loops(struct block_layout *layout)
{
	bool *sampled = xcalloc(layout->rows.count, sizeof *sampled);
	for (size_t i = 0; i < layout->rows.count; i++)
		sampled[i] = layout->rows.at[i].hot;
	loop_list loops = loops_find(layout->disassembly, sampled);
	for (size_t i = 0; i < loops.count; i++)
		layout->rows.at[loops.at[i].head].stays = layout->rows.at[loops.at[i].tail].stays =
			true;
	free(sampled);
	return loops;
}

static void draw_loop(struct annotation_row *row, struct loop loop)
{
	if (row->line < place_of(loop.head) || row->line > place_of(loop.tail))
		return;
	bool is_head = row->line == place_of(loop.head);
	bool jumps = row->kind == ROW_INSTRUCTION && row->instruction->target == loop.head;
	row->jumps[1 + loop.column] = is_head				 ? U'┌'
				      : row->line == place_of(loop.tail) ? U'└'
				      : jumps				 ? U'├'
									 : U'│';
	for (int column = loop.column; (is_head || jumps) && column >= 0; column--)
		if (row->jumps[column] == 0 || row->jumps[column] == U'│')
			row->jumps[column] = is_head && column == 0 ? U'▸' : U'─';
}

static void add_row(struct block_layout *layout, struct annotation_row row, const loop_list *loops)
{
	for (size_t i = 0; i < loops->count; i++)
		draw_loop(&row, loops->at[i]);
	array_push(&layout->annotation->rows, row);
}

static bool has_same_origin(const struct annotation_row *a, const struct annotation_row *b)
{
	return a->file == b->file && a->instruction->origin.line == b->instruction->origin.line;
}

static void add_instructions(struct block_layout *layout, size_t context)
{
	list_instructions(layout);
	loop_list loops = mark_loops(layout);
	row_choice_elide(layout->annotation, &layout->rows, 0, context);
	for (size_t i = 0; i < layout->rows.count; i++) {
		const struct annotation_row *row = &layout->rows.at[i];
		bool continues =
			i > 0 && row[-1].kind == ROW_INSTRUCTION && has_same_origin(row - 1, row);
		if (row->kind == ROW_INSTRUCTION && row->instruction->origin.line > 0 &&
		    !continues) {
			struct annotation_row origin = origin_of(row);
			origin.matches = matches(layout, &origin);
			add_row(layout, origin, &loops);
		}
		add_row(layout, *row, &loops);
	}
	array_free(&loops);
}

/* The costs come from the heaviest. */
static void add_addresses(struct block_layout *layout)
{
	for (const struct cost *cost = layout->shared.body->first_child; cost;
	     cost = cost->next_sibling) {
		struct annotation_row row = layout->shared;
		row.line = row.last = (uint32_t)(cost->address - cost->parent->address) + 1;
		add_cost(&row, cost);
		if (cost->address != 0)
			array_push(&layout->rows, row);
	}
	judge_heat(layout);
	for (size_t i = 0; i < layout->rows.count; i++)
		array_push(&layout->annotation->rows, layout->rows.at[i]);
}

static void add_note(struct block_layout *layout, const char *note)
{
	struct annotation_row row = layout->shared;
	row.kind = ROW_NOTE;
	row.note = note;
	array_push(&layout->annotation->rows, row);
}

static bool has_origins(const struct disassembly *disassembly)
{
	for (size_t i = 0; i < disassembly->instructions.count; i++)
		if (disassembly->instructions.at[i].origin.line > 0)
			return true;
	return false;
}

static bool has_several_builds(const struct annotation *annotation)
{
	const code_blocks *blocks = &annotation->costs.blocks;
	for (size_t i = 1; annotation->weighting.comparing && i < blocks->count; i++)
		if (blocks->at[i].image != blocks->at[0].image &&
		    !image_is_same_build(blocks->at[i].image, blocks->at[0].image))
			return true;
	return false;
}

static void add_body(struct block_layout *layout, const struct cost *body, size_t context)
{
	struct annotation *annotation = layout->annotation;
	const struct machine_code *code = annotation->code.at[body->block];
	layout->disassembly = &code->disassembly;
	layout->rows.count = 0;
	layout->shared = (struct annotation_row){ROW_INSTRUCTION, 0, body,
						 source_files_get(&annotation->files, TEXT(""), 0)};
	array_push(&annotation->rows,
		   (struct annotation_row){ROW_HEADING, 0, body, layout->shared.file,
					   .total = body->total, .self = body->self});
	if (body == annotation->costs.function->first_child && has_several_builds(annotation))
		add_note(layout, "the builds differ, so each has instructions of its own");
	if (code->problem) {
		add_note(layout, code->problem);
		add_addresses(layout);
		return;
	}
	if (!has_origins(layout->disassembly) && body == annotation->costs.function->first_child)
		add_note(layout,
			 "for source, compile with -g, install debug symbols or give --debuginfod");
	add_instructions(layout, context);
}

void instruction_rows_add(struct annotation *annotation, struct pattern *search, size_t context)
{
	struct block_layout layout = {annotation, search};
	for (const struct cost *body = annotation->costs.function->first_child; body;
	     body = body->next_sibling)
		add_body(&layout, body, context);
	array_free(&layout.rows);
}
