/* Describes a comparison in a saved pprof. Its sides are saved as they are shown, so a swap lasts.
 */
#ifndef SERAC_REPORT_PPROF_COMPARISON_WRITER_H
#define SERAC_REPORT_PPROF_COMPARISON_WRITER_H

#include "report/pprof_table_writer.h"
#include "state/view.h"

/* Returns the message, for comparison_message_free(). `saved_before` tells, for each sample and for
 * the end of the table, how many of the samples before it are saved. */
Pprof__Comparison *comparison_message_new(const struct view *view, const uint32_t *saved_before,
					  struct table_writer *tables);

/* The message may be NULL. */
void comparison_message_free(Pprof__Comparison *message);

#endif
