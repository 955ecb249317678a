/* The verdicts' error rates, on seeded runs of a made-up program whose truth is known. */
#include <math.h>
#include <unistd.h>

#include "unit/support.h"

enum { FUNCTIONS = 120, TRIALS = 200, MOST_RUNS = 5 };

/* Function f takes a share of the time in proportion to 1 / (f + 1). */
struct program {
	size_t runs;
	double samples;		/* of the largest function, in a usual run */
	double run_spread;	/* by how much whole runs differ */
	double function_spread; /* by how much each function differs besides */
	bool changed;
	bool varying_period; /* a sample weighs about 250,000 in place of 1 */
};

/* Per trial. */
struct rates {
	double alarms, false_flags, found, total_alarms;
	double covered; /* the share of large functions whose interval holds the true change */
};

/* The change makes two functions slower and one faster. */
static double factor_of(const struct program *program, int function)
{
	static const double factors[] = {[3] = 3, [8] = 0.2, [20] = 6};
	bool changed =
		program->changed && function < (int)COUNT_OF(factors) && factors[function] > 0;
	return changed ? factors[function] : 1;
}

static double uniform(uint64_t *seed)
{
	return (random_below(seed, 1U << 30) + 0.5) / (1U << 30);
}

/* Returns a factor with a mean of 1 whose logarithm is normal, by Box and Muller's method. */
static double random_factor(uint64_t *seed, double spread)
{
	double radius = sqrt(-2 * log(uniform(seed)));
	return exp(spread * radius * cos(2 * M_PI * uniform(seed)) - spread * spread / 2);
}

/* Samples arrive at random, so their number has a Poisson distribution. */
static double random_weight(uint64_t *seed, const struct program *program, double expected)
{
	double weight = 0;
	double left = expected + log(uniform(seed));
	while (left > 0) {
		weight += program->varying_period ? round(250000 * random_factor(seed, 0.2)) : 1;
		left += log(uniform(seed));
	}
	return weight;
}

static struct memory_file record(uint64_t *seed, const struct program *program, enum side side)
{
	enum { RARE_STACKS = 300 };
	struct buffer out = {0};
	double speed = random_factor(seed, program->run_spread);
	for (int f = 0; f < FUNCTIONS; f++) {
		double expected = program->samples / (f + 1) * speed *
				  (side == AFTER ? factor_of(program, f) : 1) *
				  random_factor(seed, program->function_spread);
		buffer_printf(&out, "main;%d %.0f\n", f, random_weight(seed, program, expected));
	}
	for (int f = FUNCTIONS; program->varying_period && f < FUNCTIONS + RARE_STACKS; f++)
		buffer_printf(&out, "main;%d %.0f\n", f, random_weight(seed, program, 0.2));
	struct memory_file file = memory_file_new(buffer_text(&out));
	buffer_free(&out);
	return file;
}

static void start_trial(struct player *player, uint64_t *seed, const struct program *program)
{
	struct memory_file files[SIDES * MOST_RUNS];
	struct buffer arguments = {0};
	for (size_t i = 0; i < SIDES * program->runs; i++) {
		files[i] = record(seed, program, i < program->runs ? BEFORE : AFTER);
		buffer_printf(&arguments, "--%s %s ", i < program->runs ? "before" : "after",
			      files[i].path);
	}
	player_start(player, buffer_string(&arguments));
	assert_non_null(player->view);
	for (size_t i = 0; i < SIDES * program->runs; i++)
		close(files[i].fd);
	buffer_free(&arguments);
}

static double share_covered(const struct scene *scene, const struct program *program)
{
	enum { LARGE = 25 };
	double covered = 0;
	for (int f = 0; f < LARGE; f++) {
		name_id name = names_find(scene->samples->names, text_of(number_plain(f).text));
		struct weight self =
			functions_weigh(scene->panes[PANE_MAIN].graph, name, NULL).self;
		struct change change = change_judge(&scene->weighting, self, self);
		double truth = program->samples / (f + 1) * (factor_of(program, f) - 1);
		covered += fabs(change.after - change.before - truth) <= change.margin;
	}
	return covered / LARGE;
}

static struct rates simulate(struct program program)
{
	struct rates sums = {0};
	uint64_t seed = 1;
	for (int trial = 0; trial < TRIALS; trial++) {
		struct player player;
		start_trial(&player, &seed, &program);
		const struct scene *scene = player.view->scene;
		double false_flags = 0;
		for (size_t i = 0; i < scene->causes.count; i++) {
			long function = 0;
			/* The total of `main` is that of all, whose alarms are counted below. */
			if (!number_parse_whole(scene->causes.at[i].text, 1000, &function))
				continue;
			bool planted = factor_of(&program, (int)function) != 1;
			false_flags += !planted;
			sums.found += planted;
		}
		sums.alarms += false_flags > 0;
		sums.false_flags += false_flags;
		sums.total_alarms += change_of_all(&scene->weighting).verdict != VERDICT_NOISE;
		sums.covered += share_covered(scene, &program);
		player_stop(&player);
	}
	return (struct rates){sums.alarms / TRIALS, sums.false_flags / TRIALS, sums.found / TRIALS,
			      sums.total_alarms / TRIALS, sums.covered / TRIALS};
}

TEST(several_runs_raise_a_false_alarm_once_in_twenty_at_most)
{
	assert_true(simulate((struct program){3, 750, 0, 0}).alarms <= 0.05);
	assert_true(simulate((struct program){3, 750, 0, 0.15}).alarms <= 0.05);
	assert_true(simulate((struct program){5, 750, 0.15, 0.05}).alarms <= 0.05);
	struct rates busy = simulate((struct program){3, 750, 0.15, 0.05});
	assert_true(busy.alarms <= 0.05 && busy.total_alarms <= 0.07);
	assert_true(simulate((struct program){3, 750, 0.3, 0.05}).alarms <= 0.05);
	assert_true(simulate((struct program){3, 750, 0.3, 0.3}).alarms <= 0.05);
}

TEST(several_runs_find_the_changes_and_their_intervals_hold_the_truth)
{
	struct rates three = simulate((struct program){3, 750, 0.15, 0.05, .changed = true});
	assert_true(three.found >= 2.7 && three.alarms <= 0.05);
	assert_true(three.covered >= 0.92 && three.covered <= 0.99);
	assert_true(simulate((struct program){5, 750, 0.15, 0.05, .changed = true}).found >= 2.95);
	assert_true(simulate((struct program){3, 750, 0.3, 0.05, .changed = true}).found >= 2.7);
}

TEST(one_pair_gives_few_false_flags_and_finds_large_changes)
{
	assert_true(simulate((struct program){1, 750, 0, 0}).alarms <= 0.07);
	assert_true(simulate((struct program){1, 750, 0.15, 0.1}).false_flags <= 0.3);
	assert_true(simulate((struct program){1, 750, 0.15, 0.1, .changed = true}).found >= 2.5);
}

TEST(few_samples_give_no_more_alarms)
{
	assert_true(simulate((struct program){3, 15, 0.15, 0.05}).alarms <= 0.05);
	assert_true(simulate((struct program){1, 60, 0.15, 0.05}).false_flags <= 0.15);
}

TEST(sums_of_periods_that_vary_are_still_known_to_be_sampled)
{
	struct program program = {1, 750, 0.15, 0.05, .varying_period = true};
	assert_true(simulate(program).false_flags <= 0.3);
	program.runs = 3;
	program.changed = true;
	struct rates rates = simulate(program);
	assert_true(rates.alarms <= 0.05 && rates.found >= 2.5);
}
