#include "base/number.h"
#include "formats/format.h"
#include "load/load.h"
#include "unit/support.h"

#include <limits.h>
#include <unistd.h>

/* Each is `ID NAME FIELD:TYPE...`. A `*` marks the key of a constant, and a `+` an array. */
static const char *const types[] = {
	"2 long",
	"3 boolean",
	"4 java.lang.String",
	"5 float",
	"6 jdk.types.Symbol string:4",
	"7 java.lang.Class name:6*",
	"8 jdk.types.Method type:7* name:6* descriptor:6*",
	"9 jdk.types.FrameType description:4",
	"10 jdk.types.StackFrame method:8* lineNumber:2 type:9*",
	"11 jdk.types.StackTrace truncated:3 frames:10+",
	"12 java.lang.Thread osName:4 osThreadId:2 javaName:4 javaThreadId:2 virtual:3",
	"13 Loop again:13",
	"20 jdk.ExecutionSample startTime:2 sampledThread:12* stackTrace:11*",
	"21 jdk.ObjectAllocationSample startTime:2 stackTrace:11* objectClass:7* weight:2",
	"22 jdk.ObjectAllocationInNewTLAB startTime:2 stackTrace:11* tlabSize:2",
	"23 jdk.JavaMonitorEnter startTime:2 duration:2 eventThread:12* stackTrace:11*",
	"24 jdk.FileRead startTime:2 duration:2 stackTrace:11* path:4",
	"25 shop.Order startTime:2 duration:2 price:5 items:4+ stackTrace:11*",
	"26 jdk.DataLoss startTime:2 amount:2",
	"27 jdk.JVMInformation startTime:2 javaArguments:4 pid:2",
	"28 shop.Endless startTime:2 loop:13 stackTrace:11*",
	"29 jdk.ObjectAllocationSample startTime:2 eventThread:12* stackTrace:11* weight:2",
	"30 jdk.ThreadStart startTime:2 thread:12*",
	"31 jdk.ExecutionSample startTime:2 stackTrace:11* state:4",
	"32 profiler.Log startTime:2",
};

/* Stack 1 is main;run, 2 is truncated, 3 ends in a native function and 4 in a missing method. */
static const char constants[] =
	"1 0 0 0 1 7 "
	"4 1 9 '/srv/data "
	"6 8 1 'a/App$Job 2 'main 3 'run 4 '()V 5 '[[Ljava/lang/String; 6 'libc.so 7 'read 8 '()L; "
	"7 3 1 1 2 5 3 6 "
	"8 3 1 1 2 4 2 1 3 4 3 3 7 8 "
	"9 2 1 'Interpreted 2 'Inlined "
	"11 4 1 0 2 2 20 2 1 10 1 2 1 1 2 21 1 3 0 2 3 0 1 1 11 1 4 0 1 99 0 1 "
	"12 4 1 'vm 41 0 0 0 2 0 42 4 3 233 55357 56832 9 0 3 0 0 0 30 1 4 0 0 0 31 1";

static void put_number(struct buffer *out, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		buffer_add_byte(out, (char)(value | 0x80));
	buffer_add_byte(out, (char)value);
}

static void put_string(struct buffer *out, struct text text)
{
	put_number(out, 3);
	put_number(out, text.length);
	buffer_add(out, text);
}

static void put_fixed(struct buffer *out, uint64_t value)
{
	for (int shift = 56; shift >= 0; shift -= 8)
		buffer_add_byte(out, (char)(value >> shift));
}

/* Puts the body after its size, which takes two bytes, and frees it. */
static void put_sized(struct buffer *out, struct buffer *body)
{
	buffer_add_byte(out, (char)((body->bytes.count + 2) | 0x80));
	buffer_add_byte(out, (char)((body->bytes.count + 2) >> 7));
	buffer_add(out, buffer_text(body));
	buffer_free(body);
}

/* Each word is a number, or a string after a quote. */
static void put_event(struct buffer *out, struct text words)
{
	struct buffer body = {0};
	for (struct text word; (word = text_take_word(&words)).length > 0;) {
		long number = 0;
		if (number_parse_whole(word, LONG_MAX, &number))
			put_number(&body, (uint64_t)number);
		else
			put_string(&body, text_from(word, 1));
	}
	put_sized(out, &body);
}

static void put_attribute(struct buffer *tree, struct names *strings, const char *key,
			  struct text value)
{
	put_number(tree, names_intern(strings, text_of(key)));
	put_number(tree, names_intern(strings, value));
}

