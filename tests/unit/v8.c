/* V8's CPU and heap profiles, and the functions in them that share a name. */
#include <unistd.h>

#include "unit/support.h"

#ifdef HAVE_YAJL
#define NODES                                                                                      \
	"\"nodes\":[{\"id\":1,\"callFrame\":{\"functionName\":\"(root)\"},\"children\":[2,3]},"    \
	"{\"id\":2,\"callFrame\":{\"functionName\":\"tiny\"},\"hitCount\":1},"                     \
	"{\"id\":3,\"callFrame\":{\"functionName\":\"hot\"},\"hitCount\":3}]"

TEST(cpuprofile_orders_samples_by_time)
{
	assert_folds_to("in-order", seed_of("cpuprofile").at,
			"f (a.js:2);(anonymous) 1\nf (a.js:2) 6\n[no stack] 4\n");
}

TEST(cpuprofile_gives_the_wait_before_sampling_to_no_function)
{
	assert_folds_to("", "{" NODES ",\"samples\":[2,3,3],\"timeDeltas\":[9000,10,20]}",
			"hot 35\ntiny 10\n");
	assert_folds_to("", "{\"profile\":{" NODES ",\"samples\":[2,3],\"timeDeltas\":[9000,10]}}",
			"hot 10\ntiny 10\n");
}

TEST(cpuprofile_without_samples_has_hit_counts)
{
	assert_folds_to("", "{" NODES ",\"startTime\":100,\"endTime\":500}", "hot 300\ntiny 100\n");
	assert_folds_to("", "{" NODES "}", "hot 3\ntiny 1\n");
}

TEST(cpuprofile_in_the_old_layout)
{
	assert_folds_to("", seed_of("json").at, "spin (a.js:1) 2000\n");
	assert_folds_to("--metric=samples", seed_of("json").at, "spin (a.js:1) 2\n");
}

TEST(cpuprofile_links_must_be_sound)
{
	assert_refused("", TEXT("{" NODES ",\"samples\":[4],\"timeDeltas\":[1]}"),
		       "does not exist");
	assert_refused("", TEXT("{" NODES ",\"samples\":[2,2],\"timeDeltas\":[1]}"),
		       "2 `samples` but 1 `timeDeltas`");
	assert_refused("", TEXT("{\"nodes\":[{\"id\":1,\"children\":[1]}],\"timeDeltas\":[]}"),
		       "its own ancestor");
	assert_refused("", TEXT("{\"nodes\":[{\"id\":1},{\"id\":1}],\"timeDeltas\":[]}"),
		       "two nodes have the id 1");
}

TEST(cpuprofile_that_lacks_a_node_gives_the_other_samples)
{
	assert_folds_to("",
			"{\"nodes\":[{\"id\":1,\"callFrame\":{\"functionName\":\"(root)\"},"
			"\"children\":[2,3]},"
			"{\"id\":2,\"callFrame\":{\"functionName\":\"f\"}},"
			"{\"id\":4,\"callFrame\":{\"functionName\":\"orphan\"}}],"
			"\"samples\":[2,3,4,2],\"timeDeltas\":[0,10,10,10]}",
			"[unknown];orphan 10\nf 20\nwarning: nodes are missing: 1 of 4 samples are "
			"left out, "
			"and what those nodes called is under [unknown]\n");
}

TEST(the_firefox_profilers_format_gets_advice_that_works)
{
	assert_refused("", TEXT("{\"meta\":{},\"threads\":[]}"), "`samply load FILE`");
}

TEST(cpuprofile_ticks_become_lines_of_a_decoded_path)
{
	struct player player;
	player_start_on(
		&player, "",
		"{\"nodes\":[{\"id\":1,\"callFrame\":{\"functionName\":\"f\",\"lineNumber\":0,"
		"\"url\":\"file:///my%20app/%C3%A9%.js\"},\"positionTicks\":["
		"{\"line\":5,\"ticks\":1},{\"line\":7,\"ticks\":3}]}],"
		"\"samples\":[1,1,1,1],\"timeDeltas\":[5,1,2,3]}",
		NULL);
	const struct samples *samples = player.load.samples;
	size_t counts[8] = {0};
	for (size_t i = 0; i < samples_count(samples); i++) {
		struct site site =
			sites_at(&samples->sites, samples->stacks->names.at[samples->stack.at[i]]);
		assert_true(text_is(names_text(samples->names, site.function), "f (é%.js:1)"));
		assert_true(text_is(names_text(samples->names, site.file), "/my app/é%.js"));
		assert_in_range(site.line, 5, 7);
		counts[site.line]++;
	}
	assert_int_equal(counts[5], 1);
	assert_int_equal(counts[7], 3);
	assert_memory_equal(samples->time.at, ((int64_t[]){0, 1000, 3000, 6000}),
			    4 * sizeof(int64_t));
	player_stop(&player);
}

