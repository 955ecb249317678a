/* Turns a picture's boxes back into stacks. A box's caller is the box that spans it in the next row
 * towards the root, and its self weight is what its callees leave over. */
#include <math.h>

#include "formats/svg/svg_picture.h"

/* Turning stacks round takes a step for each frame of each. */
enum { REVERSAL_LIMIT = 20000000 };

/* What is found out about a box. */
struct placement {
	bool placed;
	stack_id stack;
	double self[SIDES];
};

/* The boxes from `first` up to `end`. */
struct row {
	size_t first, end;
};

struct tracer {
	struct svg_picture *picture;
	struct reader *reader;
	struct placement *placements; /* by box */
	int metrics[SIDES];
	enum side first_side;
	size_t reversal_steps;
};

static int compare_boxes(const void *left, const void *right)
{
	const struct picture_box *a = left;
	const struct picture_box *b = right;
	if (a->y != b->y)
		return COMPARE(a->y, b->y);
	return a->left != b->left ? COMPARE(a->left, b->left) : COMPARE(a->width, b->width);
}

/* Sorts the boxes by their distance from the root, which may be at the top or at the bottom. */
static bool sort_boxes(struct svg_picture *picture, struct reader *reader)
{
	const struct picture_box *root = NULL;
	size_t roots = 0;
	for (size_t i = 0; i < picture->boxes.count; i++) {
		if (picture->boxes.at[i].is_root) {
			root = &picture->boxes.at[i];
			roots++;
		}
	}
	if (!root || isnan(root->weights[AFTER]))
		return error_set(&reader->error, "this SVG picture is not a flame graph from "
						 "flamegraph.pl, inferno or serac");
	if (roots > 1)
		return error_set(&reader->error, "the picture holds more than one flame graph");
	double root_y = root->y;
	for (size_t i = 0; i < picture->boxes.count; i++) {
		struct picture_box *box = &picture->boxes.at[i];
		box->y = box->is_root ? -1 : fabs(box->y - root_y);
	}
	array_sort(&picture->boxes, compare_boxes);
	return true;
}

/* flamegraph.pl rounds the count in a title to a whole number, and a position to a tenth of a
 * pixel. Where counts are small and have fractions, the positions tell more. */
static bool has_rounded_titles(const struct svg_picture *picture)
{
	const struct picture_box *boxes = picture->boxes.at;
	if (picture->by_serac || boxes[0].width == 0 || boxes[0].weights[AFTER] == 0)
		return false;
	double scale = boxes[0].weights[AFTER] / boxes[0].width;
	double drawn_to = 0.2 * scale;
	bool rounded = false;
	for (size_t i = 1; i < picture->boxes.count; i++) {
		double error = fabs(boxes[i].weights[AFTER] - boxes[i].width * scale);
		/* The root's count is rounded too, and each box has its share of that error. */
		if (error > drawn_to + 0.5 + 0.5 * boxes[i].width / boxes[0].width)
			return false;
		rounded = rounded || error > drawn_to;
	}
	return rounded && drawn_to < 0.5;
}

/* Edges are rounded, and not widths, so that callees which fill their caller leave it nothing. */
static void weigh_by_edges(struct svg_picture *picture, struct reader *reader)
{
	struct picture_box root = picture->boxes.at[0];
	double steps = pow(10, 4 - floor(log10(root.weights[AFTER])));
	double scale = root.weights[AFTER] / root.width * steps;
	for (size_t i = 1; i < picture->boxes.count; i++) {
		struct picture_box *box = &picture->boxes.at[i];
		double left = CLAMP(box->left - root.left, 0, root.width);
		double right = MIN_OF(left + box->width, root.width);
		if (!isnan(box->weights[AFTER]))
			box->weights[AFTER] = (round(right * scale) - round(left * scale)) / steps;
	}
	reader_warn(reader, "the counts in its titles are rounded, so frames are weighed by their "
			    "width");
}

/* --nameattr can replace a title, and the count with it. */
static void weigh_custom_titles(struct svg_picture *picture, struct reader *reader)
{
	struct picture_box root = picture->boxes.at[0];
	size_t count = 0;
	for (size_t i = 1; i < picture->boxes.count; i++) {
		struct picture_box *box = &picture->boxes.at[i];
		if (!isnan(box->weights[AFTER]))
			continue;
		double share = box->width < root.width ? box->width / root.width : 1;
		box->weights[AFTER] = round(root.weights[AFTER] * share);
		count++;
	}
	if (count > 0)
		reader_warn(reader,
			    "%zu of %zu frames have custom titles; they are named by those, and "
			    "weighed by their width",
			    count, picture->boxes.count);
}

