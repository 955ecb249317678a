/* Trace events. */
#include "unit/support.h"

#ifdef HAVE_YAJL
/* Events on one thread, each with a comma after it, since the array may be left open. */
#define X(name, ts, dur) "{\"ph\":\"X\",\"name\":\"" #name "\",\"ts\":" #ts ",\"dur\":" #dur "},"
#define B(name, ts) "{\"ph\":\"B\",\"name\":\"" #name "\",\"ts\":" #ts "},"
#define E(name, ts) "{\"ph\":\"E\",\"name\":\"" #name "\",\"ts\":" #ts "},"

static void assert_warns(const char *input, const char *stacks, const char *warning)
{
	char *actual = fold("", text_of(input));
	assert_contains(actual, warning);
	*strstr(actual, "warning") = '\0';
	assert_string_equal(actual, stacks);
	free(actual);
}

static void assert_tag(const struct samples *samples, size_t sample, const char *key,
		       const char *value)
{
	const struct context *context =
		&samples->contexts.entries.at[samples_context(samples, sample)];
	name_id name = context_value(context, names_find(samples->names, text_of(key)));
	assert_true(text_is(names_text(samples->names, name), value));
}

TEST(trace_gives_threads_times_and_tags)
{
	assert_converts("", seed_of("trace"),
			"[unnamed];wait 1\nmain;run (a.py) 5.5\nmain;run (a.py);parse 3\n");
	struct player player;
	player_start_on(&player, "", seed_of("trace").at, NULL);
	const struct samples *samples = player.load.samples;
	assert_int_equal(samples_count(samples), 4);
	assert_memory_equal(samples->time.at, ((int64_t[]){1000, 2000, 5000, 0}),
			    4 * sizeof(int64_t));
	assert_memory_equal(samples->duration.at, ((int64_t[]){1000, 3000, 4500, 1000}),
			    4 * sizeof(int64_t));
	assert_memory_equal(samples->resumes.at, ((bool[]){false, false, true, false}), 4);
	assert_tag(samples, 1, "thread", "main");
	assert_tag(samples, 1, "pid", "1");
	assert_tag(samples, 1, "category", "c");
	assert_tag(samples, 1, "detail", "a.h");
	assert_tag(samples, 3, "tid", "2");
	player_stop(&player);
}

TEST(trace_keeps_threads_of_different_processes_apart)
{
	struct player player;
	player_start_on(
		&player, "",
		"[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":9,\"pid\":7,\"tid\":1},"
		"{\"ph\":\"X\",\"name\":\"b\",\"ts\":1,\"dur\":2,\"pid\":\"gpu\",\"tid\":1}]",
		NULL);
	assert_int_equal(samples_count(player.load.samples), 2);
	assert_tag(player.load.samples, 0, "tid", "7/1");
	assert_tag(player.load.samples, 1, "tid", "gpu/1");
	player_stop(&player);
}

TEST(trace_keeps_the_nanoseconds_of_a_date)
{
	assert_folds_to("",
			"[" X(a, 1798218306983859.001, 0.009) X(b, "1798218306983859.003", 2e-3),
			"a 0.007\na;b 0.002\n");
}

TEST(trace_calls_with_equal_times_nest_as_the_others_do)
{
	assert_folds_to("", "[" X(a, 0, 9) X(b, 1, 4) X(c, 1, 4), "a 5\na;b;c 4\n");
	assert_folds_to("", "[" X(c, 1, 4) X(b, 1, 4) X(a, 0, 9), "a 5\na;b;c 4\n");
	assert_folds_to("", "[" B(a, 1) B(b, 1) E(b, 3) E(a, 3), "a;b 2\n");
}

TEST(trace_ends_are_matched_by_name_where_they_have_one)
{
	assert_folds_to("", "[" B(b, 5) E(b, 9) B(a, 0) E(a, 5), "a 5\nb 4\n");
	assert_warns("[" B(a, 0) B(b, 1) E(, 3) E(other, 7), "a 5\na;b 2\n",
		     "1 `E` event named no open call");
	assert_warns("[" B(a, 0) B(b, 1) E(b, 2) E(b, 3) E(z, 4) E(a, 9), "a 8\na;b 1\n",
		     "2 calls left out that had an `E` event but no `B`");
	assert_folds_to("", "[" B(a, 0) E(b, 2) B(b, 2) E(a, 9), "a 9\n");
	assert_folds_to("", "[" B(a, 0) E(a, 2) B(a, 2) B(b, 3) E(b, 4) E(a, 9), "a 8\na;b 1\n");
}

