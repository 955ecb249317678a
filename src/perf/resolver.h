/* From addresses to frames. Each distinct address of a module is looked up once. */
#ifndef SERAC_PERF_RESOLVER_H
#define SERAC_PERF_RESOLVER_H

#include "perf/batch.h"
#include "symbols/module.h"

typedef ARRAY(uint32_t) frame_numbers;

/* What an unwinder needs to know of an address. */
struct unwind_point {
	struct unwind_rule *rule; /* or NULL */
	uint32_t first, count;	  /* its frames, outermost first; none until they are asked for */
};

/* The addresses of one module that have been met. */
struct module_cache {
	/* These map an offset in the module to the number of its frame, and to the index of its
	 * unwind point. Both store that plus 1, since 0 means absent. In each pair, [0] is for
	 * addresses that were running and [1] for return addresses. */
	struct id_map frames[2], points[2];
	unsigned version; /* of the module, when they were looked up */
	bool used;
	uint64_t unnamed_samples; /* that ended in the module where it has no symbol */
};

/* The caller sets `modules` and `batch`, and zeroes the rest. */
struct resolver {
	struct module_set *modules;
	struct perf_batch *batch;	   /* takes the new frames */
	ARRAY(struct module_cache) caches; /* by the module's number */
	ARRAY(struct unwind_point) points;
	uint32_t frame_count;
	struct id_map unnamed; /* maps a frame without a name to its module's number, plus 1 */
	uint32_t unknown; /* the frame of addresses in no module, plus 1; 0 until there is one */
	source_chain chain;
};

/* In all of these, `returns` says that the address is one to return to. The call lies just before
 * it, and may be in another line, or even another function. */

/* The one frame of an address, whose lines and inlined calls are left for later. */
uint32_t resolver_frame(struct resolver *resolver, const struct mappings *mappings,
			uint64_t address, bool returns);

/* Starts fetching what resolver_frame() will look up for an address that was running. */
void resolver_prefetch(const struct resolver *resolver, const struct mappings *mappings,
		       uint64_t address);

/* Adds a frame that comes from no address. */
uint32_t resolver_add(struct resolver *resolver, struct decoded_frame frame);

/* The frame for an address that lies in no mapping. */
uint32_t resolver_unknown(struct resolver *resolver);

/* The rule for unwinding from an address, or NULL. */
const struct unwind_rule *resolver_rule(struct resolver *resolver, const struct mapping *mapping,
					uint64_t address, bool returns);

/* Appends the frames of an address, inlined calls included, innermost first. */
void resolver_expand(struct resolver *resolver, const struct mapping *mapping, uint64_t address,
		     bool returns, frame_numbers *stack);

/* Counts a sample that ends in the frame, if that has no name. */
void resolver_count_leaf(struct resolver *resolver, uint32_t frame);

/* Forgets the addresses of modules that have gained symbols, and tells whether any has. */
bool resolver_refresh(struct resolver *resolver);

void resolver_free(struct resolver *resolver);

#endif