static void put_field(struct buffer *tree, struct names *strings, struct text field)
{
	bool pooled = text_ends(field, "*");
	bool array = text_ends(field, "+");
	put_number(tree, names_intern(strings, TEXT("field")));
	put_number(tree, 4);
	put_attribute(tree, strings, "name", text_take_until(&field, ':'));
	put_attribute(tree, strings, "class", text_before(field, field.length - (pooled || array)));
	put_attribute(tree, strings, "constantPool", text_of(pooled ? "true" : "false"));
	put_attribute(tree, strings, "dimension", text_of(array ? "1" : "0"));
	put_number(tree, 0);
}

static void put_metadata(struct buffer *out)
{
	struct names *strings = names_new();
	struct buffer tree = {0};
	buffer_add(&tree, TEXT("\0\0")); /* a root with no attributes */
	put_number(&tree, COUNT_OF(types));
	for (size_t i = 0; i < COUNT_OF(types); i++) {
		struct text type = text_of(types[i]);
		put_number(&tree, names_intern(strings, TEXT("class")));
		put_number(&tree, 2);
		put_attribute(&tree, strings, "id", text_take_word(&type));
		put_attribute(&tree, strings, "name", text_take_word(&type));
		put_number(&tree, text_find_many(type, ':', (size_t[TEXT_FIND_ROOM]){0}));
		for (struct text field; (field = text_take_word(&type)).length > 0;)
			put_field(&tree, strings, field);
	}
	struct buffer body = {0};
	buffer_add(&body, TEXT("\0\0\0\0"));
	put_number(&body, strings->entries.count);
	for (name_id i = 0; i < strings->entries.count; i++)
		put_string(&body, names_text(strings, i));
	buffer_add(&body, buffer_text(&tree));
	put_sized(out, &body);
	buffer_free(&tree);
	names_release(strings);
}

/* Adds a chunk that starts at tick 100 of a clock of 1 kHz. `events` has a comma after each. */
static void put_chunk(struct buffer *out, uint64_t start_seconds, const char *events)
{
	struct buffer body = {0};
	put_metadata(&body);
	for (struct text rest = text_of(events); rest.length > 0;) {
		struct text event = text_trim(text_take_until(&rest, ','));
		put_event(&body, text_is(event, "flush") ? text_of(constants) : event);
	}
	buffer_add(out, TEXT("FLR\0\0\2\0\1"));
	uint64_t header[] = {
		68 + body.bytes.count, 0, 68, start_seconds * 1000000000, 0, 100, 1000};
	for (size_t i = 0; i < COUNT_OF(header); i++)
		put_fixed(out, header[i]);
	buffer_add(out, TEXT("\0\0\0\1"));
	buffer_add(out, buffer_text(&body));
	buffer_free(&body);
}

static void assert_bytes_fold_to(const char *options, struct text bytes, const char *expected)
{
	char *actual = fold(options, bytes);
	assert_string_equal(actual, expected);
	free(actual);
}

static void assert_events_fold_to(const char *options, const char *events, const char *expected)
{
	struct buffer recording = {0};
	put_chunk(&recording, 0, events);
	assert_bytes_fold_to(options, buffer_text(&recording), expected);
	buffer_free(&recording);
}

#define MAIN "a.App$Job.main"
#define RUN MAIN ";a.App$Job.run"

TEST(jfr_names_java_and_native_frames)
{
	assert_events_fold_to("", "20 100 1 1, 20 101 1 3, 20 102 1 1, flush",
			      RUN " 2\n" MAIN ";read 1\n");
	assert_converts("", seed_of("jfr"), RUN " 2\n" MAIN ";read 1\n");
}

TEST(jfr_marks_stacks_that_are_not_whole)
{
	struct buffer recording = {0};
	put_chunk(&recording, 0, "20 100 1 2, 20 100 1 4, 20 100 1 77, 20 100 1 0, flush");
	char *result = fold("", buffer_text(&recording));
	assert_contains(result, "[no stack] 2\n[truncated];a.App$Job.run 1\n[unknown] 1\n");
	assert_contains(result,
			"2 of 4 events refer to stacks or methods that the recording lacks");
	free(result);
	buffer_free(&recording);
}

