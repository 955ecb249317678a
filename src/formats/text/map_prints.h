/* A tracer may print one map many times. If its script clears the map in between, the prints add
 * up. If not, each holds the one before, and only the last counts. Samples cannot be taken back, so
 * a later print adds what it has gained, until one shows that the map was cleared after all. */
#ifndef SERAC_FORMATS_TEXT_MAP_PRINTS_H
#define SERAC_FORMATS_TEXT_MAP_PRINTS_H

#include "base/id_map.h"
#include "formats/reader.h"

struct map_entry {
	stack_id stack;
	context_id context;
};

/* A zeroed one is empty. */
struct map_prints {
	ARRAY(struct printed_map) maps; /* by metric */
	bool printing;
	int metric;    /* of the print that is being read */
	double latest; /* its last count */
};

/* Takes the next entry of a map. It starts a print if it is of another map, or if its count is
 * lower than the last, since tracers print in rising order. */
void map_prints_add(struct map_prints *prints, struct builder *builder, int metric,
		    struct map_entry entry, double count);

/* Says that something else was printed, so that the next entry starts a print. */
void map_prints_break(struct map_prints *prints, struct builder *builder);

/* Adds what is left, says if prints were passed over, and frees all. `cut` says that the input
 * ended within a print. */
void map_prints_finish(struct map_prints *prints, struct reader *reader, bool cut);

#endif
