/* The rows of an annotation by instruction. They come in the order of their addresses, each run
 * under the source line that it was compiled from, with the jumps of the loops beside them:
 *
 *                 for (int i = 0; i < n; i++)
 *     1160  ┌▸    imul   %rcx,%rax
 *     1164  │     add    $0x1,%edx
 *     1167  └─    jne    1160 */
#ifndef SERAC_MODES_SOURCE_INSTRUCTION_ROWS_H
#define SERAC_MODES_SOURCE_INSTRUCTION_ROWS_H

#include "modes/source/annotation.h"

/* Appends the rows of every body. `context` is as for row_choice_elide(), and `search` may be
 * NULL. */
void instruction_rows_add(struct annotation *annotation, struct pattern *search, size_t context);

#endif