/* Rounding can leave a box no width, and then it may touch two callers. */
static bool spans(const struct picture_box *caller, const struct picture_box *box)
{
	double middle = box->left + box->width / 2;
	double slack = middle * 1e-14;
	return caller->left - slack <= middle && middle <= caller->left + caller->width + slack;
}

static void place_under(struct tracer *tracer, size_t index, size_t caller)
{
	const struct picture_box *box = &tracer->picture->boxes.at[index];
	struct placement *above = &tracer->placements[caller];
	struct placement *placement = &tracer->placements[index];
	placement->placed = true;
	placement->stack = builder_push(tracer->reader->builder, above->stack, box->name);
	for (enum side side = tracer->first_side; side < SIDES; side++) {
		placement->self[side] = box->weights[side];
		above->self[side] -= box->weights[side];
	}
}

/* Returns how many of the row's boxes have no caller that is certain. */
static size_t place_row(struct tracer *tracer, struct row row, struct row callers)
{
	const struct picture_box *boxes = tracer->picture->boxes.at;
	size_t caller = callers.first;
	size_t strays = 0;
	for (size_t i = row.first; i < row.end && reader_continues(tracer->reader); i++) {
		while (caller + 1 < callers.end &&
		       boxes[caller].left < boxes[i].left + boxes[i].width / 2 &&
		       !spans(&boxes[caller], &boxes[i]))
			caller++;
		bool in_doubt = caller + 1 < callers.end && spans(&boxes[caller + 1], &boxes[i]);
		if (spans(&boxes[caller], &boxes[i]) && !in_doubt &&
		    tracer->placements[caller].placed)
			place_under(tracer, i, caller);
		else
			strays += boxes[i].weights[AFTER] > 0;
	}
	return strays;
}

/* The root of a picture that serac drew zoomed in is a function. */
static void place_root(struct tracer *tracer)
{
	struct builder *builder = tracer->reader->builder;
	const struct picture_box *root = tracer->picture->boxes.at;
	struct placement *placement = tracer->placements;
	*placement = (struct placement){
		true, STACK_EMPTY, {root->weights[BEFORE], root->weights[AFTER]}};
	if (tracer->picture->by_serac && !text_is(builder_text(builder, root->name), "all"))
		placement->stack = builder_push(builder, STACK_EMPTY, root->name);
}

static void place_boxes(struct tracer *tracer)
{
	const struct picture_box *boxes = tracer->picture->boxes.at;
	size_t count = tracer->picture->boxes.count;
	size_t strays = 0;
	size_t depth = 0;
	place_root(tracer);
	for (struct row callers = {0, 1};
	     callers.end < count && reader_allows_depth(tracer->reader, ++depth);) {
		struct row row = {callers.end, callers.end + 1};
		while (row.end < count && boxes[row.end].y == boxes[row.first].y)
			row.end++;
		strays += place_row(tracer, row, callers);
		callers = row;
	}
	if (strays > 0)
		reader_warn_of_loss(
			tracer->reader,
			"%zu of %zu frames are too thin or too far astray to tell who called "
			"them, and count as their callers' own weight",
			strays, count);
}

/* A picture in a comparison of two files counts only for its later side, as folded stacks do. */
static void add_metrics(struct tracer *tracer)
{
	const struct svg_picture *picture = tracer->picture;
	struct builder *builder = tracer->reader->builder;
	struct text unit =
		picture->unit.bytes.count > 0 ? buffer_text(&picture->unit) : TEXT("samples");
	struct text name = picture->metric.bytes.count > 0 ? buffer_text(&picture->metric) : unit;
	/* The other tools say `samples` of whatever they are given, unless they are told better. */
	bool assumed = picture->by_serac ? picture->unit_assumed : text_is(unit, "samples");
	unsigned flags =
		(assumed ? METRIC_UNIT_ASSUMED : 0U) | (picture->estimated ? METRIC_ESTIMATED : 0U);
	int metric = builder_metric(builder, name, unit, flags);
	if (!assumed && text_is(unit, "samples"))
		builder_set_counter(builder, metric, metric);
	tracer->metrics[AFTER] = metric;
	tracer->first_side = AFTER;
	if (!isnan(picture->boxes.at[0].weights[BEFORE]) && tracer->reader->options.counts != 1) {
		tracer->metrics[BEFORE] = builder_before_metric(builder, metric);
		tracer->first_side = BEFORE;
	}
}

