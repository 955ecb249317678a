/* The instructions of the blocks that one annotation shows. A live profile gets a new annotation
 * several times a second, so each takes over what the last one had, and objdump runs only once. */
#ifndef SERAC_MODES_SOURCE_MACHINE_CODE_H
#define SERAC_MODES_SOURCE_MACHINE_CODE_H

#include "modes/source/line_costs.h"
#include "symbols/disassembly.h"

struct machine_code {
	struct code_block block;
	struct disassembly disassembly;
	enum disassembly_result result;
	char *problem; /* why there are no instructions, or NULL */
	unsigned references;
};

/* By block; NULL for one that has no weight. */
typedef ARRAY(struct machine_code *) machine_code_list;

/* `earlier` and `progress` may be NULL. */
machine_code_list machine_code_for(const struct line_costs *costs, const machine_code_list *earlier,
				   struct progress *progress);
void machine_code_free(machine_code_list *list);

#endif
