#include "widgets/raster.h"

enum support { SUPPORT_NONE, SUPPORT_BAND, SUPPORT_FRAME };

/* The eight owners of one cell, with what is known of them. */
struct eighths {
	const int *owners;
	const unsigned char *support;
	const struct box *boxes;
	const bool *lit;
};

void raster_init(struct raster *raster, int columns, bool eighths)
{
	size_t count = (size_t)columns * EIGHTHS;
	*raster = (struct raster){
		.columns = columns,
		.step = eighths ? 1 : EIGHTHS,
		.places = eighths ? columns * EIGHTHS : columns,
		.cells = xcalloc((size_t)columns, sizeof *raster->cells),
		.owners = xcalloc(count, sizeof *raster->owners),
		.support = memset(xcalloc(count, 1), SUPPORT_FRAME, count),
	};
}

void raster_free(struct raster *raster)
{
	free(raster->cells);
	free(raster->owners);
	free(raster->support);
}

static int rounded(const struct raster *raster, double edge)
{
	/* The small addition makes an edge that lies at exactly a half round the same way, whatever
	 * the error in its sum. */
	return (int)(edge * raster->places + 0.5 + 1e-6) * raster->step;
}

static enum support support_of(const struct box *boxes, int owner)
{
	if (owner == NO_BOX)
		return SUPPORT_NONE;
	return boxes[owner].kind == BOX_BAND ? SUPPORT_BAND : SUPPORT_FRAME;
}

/* Where a frame's parent gave way to a band, the frame does too: a blank would read as self
 * time. */
static int band_beside(const struct box *boxes, int count, int frame, bool on_left)
{
	int other = on_left ? frame - 1 : frame + 1;
	return other >= 0 && other < count && boxes[other].kind == BOX_BAND ? other : NO_BOX;
}

static void assign_owners(struct raster *raster, const struct box *boxes, int count)
{
	_Static_assert(NO_BOX == -1, "all bits set");
	memset(raster->owners, 0xff, (size_t)raster->columns * EIGHTHS * sizeof *raster->owners);
	for (int i = 0; i < count; i++) {
		enum support needed = support_of(boxes, i);
		int start = rounded(raster, boxes[i].start);
		int end = rounded(raster, boxes[i].end);
		for (int x = start; x < end; x++) {
			if (raster->support[x] >= needed)
				raster->owners[x] = i;
			else if (raster->support[x] == SUPPORT_BAND)
				raster->owners[x] =
					band_beside(boxes, count, i, 2 * x < start + end);
		}
	}
}

/* How many eighths a frame has at one end of the cell. */
static int frame_run(const struct eighths *cell, int from, int direction)
{
	int length = 0;
	while (length < EIGHTHS && support_of(cell->boxes, cell->owners[from]) == SUPPORT_FRAME &&
	       cell->owners[from + length * direction] == cell->owners[from])
		length++;
	return length;
}

/* The band that stands for those in a range, and how many eighths they have together. */
static int band_in(const struct eighths *cell, int from, int to, int *eighths)
{
	int band = NO_BOX;
	*eighths = 0;
	for (int x = from; x < to; x++) {
		int owner = cell->owners[x];
		if (support_of(cell->boxes, owner) != SUPPORT_BAND)
			continue;
		++*eighths;
		if (band == NO_BOX || (cell->lit[owner] && !cell->lit[band]))
			band = owner;
	}
	return band;
}

static bool is_supported(const struct eighths *cell, int from, int to)
{
	return !memchr(cell->support + from, SUPPORT_NONE, (size_t)(to - from));
}

static struct split whole(int owner)
{
	return (struct split){owner, owner, 0};
}

/* A cell with no frame at either end. */
static struct split split_bands(const struct eighths *cell)
{
	int eighths = 0;
	int band = band_in(cell, 0, EIGHTHS, &eighths);
	if (band == NO_BOX)
		return whole(NO_BOX);
	if (cell->owners[0] != NO_BOX && is_supported(cell, 0, eighths))
		return eighths == EIGHTHS ? whole(band) : (struct split){band, NO_BOX, eighths};
	if (eighths > 6 && is_supported(cell, 0, EIGHTHS))
		return whole(band);
	int at = eighths > 2 && is_supported(cell, 4, EIGHTHS) ? 4 : 7;
	return is_supported(cell, at, EIGHTHS) ? (struct split){NO_BOX, band, at} : whole(NO_BOX);
}

static struct split split_cell(const struct eighths *cell)
{
	int first = cell->owners[0];
	int last = cell->owners[EIGHTHS - 1];
	int left = frame_run(cell, 0, 1);
	int right = frame_run(cell, EIGHTHS - 1, -1);

	if (left + right == EIGHTHS)
		return (struct split){first, last, left};
	if (left + right == 0)
		return split_bands(cell);

	/* Something lies between the frames. The lesser of them gives way to it. */
	int eighths = 0;
	int filler = band_in(cell, left, EIGHTHS - right, &eighths);
	bool keep_left = left >= right;
	if (2 * eighths < EIGHTHS - left - right || !is_supported(cell, 0, EIGHTHS))
		filler = NO_BOX;
	if (keep_left)
		return (struct split){first, filler, left};
	int at = EIGHTHS - right;
	return (struct split){filler, last, filler != NO_BOX ? at : at <= 4 ? 4 : 7};
}

void raster_row(struct raster *raster, const struct box *boxes, const bool *lit, int count)
{
	assign_owners(raster, boxes, count);
	for (int column = 0; column < raster->columns; column++) {
		size_t x = (size_t)column * EIGHTHS;
		const int *owners = raster->owners + x;
		unsigned char *support = raster->support + x;
		bool uniform = memcmp(owners, owners + 1, (EIGHTHS - 1) * sizeof *owners) == 0;
		struct split split =
			uniform ? whole(owners[0])
				: split_cell(&(struct eighths){owners, support, boxes, lit});
		raster->cells[column] = split;
		memset(support, (int)support_of(boxes, split.right), EIGHTHS);
		if (split.at > 0)
			memset(support, (int)support_of(boxes, split.left), (size_t)split.at);
	}
}