TEST(jfr_counts_each_allocation_once)
{
	assert_events_fold_to("--metric=alloc", "22 100 1 4096, flush", RUN " 4096\n");
	assert_events_fold_to("--metric=alloc", "22 100 1 4096, 21 101 1 2 5000, flush",
			      RUN " 5000\n");
	assert_events_fold_to("--metric=alloc-tlab", "22 100 1 4096, 21 101 1 2 5000, flush",
			      RUN " 4096\n");
}

TEST(jfr_recordings_that_are_joined_add_up_in_either_order)
{
	static const char *const events[] = {"21 100 1 2 5000, flush", "22 100 1 4096, flush"};
	for (size_t first = 0; first < 2; first++) {
		struct buffer recording = {0};
		put_chunk(&recording, 0, events[first]);
		put_chunk(&recording, 60, events[!first]);
		assert_bytes_fold_to("--metric=alloc", buffer_text(&recording), RUN " 9096\n");
		buffer_free(&recording);
	}
}

TEST(jfr_tells_the_wall_clock_from_the_processors)
{
	const char *both = "31 100 1 'STATE_RUNNABLE, 31 101 3 'STATE_DEFAULT, 31 102 1 "
			   "'STATE_SLEEPING, flush";
	assert_events_fold_to("", both, MAIN ";read 1\n");
	assert_events_fold_to("--metric=wall", both, RUN " 2\n");
	assert_events_fold_to("--metric=wall",
			      "31 100 1 'STATE_RUNNABLE, 31 102 1 'STATE_SLEEPING, flush",
			      RUN " 2\n");
	assert_events_fold_to("--metric=samples", "31 100 1 'STATE_RUNNABLE, flush", RUN " 1\n");
}

TEST(jfr_gives_each_virtual_thread_an_id)
{
	assert_events_fold_to("--group=tid", "20 100 3 1, 20 100 4 1, flush",
			      "tid=#30;" RUN " 1\ntid=#31;" RUN " 1\n");
}

TEST(jfr_shows_other_events_under_their_names)
{
	const char *events = "25 100 7 0 0 0 0 2 'tea 'cake 1, 25 100 9 0 0 0 0 0 0, flush";
	assert_events_fold_to("--metric=events", events, "shop.Order;" RUN " 1\n");
	assert_events_fold_to("--metric=event-time", events, "shop.Order;" RUN " 7000000\n");
}

/* Returns the samples of a recording, for load_free(). */
static struct load load_recording(struct buffer *recording)
{
	struct memory_file file = memory_file_new(buffer_text(recording));
	struct load load = {0};
	assert_true(load_run(&(struct load_plan){(struct input[]){input_of_path(file.path)}, 1,
						 .order_use = ORDER_FOR_VIEWER},
			     NULL, &load));
	close(file.fd);
	buffer_free(recording);
	return load;
}

static void assert_name(const struct samples *samples, name_id name, const char *expected)
{
	char *actual = text_copy(names_text(samples->names, name));
	assert_string_equal(actual, expected);
	free(actual);
}

static void assert_tag(const struct samples *samples, size_t sample, const char *key,
		       const char *expected)
{
	const struct context *context =
		&samples->contexts.entries.at[samples_context(samples, sample)];
	assert_name(samples, context_value(context, names_find(samples->names, text_of(key))),
		    expected);
}

TEST(jfr_leaves_out_what_a_thread_allocated_before_the_recording)
{
	assert_events_fold_to("", "30 100 1, 29 100 1 1 9000, 29 101 1 1 40, flush", RUN " 9040\n");
	assert_events_fold_to("", "29 100 3 1 9000, 29 101 3 1 40, flush", RUN " 9040\n");

	struct buffer late = {0};
	put_chunk(&late, 0, "29 101 1 1 40, 29 100 1 1 9000, 29 102 1 1 60, flush");
	struct load load = load_recording(&late);
	assert_close(load.samples->metrics.at[0].total, 150);
	assert_contains(load.samples->metrics.at[0].note, "8.74 KiB that threads seem to have");
	load_free(&load);

	struct buffer recording = {0};
	put_chunk(&recording, 0, "29 100 1 1 50, 29 101 1 1 50, flush");
	put_chunk(&recording, 0, "29 100 1 1 9000, flush");
	assert_bytes_fold_to("", buffer_text(&recording), RUN " 9100\n");
	buffer_free(&recording);
}