static stack_id reverse(struct tracer *tracer, stack_id stack)
{
	struct builder *builder = tracer->reader->builder;
	stack_id reversed = STACK_EMPTY;
	for (; stack != STACK_EMPTY; stack = builder_pop(builder, stack), tracer->reversal_steps++)
		reversed = builder_push(builder, reversed, builder_top(builder, stack));
	if (tracer->reversal_steps > REVERSAL_LIMIT)
		error_set(&tracer->reader->error, "the picture is reversed, and its stacks pass "
						  "the limit of 20,000,000 frames");
	return reversed;
}

/* Subtracting fractions leaves noise in the last digits, so only the total's first 13 are kept. */
static double self_weight(const struct tracer *tracer, size_t index, enum side side)
{
	double self = tracer->placements[index].self[side];
	double total = tracer->picture->boxes.at[index].weights[side];
	if (side < tracer->first_side || !(self > 0))
		return 0;
	double scale = pow(10, MIN_OF(13 - ceil(log10(total)), 30));
	return self == floor(self) ? self : round(self * scale) / scale;
}

/* Returns the sum of the samples' weights. */
static double add_samples(struct tracer *tracer)
{
	struct builder *builder = tracer->reader->builder;
	double sum = 0;
	for (size_t i = 0; i < tracer->picture->boxes.count && reader_continues(tracer->reader);
	     i++) {
		double self[SIDES] = {self_weight(tracer, i, BEFORE),
				      self_weight(tracer, i, AFTER)};
		if (self[BEFORE] + self[AFTER] == 0)
			continue;
		stack_id stack = tracer->placements[i].stack;
		builder_add(builder, tracer->picture->reversed ? reverse(tracer, stack) : stack,
			    &(struct sample){0});
		for (enum side side = tracer->first_side; side < SIDES; side++)
			builder_weigh(builder, tracer->metrics[side], self[side]);
		sum += self[AFTER];
	}
	return sum;
}

/* Unless told otherwise, the other tools leave out what is thinner than about 1/10,000 of the
 * whole, and do not say so. The sign of it is a frame near that limit which is not just one sample,
 * since the other weights are not all multiples of its weight. */
static bool seems_pruned(const struct svg_picture *picture)
{
	double total = picture->boxes.at[0].weights[AFTER];
	double least = total;
	for (size_t i = 1; i < picture->boxes.count; i++)
		least = MIN_OF(least, picture->boxes.at[i].weights[AFTER]);
	if (least <= total / 15000 || least >= total / 5000)
		return false;
	for (size_t i = 0; i < picture->boxes.count; i++)
		if (fmod(picture->boxes.at[i].weights[AFTER], least) != 0)
			return true;
	return false;
}

static void warn(const struct svg_picture *picture, struct reader *reader, double sum)
{
	if (picture->by_serac ? picture->partial : seems_pruned(picture))
		reader_warn(reader, "frames that were too thin or too deep to draw count as their "
				    "callers' own weight");
	if (picture->differential)
		reader_warn(reader, "only the widths of this differential graph are read, not its "
				    "changes; compare the two profiles instead");
	if (sum > picture->boxes.at[0].weights[AFTER] * 1.01)
		reader_warn(reader, "the frames come to %.0f, but the picture's total is %.0f", sum,
			    picture->boxes.at[0].weights[AFTER]);
}

void svg_picture_add_samples(struct svg_picture *picture, struct reader *reader)
{
	if (!sort_boxes(picture, reader))
		return;
	struct tracer tracer = {picture, reader,
				xcalloc(picture->boxes.count, sizeof *tracer.placements)};
	builder_set_unordered(reader->builder);
	add_metrics(&tracer);
	if (has_rounded_titles(picture))
		weigh_by_edges(picture, reader);
	weigh_custom_titles(picture, reader);
	place_boxes(&tracer);
	warn(picture, reader, add_samples(&tracer));
	free(tracer.placements);
}