TEST(heapprofile_has_bytes_and_counts_its_samples)
{
	assert_converts("", seed_of("heapprofile"), "f (a.js:2) 16\nf (a.js:2);g 48\n");
	struct player player;
	player_start_on(&player, "", seed_of("heapprofile").at, NULL);
	const struct metric *metrics = player.load.samples->metrics.at;
	assert_string_equal(metrics[0].unit, "bytes");
	assert_close(metrics[metrics[0].counter].total, 3);
	assert_true(metrics[metrics[0].counter].flags & METRIC_HIDDEN);
	player_stop(&player);
	assert_refused("", TEXT("{\"head\":{\"callFrame\":{},\"selfSize\":-1}}"), "negative");
}

/* Returns a profile with a function `f` on line 1 of each `PATH` or `PATH,COLUMN`. The first has
 * one sample, the second two, and so on. */
static char *namesakes_in(const char *places)
{
	struct buffer json = {0};
	buffer_printf(&json, "{\"nodes\":[");
	struct text rest = text_of(places);
	for (int id = 1; rest.length > 0; id++) {
		struct text column = text_take_word(&rest);
		struct text path = text_take_until(&column, ',');
		buffer_printf(&json,
			      "%s{\"id\":%d,\"hitCount\":%d,\"callFrame\":{\"functionName\":\"f\","
			      "\"url\":\"%.*s\",\"lineNumber\":0,\"columnNumber\":%c}}",
			      id > 1 ? "," : "", id, id, (int)path.length, path.at,
			      column.length > 0 ? column.at[0] : '0');
	}
	buffer_printf(&json, "]}");
	return buffer_release(&json);
}

static void assert_named(const char *places, const char *expected)
{
	char *json = namesakes_in(places);
	assert_folds_to("", json, expected);
	free(json);
}

TEST(namesakes_grow_by_as_little_as_separates_them)
{
	assert_named("/s/a/i.js /s/b/j.js", "f (i.js:1) 1\nf (j.js:1) 2\n");
	assert_named("/s/a/i.js /s/a/i.js", "f (i.js:1) 3\n");
	assert_named("/s/a/lib/i.js /s/b/lib/i.js /s/c/d/i.js",
		     "f (a/lib/i.js:1) 1\nf (b/lib/i.js:1) 2\nf (d/i.js:1) 3\n");
	assert_named("/s/i.js,3 /s/i.js,8", "f (i.js:1:4) 1\nf (i.js:1:9) 2\n");
	assert_named("/a/i.js,3 /a/i.js,8 /b/i.js,3",
		     "f (a/i.js:1:4) 1\nf (a/i.js:1:9) 2\nf (b/i.js:1) 3\n");
	assert_named("/s/app/i.js /s/app/app/i.js", "f (app/app/i.js:1) 2\nf (i.js:1) 1\n");
	assert_named("i.js /i.js a/i.js", "f (/i.js:1) 2\nf (a/i.js:1) 3\nf (i.js:1) 1\n");
}

static void assert_compared(const char *before, const char *after, const char *expected)
{
	char *first = namesakes_in(before);
	char *second = namesakes_in(after);
	struct memory_file file = memory_file_new(text_of(first));
	assert_folds_to(file.path, second, expected);
	close(file.fd);
	free(first);
	free(second);
}

TEST(namesakes_are_named_alike_on_both_sides)
{
	assert_compared("/old/i.js", "/new/i.js", "f (i.js:1) 1 1\n");
	assert_compared("/old/a/i.js /old/b/i.js", "/new/b/i.js",
			"f (a/i.js:1) 1 0\nf (b/i.js:1) 2 1\n");
	assert_compared("/old/i.js,3", "/new/i.js,5 /new/i.js,3",
			"f (i.js:1:4) 1 2\nf (i.js:1:6) 0 1\n");
	assert_compared("/old/i.js /old/lib/i.js /old/x/lib/i.js", "/new/lib/i.js /new/i.js",
			"f (i.js:1) 1 2\nf (lib/i.js:1) 2 1\nf (x/lib/i.js:1) 3 0\n");
}
#endif
