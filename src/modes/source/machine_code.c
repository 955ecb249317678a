#include "modes/source/machine_code.h"

/* A function that is inlined all over a program has a block for each place. */
enum { MOST_DISASSEMBLED = 20 };

static struct machine_code *find(const machine_code_list *list, struct code_block block)
{
	for (size_t i = 0; list && i < list->count; i++)
		if (list->at[i] && list->at[i]->block.image == block.image &&
		    list->at[i]->block.bounds.start == block.bounds.start)
			return list->at[i];
	return NULL;
}

/* Returns NULL unless something speaks against running objdump for one more block. */
static const char *obstacle(const machine_code_list *list, struct code_block block)
{
	if (!block.image)
		return "these samples have no address";
	if (!block.image->binary && block.image->build_id[0] == '\0' && block.image->checksum == 0)
		return "no build id vouches for this binary; if it is the same, give --symfs=/";
	if (!block.image->binary)
		return "the binary that ran is not here; see --symfs or --debuginfod";
	if (block.bounds.start == 0)
		return "no table says where this code starts and ends";
	size_t count = 0;
	for (size_t i = 0; i < list->count; i++) {
		if (list->at[i] && list->at[i]->result == DISASSEMBLY_NO_OBJDUMP)
			return list->at[i]->problem;
		count += list->at[i] != NULL;
	}
	return count < MOST_DISASSEMBLED ? NULL
					 : "only the heaviest places have their instructions";
}

static struct machine_code *make(const machine_code_list *list, struct code_block block,
				 struct progress *progress)
{
	struct machine_code code = {block, .result = DISASSEMBLY_NO_CODE};
	struct error error = {0};
	const char *problem = obstacle(list, block);
	if (!problem)
		code.result = disassembly_make(&code.disassembly, block.image->binary, block.bounds,
					       progress, &error);
	if (problem)
		code.problem = xstrdup(problem);
	else if (code.result != DISASSEMBLY_DONE)
		code.problem =
			string_printf("%s, so only the hot addresses are listed", error.text);
	image_retain(block.image);
	return xmemdup(&code, 1, sizeof code);
}

machine_code_list machine_code_for(const struct line_costs *costs, const machine_code_list *earlier,
				   struct progress *progress)
{
	machine_code_list list = {0};
	array_extend(&list, costs->blocks.count);
	for (const struct cost *body = costs->function->first_child; body;
	     body = body->next_sibling) {
		struct code_block block = costs->blocks.at[body->block];
		struct machine_code *code = find(earlier, block);
		if (list.at[body->block])
			continue;
		list.at[body->block] = code ? code : make(&list, block, progress);
		list.at[body->block]->references++;
	}
	return list;
}

void machine_code_free(machine_code_list *list)
{
	for (size_t i = 0; i < list->count; i++) {
		struct machine_code *code = list->at[i];
		if (!code || --code->references > 0)
			continue;
		image_release(code->block.image);
		disassembly_free(&code->disassembly);
		free(code->problem);
		free(code);
	}
	array_free(list);
}
