/* What a saved pprof holds of a comparison: its sides, its runs and how it was weighed. Both
 * functions do nothing for any other file. */
#ifndef SERAC_FORMATS_PPROF_PPROF_COMPARISON_H
#define SERAC_FORMATS_PPROF_PPROF_COMPARISON_H

#include "formats/pprof/pprof_tables.h"

/* Gives the metrics their sides. It goes between declaring them and adding the samples. */
void pprof_comparison_begin(struct pprof_tables *tables);

/* Divides the samples into runs, once they have all been added. */
void pprof_comparison_end(struct pprof_tables *tables);

#endif