TEST(jfr_puts_the_events_of_all_chunks_on_one_clock)
{
	struct buffer recording = {0};
	put_chunk(&recording, 1800000000, "20 350 1 1, 23 150 40 1 1, flush");
	put_chunk(&recording, 1800000002, "flush, 20 100 1 1");
	struct load load = load_recording(&recording);
	assert_int_equal(samples_count(load.samples), 3);
	assert_int_equal(load.samples->time.at[0], 0);
	assert_int_equal(load.samples->duration.at[0], 40000000);
	assert_int_equal(load.samples->time.at[1], 200000000);
	assert_int_equal(load.samples->time.at[2], 1950000000);
	load_free(&load);
}

TEST(jfr_gives_tags_lines_and_counters)
{
	struct buffer recording = {0};
	put_chunk(&recording, 0,
		  "20 101 1 1, 20 102 2 1, 21 103 1 2 64, 21 104 1 2 64, 24 105 1 1 2 9, "
		  "24 106 1 1 5 2 67 58, 27 100 '/opt/shop.jar 77, flush");
	struct load load = load_recording(&recording);
	const struct samples *samples = load.samples;
	assert_tag(samples, 0, "process", "shop.jar");
	assert_tag(samples, 0, "pid", "77");
	assert_tag(samples, 0, "thread", "vm");
	assert_tag(samples, 1, "thread", "é😀");
	assert_tag(samples, 1, "tid", "42");
	assert_tag(samples, 2, "class", "java.lang.String[][]");
	assert_tag(samples, 4, "path", "/srv/data");
	assert_tag(samples, 5, "path", "C:");

	struct site site =
		sites_at(&samples->sites, samples->stacks->names.at[samples->stack.at[0]]);
	assert_name(samples, site.file, "a/App.java");
	assert_int_equal(site.line, 20);
	assert_int_equal(site.kind, KIND_INLINED);

	const struct metric *alloc =
		&samples->metrics.at[metric_find(&samples->metrics, TEXT("alloc"), AFTER)];
	assert_close(samples->metrics.at[alloc->counter].total, 2);
	assert_true(samples->metrics.at[alloc->counter].flags & METRIC_HIDDEN);
	load_free(&load);
}

TEST(jfr_reads_a_cut_chunk_up_to_its_last_flush)
{
	struct buffer recording = {0};
	put_chunk(&recording, 0, "20 100 1 1, flush, 20 101 1 3, 20 102 1 3");
	struct text whole = buffer_text(&recording);
	char *expected = string_printf(
		RUN " 1\nwarning: byte %zu: the recording is cut off; some events are missing\n",
		whole.length - 1);
	assert_bytes_fold_to("", text_before(whole, whole.length - 1), expected);
	for (size_t length = 5; length < whole.length - 12; length += 13)
		assert_refused("", text_before(whole, length), "cut off, and no event can be read");
	free(expected);
	buffer_free(&recording);
}

TEST(jfr_goes_on_after_a_damaged_chunk)
{
	struct buffer recording = {0};
	put_chunk(&recording, 0, "20 100 1 3, flush");
	recording.bytes.at[69] = 0x7f;
	put_chunk(&recording, 1, "20 100 1 1, flush");
	assert_bytes_fold_to(
		"", buffer_text(&recording),
		RUN " 1\nwarning: byte 68: an event's size is damaged; some events are missing\n");
	buffer_free(&recording);
}

TEST(jfr_says_what_was_lost)
{
	assert_events_fold_to("", "20 100 1 1, 20 100 1, 99 100, 28 100 1, flush",
			      RUN " 1\nwarning: damaged events are left out: 3\n");
	assert_events_fold_to(
		"", "20 100 1 1, 26 100 512, flush",
		RUN " 1\nwarning: the JVM dropped 512 bytes of events; record fewer, or raise "
		    "-XX:FlightRecorderOptions:memorysize\n");
}

TEST(jfr_refuses_what_it_cannot_use)
{
	struct buffer recording = {0};
	put_chunk(&recording, 0, "27 100 'App 77, flush");
	assert_refused("", buffer_text(&recording), "no events with stacks");
	recording.bytes.at[64] = 1;
	assert_refused("", buffer_text(&recording), "did not finish this chunk");
	recording.bytes.at[5] = 0;
	assert_refused("", buffer_text(&recording), "JFR version 0.1 is not known");
	assert_refused("--format=jfr", TEXT("main;f 1\n"), "byte 0: no chunk of a JFR recording");
	buffer_free(&recording);
}