TEST(trace_ends_find_their_calls_at_any_depth)
{
	struct buffer json = {0};
	buffer_add(&json, TEXT("[" B(outer, 0)));
	for (int i = 0; i < 100; i++)
		buffer_add(&json, TEXT(B(f, 1)));
	buffer_add(&json, TEXT(E(outer, 5)));
	for (int i = 0; i < 100; i++)
		buffer_add(&json, TEXT(E(f, 5)));
	buffer_add(&json, TEXT(X(later, 6, 3)));
	assert_folds_to("--collapse-recursion", buffer_string(&json),
			"later 3\nouter 1\nouter;f 4\n");
	buffer_free(&json);
}

#define SAMPLES                                                                                    \
	"\"samples\":[{\"ts\":\"1\",\"tid\":\"7\",\"weight\":\"1\",\"sf\":2},{\"ts\":2,\"sf\":"    \
	"\"x\"}]"
#define FRAMES                                                                                     \
	"\"stackFrames\":{\"1\":{\"name\":\"[root]\"},"                                            \
	"\"2\":{\"name\":\"f(/s/a.js:9:4)\",\"funcLine\":\"3\",\"parent\":1},"                     \
	"\"x\":{\"name\":\"g\",\"parent\":\"2\"}}"

TEST(trace_has_samples_of_its_own)
{
	const char *stacks = "f (a.js:3) 1\nf (a.js:3);g 1\n";
	assert_converts("", TEXT("{" SAMPLES "," FRAMES "}"), stacks);
	const char *both =
		"{\"traceEvents\":[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":5}]," FRAMES
		"," SAMPLES "}";
	assert_folds_to("--metric=samples", both, stacks);
	assert_folds_to("--metric=time", both, "a 5\n");
	assert_folds_to(
		"", "{" FRAMES ",\"traceEvents\":[{\"ph\":\"P\",\"ts\":0,\"sf\":2,\"weight\":40}]}",
		"f (a.js:3) 40\n");
}

TEST(trace_takes_a_line_in_quotes)
{
	assert_folds_to("",
			"[{\"ph\":\"X\",\"name\":\"f\",\"ts\":\"0\",\"dur\":\"2\","
			"\"args\":{\"filename\":\"a.py\",\"line\":\"7\"}}]",
			"f (a.py) 2\n");
}

/* The padding moves the faults across the ends of the blocks that are looked at together. */
TEST(trace_keeps_names_that_were_not_escaped)
{
	for (int padding = 0; padding < 70; padding++) {
		char *json = string_printf(
			"[%*s{\"ph\":\"X\",\"ts\":0,\"dur\":1,"
			"\"name\":\"C:\\dir\\user\3\t\\u00e9\\\\\\\"\"},\n" X(g, 2, 3),
			padding, "");
		assert_folds_to("", json, "C:\\dir\\user\3\t\u00e9\\\" 1\ng 3\n");
		free(json);
	}
}

TEST(trace_forgives_rounding_and_warns_of_overlap)
{
	assert_folds_to("", "[" X(a, 0, 10) X(b, 4, 7), "a 4\na;b 6\n");
	assert_folds_to("", "[" X(a, 0, 10) X(b, 9, 50), "a 9\nb 50\n");
	assert_warns("[" X(a, 0, 10) X(b, 5, 50), "a 5\nb 50\n", "1 call cut short");
}

TEST(trace_says_what_it_leaves_out)
{
	assert_warns("[" E(z, 0) X(a, 1, 2), "a 2\n", "had an `E` event but no `B`");
	assert_warns("[" B(a, 0) X(b, 1, -1) X(c, 3, 2), "a 1\na;b 2\na;b;c 2\n", "2 unfinished");
	assert_warns("[" X(a, 0, 2) "\n" X(b, null, 1) X(c, 0, -2) X(d, 1e99, 1), "a 2\n",
		     "3 events left out for a bad `ts` or `dur`; the first ends on line 2");
	assert_warns("[" X(a, 0, 2) "{\"ph\":\"b\",\"name\":\"fetch\",\"ts\":0}]", "a 2\n",
		     "1 asynchronous span left out");
	assert_refused("", TEXT("{\"traceEvents\":[{\"ph\":\"i\",\"ts\":1}]}"), "no whole calls");
}

