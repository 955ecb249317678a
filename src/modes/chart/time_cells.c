#include "modes/chart/time_cells.h"

enum { VOTERS = 24 };

/* The previous cell's frame keeps its place if it has this share of the leader's votes. Otherwise
 * two functions that take turns would alternate by chance, and neither would have room for its
 * name. */
static const double incumbent_share = 0.7;

/* Stacks as segments, innermost first, so that each fork takes their last. */
typedef ARRAY(segment_id) segment_list;

struct election {
	const struct segments *segments;
	segment_list voters[VOTERS];
	size_t count;			  /* of those that agree with every choice so far */
	segment_list winners, incumbents; /* outermost first */
};

static void add_voter(struct election *election, segment_id leaf)
{
	segment_list *path = &election->voters[election->count++];
	path->count = 0;
	for (segment_id s = leaf; s != SEGMENT_ROOT; s = election->segments->at[s].parent)
		array_push(path, s);
}

/* SEGMENT_ROOT is the vote of a stack that has ended. */
static segment_id vote_of(const segment_list *voter)
{
	return voter->count > 0 ? array_last(voter) : SEGMENT_ROOT;
}

static size_t votes_for(const struct election *election, segment_id candidate)
{
	size_t votes = 0;
	for (size_t i = 0; i < election->count; i++)
		votes += vote_of(&election->voters[i]) == candidate;
	return votes;
}

static segment_id next_winner(const struct election *election)
{
	segment_id winner = SEGMENT_ROOT;
	size_t most = 0;
	for (size_t i = 0; i < election->count && most < election->count - i; i++) {
		segment_id candidate = vote_of(&election->voters[i]);
		size_t votes = votes_for(election, candidate);
		winner = votes > most ? candidate : winner;
		most = MAX_OF(most, votes);
	}
	size_t level = election->winners.count;
	if (level >= election->incumbents.count)
		return winner;
	segment_id incumbent = election->incumbents.at[level];
	return (double)votes_for(election, incumbent) >= incumbent_share * (double)most ? incumbent
											: winner;
}

static void keep_supporters(struct election *election, segment_id winner)
{
	size_t count = election->count;
	election->count = 0;
	for (size_t i = 0; i < count; i++) {
		segment_list voter = election->voters[i];
		if (vote_of(&voter) != winner)
			continue;
		voter.count--;
		election->voters[i] = election->voters[election->count];
		election->voters[election->count++] = voter;
	}
}

/* Returns the last frame of the stack that wins, or NODE_NONE if nobody voted. */
static node_id elect(struct election *election)
{
	segment_list spent = election->incumbents;
	election->incumbents = election->winners;
	election->winners = spent;
	election->winners.count = 0;
	for (segment_id winner;
	     election->count > 0 && (winner = next_winner(election)) != SEGMENT_ROOT;) {
		array_push(&election->winners, winner);
		keep_supporters(election, winner);
	}
	election->count = 0;
	return election->winners.count > 0
		       ? election->segments->at[array_last(&election->winners)].last
		       : NODE_NONE;
}

static void add_cell(struct time_cells *cells, const struct tree *tree, struct time_cell cell,
		     node_list *path)
{
	if (cells->cells.count > 0 && array_last(&cells->cells).tip == cell.tip) {
		cell.first = array_last(&cells->cells).first;
		cell.depth = array_last(&cells->cells).depth;
	} else if (cell.tip != NODE_NONE) {
		tree_path(tree, NODE_ROOT, cell.tip, path);
		cell.first = cells->nodes.count;
		cell.depth = path->count;
		array_place(&cells->nodes, cell.first, path);
	}
	cells->deepest = MAX_OF(cells->deepest, cell.depth);
	array_push(&cells->cells, cell);
}

struct time_cells time_cells_of(const struct schedule *schedule, size_t lane,
				const struct profile *profile, struct range window, int columns)
{
	struct time_cells cells = {0};
	struct election election = {&profile->tree->segments};
	node_list path = {0};
	double length = (window.to - window.from) / columns;
	double before = schedule_busy_until(schedule, lane, window.from);
	for (int x = 0; x < columns; x++) {
		double busy = schedule_busy_until(schedule, lane, window.from + (x + 1) * length) -
			      before;
		for (int i = 0; busy > 0 && i < VOTERS; i++) {
			size_t stint = schedule_stint_at_busy(schedule, lane,
							      before + busy * (i + 0.5) / VOTERS);
			if (profile_has_sample(profile, schedule->stints.at[stint].sample))
				add_voter(&election,
					  profile->leaves[schedule->stints.at[stint].sample]);
		}
		add_cell(&cells, profile->tree,
			 (struct time_cell){elect(&election), .busy = busy / length}, &path);
		before += busy;
	}
	for (size_t i = 0; i < VOTERS; i++)
		array_free(&election.voters[i]);
	array_free(&election.winners);
	array_free(&election.incumbents);
	array_free(&path);
	return cells;
}

void time_cells_free(struct time_cells *cells)
{
	array_free(&cells->cells);
	array_free(&cells->nodes);
}
