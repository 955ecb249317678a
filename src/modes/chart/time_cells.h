/* The stack that each cell of a lane shows. A cell may span thousands of samples, so some are
 * drawn from it evenly, and they vote at each fork on the way down. */
#ifndef SERAC_MODES_CHART_TIME_CELLS_H
#define SERAC_MODES_CHART_TIME_CELLS_H

#include "modes/chart/schedule.h"

struct time_cell {
	node_id tip;  /* the stack's last frame; NODE_NONE where nothing ran */
	size_t first; /* where the stack starts among `nodes` */
	size_t depth; /* how many frames it has there */
	double busy;  /* how much of the cell's time the lane ran for, from 0 to 1 */
};

struct time_cells {
	ARRAY(struct time_cell) cells;
	node_list nodes;
	size_t deepest;
};

/* `profile` gives the stacks, and may leave out some of the schedule's samples. */
struct time_cells time_cells_of(const struct schedule *schedule, size_t lane,
				const struct profile *profile, struct range window, int columns);
void time_cells_free(struct time_cells *cells);

/* Returns NODE_NONE below the end of the cell's stack. */
static inline node_id time_cells_node(const struct time_cells *cells, int column, size_t depth)
{
	const struct time_cell *cell = &cells->cells.at[column];
	return depth < cell->depth ? cells->nodes.at[cell->first + depth] : NODE_NONE;
}

#endif
