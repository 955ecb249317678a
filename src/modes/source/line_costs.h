/* What each source line of one function cost. The costs form a tree, in which code that was inlined
 * lies under the line that called it:
 *
 *     function   compress
 *       body     compress, in codec.c
 *         line   26
 *           callee   flush
 *         line   27
 *           body     mix, in hash.h
 *             line   14
 *
 * A function has several bodies if its lines are in several files.
 *
 * The costs of instructions have the same form. A body is then a block of machine code, its file is
 * the module, and each of its lines is an address. */
#ifndef SERAC_MODES_SOURCE_LINE_COSTS_H
#define SERAC_MODES_SOURCE_LINE_COSTS_H

#include "analyze/graph.h"

enum cost_kind { COST_FUNCTION, COST_BODY, COST_LINE, COST_CALLEE };

enum cost_grain { BY_LINE, BY_INSTRUCTION };

/* The code that the compiler made for a function, or for one that it is inlined in. */
struct code_block {
	struct image *image;	   /* the samples' own; NULL for frames that have no address */
	struct code_bounds bounds; /* zero if they are not known */
};

typedef ARRAY(struct code_block) code_blocks;

struct cost {
	enum cost_kind kind;
	struct text function; /* of a body or a callee */
	struct text file;     /* of a body; empty when unknown */
	uint32_t line;	      /* of a line; 0 when unknown */
	uint32_t block;	      /* the index of a body of instructions among the blocks */
	uint64_t address;     /* of an instruction, or of the last byte of a call */
	uint32_t key;	      /* a hash of the path here, the same in any samples of the program */

	struct weight total; /* counts a sample once, however deep the recursion */
	struct weight self;  /* with that of the code that is inlined here */

	/* Lines are in the order of their numbers, and other children go from the heaviest. */
	const struct cost *parent, *first_child, *next_sibling;
};

struct line_costs {
	const struct cost *function;	 /* the root */
	uint32_t defined_at, running_at; /* as in struct function_frames */

	code_blocks blocks;
	bool has_code; /* some frame of the function lies in a binary that is at hand */

	struct cost *storage;
	struct names *words;
};

/* Sums the samples that a profile keeps. The result does not depend on the profile. */
struct line_costs line_costs_of(const struct profile *profile, const struct weighting *weighting,
				name_id function, enum cost_grain grain);
void line_costs_free(struct line_costs *costs);

/* Whether the function was sampled on any line, or at any address, that is known. `grain` is the
 * one that the costs were summed by. */
bool line_costs_have_places(const struct line_costs *costs, enum cost_grain grain);

/* Returns the heaviest child of a kind, or NULL. */
const struct cost *cost_child(const struct cost *cost, enum cost_kind kind);

/* Arithmetic on the weights of lines. A difference is never below zero. Variances are treated as if
 * the lines were independent, so that of a result is only an estimate. */
void cost_add(struct weight *sum, struct weight more);
void cost_subtract(struct weight *rest, struct weight part);

#endif
