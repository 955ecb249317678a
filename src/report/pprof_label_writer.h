/* Writes tags as pprof's labels. pprof filters numbers by their values, and takes a filter such as
 * `tid=7` for one of those, so ids are numbers, as is whatever the input gave as one. */
#ifndef SERAC_REPORT_PPROF_LABEL_WRITER_H
#define SERAC_REPORT_PPROF_LABEL_WRITER_H

#include "report/pprof_table_writer.h"

/* A zeroed one is ready. It holds the labels of the latest context. */
struct label_writer {
	context_id context;
	ARRAY(Pprof__Label) labels;
	ARRAY(Pprof__Label *) pointers;
};

/* Gives a message a context's tags. They last until the next call. */
void label_writer_fill(struct label_writer *writer, struct table_writer *tables, context_id context,
		       Pprof__Sample *message);
void label_writer_free(struct label_writer *writer);

#endif