TEST(trace_knows_the_ways_of_clang)
{
	assert_folds_to(
		"",
		"[" X(Total cost, 0,
		      9) "{\"ph\":\"X\",\"name\":\"Total cost\",\"tid\":2,"
			 "\"ts\":0,\"dur\":9,\"args\":{\"avg ms\":0}},"
			 "{\"ph\":\"b\",\"cat\":\"Source\",\"name\":\"Source\",\"ts\":1,\"id\":0},"
			 "{\"ph\":\"e\",\"cat\":\"Source\",\"name\":\"Source\",\"ts\":3,\"id\":0}]",
		"Total cost 7\nTotal cost;Source 2\n");
}

TEST(trace_is_read_up_to_where_it_is_cut)
{
	assert_folds_to("", "[" X(a, 0, 2) "]", "a 2\n");
	assert_warns("{\"traceEvents\":[" X(a, 0, 2), "a 2\n", "the JSON is truncated on line 1");
	assert_warns("[" X(a, 0, 2) "{\"ph\":\"X\",\"ts\":5,\"dur\":1", "a 2\n", "truncated");
	assert_warns("[" X(a, 0, 2) "\n?" X(b, 5, 1), "a 2\n", "on line 2, at byte 40");
	assert_warns("[" X(a, 0, 2) "][" X(b, 5, 1) "]", "a 2\n", "damaged");
	assert_refused("", TEXT("{\"traceEvents\":[{\"ph\":\"X\""), "truncated");
}

TEST(trace_joins_the_chunks_of_a_cpu_profile)
{
	const char *chunks = test_file("fuzz/seeds/trace/chunks").at;
	assert_folds_to("", chunks, "f (a.js:1) 10\nf (a.js:1);g 5\n");
	assert_folds_to("--metric=time", chunks, "Task 50\n");
	struct player player;
	player_start_on(&player, "", chunks, NULL);
	const struct samples *samples = player.load.samples;
	assert_memory_equal(samples->time.at, ((int64_t[]){0, 10000, 14000, 20000}),
			    4 * sizeof(int64_t));
	assert_tag(samples, 3, "tid", "1");
	player_stop(&player);
	assert_warns(
		"[" X(a, 0, 2) "{\"ph\":\"P\",\"name\":\"ProfileChunk\",\"ts\":0,\"args\":{"
			       "\"data\":{\"cpuProfile\":{\"samples\":[7]},\"timeDeltas\":[1]}}}]",
		"a 2\n", "1 of 1 CPU profiles left out, since the node of sample 1 does not");
}

/* Makes a random run of calls, as `X` events or as `B` and `E`, and the stacks that it has. */
static void simulate(uint64_t seed, string_list *events, struct buffer *folded)
{
	struct {
		char name;
		uint32_t start;
	} open[32];
	size_t depth = 0;
	for (uint32_t now = 0; now < 60 || depth > 0; now++) {
		if (now < 60 &&
		    (depth == 0 || (depth < COUNT_OF(open) && random_below(&seed, 2)))) {
			open[depth].name = (char)('a' + random_below(&seed, 3));
			open[depth++].start = now;
		} else if (depth--, random_below(&seed, 2)) {
			array_push(
				events,
				string_printf("{\"ph\":\"X\",\"name\":\"%c\",\"ts\":%u,\"dur\":%u}",
					      open[depth].name, open[depth].start,
					      now - open[depth].start));
		} else {
			array_push(events, string_printf("{\"ph\":\"B\",\"name\":\"%c\",\"ts\":%u}",
							 open[depth].name, open[depth].start));
			array_push(events, string_printf("{\"ph\":\"E\",\"ts\":%u}", now));
		}
		for (size_t i = 0; i < depth; i++)
			buffer_printf(folded, "%c%s", open[i].name, i + 1 < depth ? ";" : " 1\n");
	}
}

TEST(trace_events_may_come_in_any_order)
{
	for (uint64_t seed = 1; seed <= SEEDS; seed++) {
		string_list events = {0};
		struct buffer folded = {0};
		struct buffer json = {0};
		simulate(seed, &events, &folded);
		buffer_add_byte(&json, '[');
		for (uint64_t state = seed; events.count > 0; events.count--) {
			char **chosen = &events.at[random_below(&state, (uint32_t)events.count)];
			buffer_printf(&json, "%s,", *chosen);
			free(*chosen);
			*chosen = array_last(&events);
		}
		char *expected = fold("", buffer_text(&folded));
		assert_folds_to("", buffer_string(&json), expected);
		free(expected);
		buffer_free(&json);
		buffer_free(&folded);
		string_list_free(&events);
	}
}
#endif
