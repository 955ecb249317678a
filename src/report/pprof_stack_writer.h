/* Writes a stack as the ids of pprof's locations. A sample lists every one of its frames, so deep
 * stacks make a great many ids, and those that the last stack had are not looked up again. */
#ifndef SERAC_REPORT_PPROF_STACK_WRITER_H
#define SERAC_REPORT_PPROF_STACK_WRITER_H

#include "report/pprof_table_writer.h"

/* A zeroed one is ready. It holds the locations of the latest stack. */
struct stack_writer {
	ARRAY(struct written_location) locations; /* outermost first */
	ARRAY(uint8_t) backwards;		  /* the bytes of their ids, last first */
	ARRAY(uint8_t) bytes;
};

/* Gives a message the root and the locations of a stack. They last until the next call. */
void stack_writer_fill(struct stack_writer *writer, struct table_writer *tables,
		       const struct shown_stack *stack, Pprof__Sample *message);
void stack_writer_free(struct stack_writer *writer);

#endif
