#include "analyze/frames.h"
#include "profile/builder.h"
#include "profile/combine.h"
#include "unit/support.h"

enum { MOST_NODES = 2000, DEEPEST = 50, STACKS = 40 };

/* The plainest tree there is, to check the real one against. */
struct model {
	node_id parents[MOST_NODES];
	name_id names[MOST_NODES];
	node_id count;
};

static node_id model_descend(struct model *model, const name_id *stack, size_t depth)
{
	node_id node = NODE_ROOT;
	for (size_t i = 0; i < depth; i++) {
		node_id child = 1;
		while (child < model->count &&
		       (model->parents[child] != node || model->names[child] != stack[i]))
			child++;
		model->count += child == model->count;
		model->parents[child] = node;
		model->names[child] = stack[i];
		node = child;
	}
	return node;
}

/* Keeps some of the stack and grows it anew, at times past the length of a node set's word. */
static size_t next_stack(uint64_t *seed, name_id stack[DEEPEST], size_t depth)
{
	size_t kept = random_below(seed, (uint32_t)depth + 1);
	size_t more = random_below(seed, random_below(seed, 4) == 0 ? DEEPEST : 4);
	depth = CLAMP(kept + more, 1, DEEPEST);
	for (size_t i = kept; i < depth; i++)
		stack[i] = 1 + random_below(seed, 3);
	return depth;
}

static void grow(uint64_t seed, int stacks, struct tree *tree, struct model *model)
{
	name_id stack[DEEPEST] = {0};
	size_t depth = 0;
	while (stacks-- > 0) {
		depth = next_stack(&seed, stack, depth);
		node_id leaf = tree_descend(tree, NODE_ROOT, stack, depth);
		assert_true(!model || leaf == model_descend(model, stack, depth));
	}
}

static void check_climbs(const struct tree *tree, const struct model *model, node_id node)
{
	name_list names = {0};
	tree_names_upwards(tree, node, SIZE_MAX, &names);
	node_id above = node;
	for (size_t levels = 0; levels < names.count; levels++) {
		assert_int_equal(names.at[levels], model->names[above]);
		assert_int_equal(tree_ancestor(tree, node, levels), above);
		assert_int_equal(tree_parent(tree, above), model->parents[above]);
		assert_true(tree_within(tree, node, above));
		assert_int_equal(tree_within(tree, node, above - 1),
				 model->parents[above] == above - 1);
		above = model->parents[above];
	}
	assert_int_equal(above, NODE_ROOT);
	array_free(&names);
}

TEST(a_tree_of_branches_is_the_plain_tree)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct model model = {.count = 1};
		struct tree *tree = tree_new();
		grow(seed, STACKS, tree, &model);
		assert_int_equal(tree->names.count, model.count);
		for (node_id node = 0; node < model.count; node++)
			check_climbs(tree, &model, node);
		tree_release(tree);
	}
}

TEST(a_graft_gives_the_ids_that_reading_on_would)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct tree *joined = tree_new();
		struct tree *whole = tree_new();
		for (uint64_t part = 0; part < 3; part++) {
			struct tree *piece = tree_new();
			grow(seed + part, STACKS, piece, NULL);
			grow(seed + part, STACKS, whole, NULL);
			free(tree_graft(joined, piece));
			tree_release(piece);
		}
		assert_int_equal(joined->names.count, whole->names.count);
		for (node_id node = 0; node < whole->names.count; node++) {
			assert_int_equal(joined->names.at[node], whole->names.at[node]);
			assert_int_equal(tree_parent(joined, node), tree_parent(whole, node));
		}
		tree_release(joined);
		tree_release(whole);
	}
}

static void check_children(const struct tree *tree, const struct model *model, node_id node)
{
	node_id child = tree_first_child(tree, node);
	for (node_id other = 1; other < model->count; other++) {
		if (model->parents[other] == node) {
			assert_int_equal(child, other);
			child = tree_next_sibling(tree, child);
		}
	}
	assert_int_equal(child, NODE_ROOT);
}

static void check_walk(const struct segments *segments, const struct tree *tree, node_id top)
{
	unsigned char stops[MOST_NODES] = {0};
	for (struct walk walk = walk_from(segments, top); walk.at != SEGMENT_NONE; walk_next(&walk))
		for (node_id node = walk.first; node <= walk.last; node++)
			assert_int_equal(stops[node]++, walk.leaving);
	for (node_id node = 0; node < tree->names.count; node++)
		assert_int_equal(stops[node], tree_within(tree, node, top) ? 2 : 0);
}

TEST(segments_give_every_child_and_walk_any_subtree)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct model model = {.count = 1};

		struct tree *tree = tree_new();
		grow(seed, STACKS, tree, &model);
		tree_end_stack_at(tree, model.count / 2);
		tree_cut(tree);
		for (node_id node = 0; node < model.count; node++) {
			check_children(tree, &model, node);
			check_walk(&tree->segments, tree, node);
		}

		tree_release(tree);
	}
}

static struct builder *builder_with_names(void)
{
	struct builder *builder = builder_new();
	builder_samples_metric(builder);
	for (const char *name = "abc"; *name; name++)
		builder_name(builder, (struct text){name, 1});
	return builder;
}

/* Releases the samples. */
static void check_selves(struct samples *samples, const double *expected, node_id count)
{
	samples_tally(samples);
	samples_seal(samples);
	struct profile *profile = frames_apply(samples, &(struct frames_choice){0}, &(uint64_t){0},
					       NULL, &(struct error){0});
	const struct segments *segments = &profile->tree->segments;
	assert_int_equal(profile_size(profile), count);
	for (node_id node = 0; node < count; node++) {
		double self = profile_selves(profile, 0)[segment_of(segments, node)];
		assert_close(segments_end_with(segments, node) ? self : 0, expected[node]);
	}
	profile_release(profile);
	samples_release(samples);
}

/* The first is a long pipe that is drawn while it grows, and the second a merge of many files. */
TEST(weights_stay_with_their_stacks_through_snapshots_and_sums)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct model model = {.count = 1};
		double expected[MOST_NODES] = {0};
		struct builder *growing = builder_with_names();
		builder_set_limit(growing, 8, seed % 5);
		struct samples *sum = builder_finish(builder_with_names());
		name_id stack[DEEPEST] = {0};
		size_t depth = 0;
		uint64_t random = seed;
		for (int weight = 1; weight <= STACKS; weight++) {
			depth = next_stack(&random, stack, depth);
			expected[model_descend(&model, stack, depth)] += weight;
			struct builder *one = builder_with_names();
			for (int i = 0; i < 2; i++) {
				builder_add_frames(i ? one : growing, stack, depth, 0,
						   &(struct sample){0});
				builder_weigh(i ? one : growing, 0, weight);
			}
			combine_append(sum, builder_finish(one));
			combine_sum(sum, 0);
			if (weight % 7 == 0)
				check_selves(builder_snapshot(growing), expected, model.count);
		}
		check_selves(builder_finish(growing), expected, model.count);
		check_selves(sum, expected, model.count);
	}
}
