/* Writes metrics as pprof's sample types, and weights as its values. Those are whole numbers, so
 * fractions of a time become nanoseconds, and other fractions are rounded in such a way that the
 * total stays right. The exact weights then go beside them.
 *
 * pprof compares only profiles of the same types, so the metrics that its reader added are not
 * written: negative values go back to their type, and implied counters are worked out again. */
#ifndef SERAC_REPORT_PPROF_VALUE_WRITER_H
#define SERAC_REPORT_PPROF_VALUE_WRITER_H

#include "report/pprof_table_writer.h"

/* Each array is by sample type, unless it says otherwise. */
struct value_writer {
	const struct scene *scene;
	const bool *saved; /* by sample: whether it goes into the file */
	size_t count;
	int *metrics;
	double *scales;	 /* from a weight to a value */
	double *runs;	 /* by metric: how many its weights are a mean of */
	double *carries; /* what rounding has left over so far */
	int64_t *values;
	double *weights;
};

/* Fails if pprof cannot hold the scene's metrics. The writer needs freeing even then. */
bool value_writer_init(struct value_writer *writer, const struct scene *scene, const bool *saved,
		       struct error *error);
void value_writer_free(struct value_writer *writer);

/* Writes the sample types, and names the scene's metric as the default. */
void value_writer_put_types(const struct value_writer *writer, struct table_writer *tables);

/* Returns the string that names a metric's sample type. */
int64_t value_writer_name(const struct scene *scene, int metric, struct table_writer *tables);

/* Gives a message a sample's weights. They last until the next call. */
void value_writer_fill(struct value_writer *writer, size_t sample, Pprof__Sample *message);

#endif
