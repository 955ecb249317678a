/* The decoding of perf's records, on recordings that are written here. */
#include "unit/perf_writer.h"
#include "unit/support.h"

#ifdef HAVE_ELFUTILS
#include <fcntl.h>
#include <unistd.h>

#include "analyze/tags.h"
#include "perf/calls.h"
#include "perf/import.h"

/* Addresses within the mappings [a], [b] and [c], and where those start. */
enum { A = 0x1010, B = 0x2010, C = 0x3010, A_START = 0x1000, B_START = 0x2000, C_START = 0x3000 };

#define AT(time) ((struct moment){7, 7, time})
#define USER(...) WORDS(CHAIN_USER, __VA_ARGS__)

static void write_process(struct buffer *out)
{
	write_name(out, AT(0), "app");
	write_mapping(out, AT(0), A_START, "[a]");
	write_mapping(out, AT(0), B_START, "[b]");
	write_mapping(out, AT(0), C_START, "[c]");
}

static struct buffer recording_of(struct event_layout event)
{
	struct buffer out = {0};
	write_header(&out);
	write_event(&out, event);
	write_process(&out);
	return out;
}

static struct buffer usual_recording(void)
{
	return recording_of((struct event_layout){CPU_CLOCK, USUAL_FIELDS});
}

static void assert_reads(const char *options, const struct buffer *recording, const char *expected)
{
	char *actual = fold(options, buffer_text(recording));
	assert_string_equal(actual, expected);
	free(actual);
}

static void assert_says(const struct buffer *recording, const char *words)
{
	char *actual = fold("", buffer_text(recording));
	assert_contains(actual, words);
	free(actual);
}

TEST(perf_records_apply_in_order_of_time_across_rounds)
{
	struct buffer out = usual_recording();
	write_sample(&out, AT(10), USER(A, B));
	write_sample(&out, AT(30), USER(A, B));
	write_round(&out);
	write_mapping(&out, AT(20), B_START, "[later]");
	write_name(&out, AT(40), "renamed");
	write_round(&out);
	write_sample(&out, AT(50), USER(A, B));
	write_sample(&out, AT(35), USER(C, B));
	assert_reads(
		"in-order", &out,
		"app;[b];[a] 1\napp;[later];[a] 1\napp;[later];[c] 1\nrenamed;[later];[a] 1\n");
	buffer_free(&out);
}

static void write_switch(struct buffer *out, uint64_t time, uint16_t misc)
{
	write_record(out, (struct record_header){RECORD_SWITCH, misc}, WORDS(word_of(7, 7), time));
}

TEST(perf_switches_are_paired_and_take_the_stack_that_left)
{
	enum { CONTEXT_SWITCHES = 3 };
	struct buffer out = recording_of(
		(struct event_layout){CONTEXT_SWITCHES, USUAL_FIELDS, .has_switch_records = true});
	write_sample(&out, AT(10), USER(A, B));
	write_switch(&out, 10, MISC_SWITCH_OUT);
	write_switch(&out, 510, 0);
	write_sample(&out, AT(600), USER(C, B));
	write_switch(&out, 600, MISC_SWITCH_OUT | MISC_SWITCH_PREEMPTED);
	write_switch(&out, 620, 0);
	write_switch(&out, 700, MISC_SWITCH_OUT);
	write_switch(&out, 703, 0);
	write_switch(&out, 900, 0);
	assert_reads("", &out,
		     "app;[b];[a];[waiting] 500\napp;[b];[c];[runnable] "
		     "20\napp;[unknown];[waiting] 3\n");
	assert_reads("--time=100ns,200ns", &out, "app;[b];[a];[waiting] 100\n");
	assert_reads("--metric=samples", &out, "app;[b];[a] 1\napp;[b];[c] 1\n");
	buffer_free(&out);
}

TEST(perf_off_cpu_samples_are_read_from_their_raw_field)
{
	enum { BPF_OUTPUT = 10, UPDATE_NAME = 2 };
	struct buffer out = recording_of((struct event_layout){
		BPF_OUTPUT, SAMPLE_TID | SAMPLE_TIME | SAMPLE_PERIOD | SAMPLE_RAW});
	struct buffer fields = {0};
	buffer_add(&fields, WORDS(UPDATE_NAME, BPF_OUTPUT + 1));
	buffer_add(&fields, (struct text){"offcpu-time\0\0\0\0", 16});
	write_record(&out, (struct record_header){RECORD_EVENT_UPDATE}, buffer_text(&fields));
	buffer_truncate(&fields, 0);
	struct text raw = WORDS(word_of(7, 7), 2000, 3, CHAIN_USER, A, B);
	buffer_add(&fields, WORDS(0, 5000, 0));
	buffer_add(&fields, (struct text){(const char *)&(uint32_t){(uint32_t)raw.length + 4}, 4});
	buffer_add(&fields, raw);
	buffer_add(&fields, (struct text){"\0\0\0", 4});
	write_record(&out, (struct record_header){RECORD_SAMPLE, MISC_USER}, buffer_text(&fields));
	assert_reads("", &out, "app;[b];[a] 2000\n");
	assert_reads("--time=0,500ns", &out, "app;[b];[a] 500\n");
	buffer_free(&fields);
	buffer_free(&out);
}

TEST(perf_threads_share_mappings_and_children_copy_them)
{
	struct buffer out = usual_recording();
	write_fork(&out, (struct moment){7, 8, 1}, 7);
	write_name(&out, (struct moment){7, 8, 2}, "thread");
	write_fork(&out, (struct moment){9, 9, 3}, 7);
	write_name(&out, (struct moment){9, 9, 4}, "child");
	write_mapping(&out, AT(5), B_START, "[later]");
	write_sample(&out, (struct moment){7, 8, 6}, USER(A, B));
	write_sample(&out, (struct moment){9, 9, 7}, USER(A, B));
	write_sample(&out, (struct moment){10, 10, 8}, USER(A, B));
	assert_reads("in-order", &out,
		     "thread;[later];[a] 1\nchild;[b];[a] 1\n:10;[unknown];[unknown] 1\n");
	buffer_free(&out);
}

TEST(perf_a_process_outlives_its_first_thread_and_many_children)
{
	const uint64_t second = 1000000000;
	struct buffer out = usual_recording();
	write_fork(&out, (struct moment){7, 8, 1}, 7);
	write_exit(&out, AT(2));
	for (uint32_t pid = 100; pid < 3000; pid++) {
		write_fork(&out, (struct moment){pid, pid, pid * second}, 1);
		write_exit(&out, (struct moment){pid, pid, pid * second + 1});
	}
	write_sample(&out, (struct moment){7, 11, 4000 * second}, USER(A, B));
	assert_reads("", &out, ":11;[b];[a] 1\n");
	buffer_free(&out);
}

TEST(perf_every_field_before_the_stack_is_passed_over)
{
	enum { ALL = (SAMPLE_STACK_USER * 2 - 1) | SAMPLE_IDENTIFIER, BP_SP_IP = 7 << 6, WIDE = 2 };
	const uint64_t times_and_lost = READ_TIME_ENABLED | READ_TIME_RUNNING | READ_LOST;
	const uint64_t sp = 0x9000;
	struct buffer out = {0};
	write_header(&out);
	write_event(&out, (struct event_layout){CPU_CLOCK, ALL, times_and_lost, BRANCH_HW_INDEX,
						BP_SP_IP});
	write_process(&out);
	struct buffer fields = {0};
	buffer_add(&fields, WORDS(1, A, word_of(7, 7), 1000000, 0xda7a, 1, 1, 3, 42));
	buffer_add(&fields, WORDS(5, 6, 7, 8));			 /* the counter */
	buffer_add(&fields, WORDS(2, CHAIN_KERNEL, 0xffff0000)); /* the chain */
	buffer_add(&fields, WORDS(word_of(12, 0), 0));		 /* raw data */
	buffer_add(&fields, WORDS(1, 9, 0xf0, 0x70, 0));	 /* a branch */
	buffer_add(&fields, WORDS(WIDE, sp, sp, A));		 /* the registers */
	buffer_add(&fields, WORDS(40, sp + 16, B, 0, C, 0, 32)); /* two frames, by their pointers */
	write_record(&out, (struct record_header){RECORD_SAMPLE, MISC_KERNEL},
		     buffer_text(&fields));
	assert_reads("--tag=cpu=3", &out, "app;[c];[b];[a];[kernel.kallsyms] 42\n");
	buffer_free(&fields);
	buffer_free(&out);
}

TEST(perf_a_group_weighs_how_far_each_counter_has_advanced)
{
	const uint64_t fields = SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_READ;
	struct buffer out =
		recording_of((struct event_layout){CPU_CLOCK, fields, READ_GROUP | READ_ID});
	write_event(&out, (struct event_layout){PAGE_FAULTS, fields, READ_GROUP | READ_ID});
	const struct record_header sample = {RECORD_SAMPLE, MISC_USER};
	write_record(&out, sample, WORDS(A, word_of(7, 7), 1, 2, 100, 1, 4, 3));
	write_record(&out, sample, WORDS(B, word_of(7, 7), 2, 2, 250, 1, 4, 3));
	write_record(&out, sample, WORDS(C, word_of(7, 7), 3, 2, 260, 1, 9, 3));
	assert_reads("--metric=cpu-clock", &out, "app;[a] 100\napp;[b] 150\napp;[c] 10\n");
	assert_reads("--metric=page-faults", &out, "app;[a] 4\napp;[c] 5\n");
	buffer_free(&out);
}

TEST(perf_losses_and_pauses_are_counted)
{
	struct buffer out = usual_recording();
	for (uint64_t time = 1; time <= 30; time++)
		write_sample(&out, AT(time), USER(A, B));
	write_record(&out, (struct record_header){RECORD_LOST}, WORDS(1, 10, 0, 31));
	assert_says(&out, "samples were lost while recording: 10, or 25.0%");
	write_record(&out, (struct record_header){RECORD_LOST_SAMPLES}, WORDS(10, 0, 32));
	assert_says(&out, "samples were lost while recording: 10, or 25.0%");
	for (int i = 0; i < 6; i++)
		write_record(&out, (struct record_header){RECORD_THROTTLE}, WORDS(33, 1, 1, 0, 33));
	assert_says(&out, "paused the sampling 6 times");
	buffer_free(&out);
}

TEST(perf_reading_goes_on_after_damage)
{
	struct buffer out = usual_recording();
	write_record(&out, (struct record_header){RECORD_SAMPLE}, WORDS(word_of(7, 7), 1, 1, 1000));
	write_sample(&out, AT(2), USER(A, B));
	assert_reads("", &out, "app;[b];[a] 1\nwarning: damaged records are left out: 1\n");
	char *place = string_printf("damaged at byte %zu", out.bytes.count);
	buffer_add(&out, TEXT("not a record"));
	write_round(&out);
	write_sample(&out, AT(3), USER(C, B));
	assert_says(&out, place);
	assert_says(&out, "app;[b];[c] 1\n");
	free(place);
	buffer_free(&out);
}

TEST(perf_a_cut_within_a_record_is_always_said)
{
	struct buffer out = usual_recording();
	write_sample(&out, AT(1), USER(A, B));
	size_t first_end = out.bytes.count;
	write_sample(&out, AT(2), USER(C, B));
	char *expected = string_printf(
		"app;[b];[a] 1\nwarning: the file is cut short, within the record at byte %zu",
		first_end);
	while (out.bytes.count > first_end + 1) {
		buffer_truncate(&out, out.bytes.count - 1);
		assert_says(&out, expected);
	}
	free(expected);
	buffer_free(&out);
}

TEST(perf_a_recording_without_samples_says_why)
{
	struct buffer out = usual_recording();
	assert_refused("", buffer_text(&out), "no samples: perf took none");
	buffer_truncate(&out, out.bytes.count - 1);
	assert_refused("", buffer_text(&out), "no samples: the file is cut short");
	buffer_free(&out);
}

TEST(perf_a_live_mapping_is_opened_before_its_turn)
{
	struct memory_file file = memory_file_new(TEXT(""));
	int program = open("/proc/self/exe", O_RDONLY);
	dup2(program, file.fd);
	struct buffer fields = {0};
	buffer_add(&fields, WORDS(word_of(0, 0), A_START, 0x1000, 0, 0, 0, 0, 0));
	buffer_add(&fields, text_of(file.path));
	do
		buffer_add_byte(&fields, '\0');
	while (fields.bytes.count % WORD != 0);
	buffer_add(&fields, WORDS(0, 1));
	struct buffer record = {0};
	write_record(&record, (struct record_header){RECORD_MMAP2, MISC_USER},
		     buffer_text(&fields));

	struct perf_decoder *decoder =
		perf_decoder_new(&(struct file_search){.live = true}, (struct perf_sink){0});
	events_add(&decoder->events, WORDS(1, CPU_CLOCK, 1, USUAL_FIELDS, 0, 1 << 18, 0, 0),
		   TEXT(""));
	assert_int_equal(perf_decoder_add(decoder, buffer_text(&record)), 1);
	close(file.fd);
	perf_decoder_finish(decoder);
	assert_non_null(array_last(&decoder->machine.modules.modules)->binary);
	perf_decoder_free(decoder);
	buffer_free(&record);
	buffer_free(&fields);
	close(program);
}

TEST(perf_what_cannot_be_decoded_is_named)
{
	setenv("PATH", "/nonexistent", 1);
	struct buffer out = recording_of((struct event_layout){
		CPU_CLOCK, USUAL_FIELDS | SAMPLE_BRANCH_STACK, 0, BRANCH_CALL_STACK});
	write_sample(&out, AT(1), USER(A, B));
	assert_refused("", buffer_text(&out), "(LBR)");
	buffer_free(&out);
	out = usual_recording();
	write_record(&out, (struct record_header){RECORD_AUXTRACE_INFO}, WORDS(1));
	assert_refused("", buffer_text(&out), "(AUX)");
	assert_refused("", TEXT("2ELIFREP\0\0\0\0\0\0\0\x68"), "another byte order");
	buffer_free(&out);
}

/* Writes a sample of a random stack, and the folded line for it. */
static void write_random_sample(struct buffer *out, struct buffer *folded, const uint32_t names[3],
				struct moment at, uint64_t *seed)
{
	uint64_t chain[9] = {CHAIN_USER};
	size_t depth = 2 + random_below(seed, 7);
	buffer_add(folded, TEXT("app"));
	for (size_t i = depth; i > 0; i--) {
		uint32_t slot = random_below(seed, 3);
		chain[i] = A + slot * A_START + random_below(seed, 2);
		buffer_printf(folded, ";[%u]", names[slot]);
	}
	buffer_add(folded, TEXT(" 1\n"));
	write_sample(out, at, (struct text){(const char *)chain, (depth + 1) * WORD});
}

/* Runs of addresses recur all the time here, while what lies at those addresses changes. */
TEST(perf_remembered_stacks_are_the_ones_that_a_fresh_lookup_gives)
{
	for (uint64_t seed = 0, round = 0; round < 5; round++) {
		struct buffer out = usual_recording();
		struct buffer folded = {0};
		uint32_t names[3];
		for (uint32_t time = 0; time < 6000; time++) {
			if (time >= 3 && random_below(&seed, 500) > 0) {
				write_random_sample(&out, &folded, names, AT(time + 1), &seed);
				continue;
			}
			char *path = string_printf("[%u]", names[time % 3] = time);
			write_mapping(&out, AT(time + 1), (uint64_t)A_START * (1 + time % 3), path);
			free(path);
		}
		char *expected = fold("", buffer_text(&folded));
		assert_reads("--jobs=1", &out, expected);
		assert_reads("--jobs=2", &out, expected);
		free(expected);
		buffer_free(&folded);
		buffer_free(&out);
	}
}

TEST(perf_calls_are_remembered_until_they_are_renumbered)
{
	struct perf_batch batch = {0};
	struct resolver resolver = {.batch = &batch};
	const struct mappings none = {0};
	struct calls calls;
	calls_init(&calls, &resolver);
	calls_push_returns(&calls, &(struct call_stack){0}, &none, WORDS(A, B));
	calls_push_returns(&calls, &(struct call_stack){0}, &none, WORDS(C, A, B));
	assert_int_equal(batch.calls.count, 3);
	calls.count = INT32_MAX;
	perf_batch_clear(&batch);
	calls_start_batch(&calls);
	calls_push_returns(&calls, &(struct call_stack){0}, &none, WORDS(A, B));
	assert_int_equal(batch.calls_before, 0);
	assert_int_equal(batch.calls.count, 2);
	calls_free(&calls);
	resolver_free(&resolver);
	perf_batch_free(&batch);
}

/* One process makes millions of calls that are new, until they are numbered afresh. */
TEST(perf_remembered_stacks_outlast_a_renumbering)
{
	enum { DEPTH = 8000, ROUNDS = 540 };
	static uint64_t deep[DEPTH] = {CHAIN_USER};
	for (size_t i = 1; i < DEPTH; i++)
		deep[i] = A;
	struct buffer out = usual_recording();
	write_fork(&out, (struct moment){9, 9, 0}, 7);
	for (int round = 0; round < ROUNDS; round++) {
		write_mapping(&out, AT(0), A_START, "[a]");
		write_sample(&out, AT(0), (struct text){(const char *)deep, sizeof deep});
		write_sample(&out, (struct moment){9, 9, 0}, USER(B, C, B));
	}
	assert_reads("--tag=pid=9", &out, "app;[b];[c];[b] 540\n");
	buffer_free(&out);
}

/* Decodes records as the recorder does, with a limit on the ids of threads. */
static struct samples *decode_within(size_t most_ids, struct text records)
{
	struct reader reader = {.builder = builder_new()};
	struct perf_sink sink;
	struct perf_import *import = perf_import_start(&reader, most_ids, &sink);
	struct perf_decoder *decoder = perf_decoder_new(&(struct file_search){0}, sink);
	while (records.length > 0) {
		struct record_header header = record_header_of(records);
		struct text record = text_before(records, header.size);
		if (header.type == RECORD_ATTRIBUTES)
			events_add(&decoder->events, text_from(record, sizeof header), TEXT(""));
		else
			perf_decoder_add(decoder, record);
		records = text_from(records, header.size);
	}
	perf_decoder_finish(decoder);
	assert_true(perf_import_has_dropped_ids(import));
	perf_import_finish(import, &reader);
	perf_decoder_free(decoder);
	return builder_finish(reader.builder);
}

static void add_tag(struct buffer *out, const struct samples *samples, size_t sample,
		    const char *key)
{
	struct text value = tags_value(samples, samples_context(samples, sample),
				       tags_find_key(samples, text_of(key)));
	buffer_printf(out, "%.*s,", (int)value.length, value.at);
}

TEST(perf_threads_past_the_limit_lose_their_ids_and_keep_their_names)
{
	struct buffer out = {0};
	write_event(&out, (struct event_layout){CPU_CLOCK, USUAL_FIELDS});
	write_process(&out);
	for (uint32_t tid = 10; tid < 14; tid++) {
		write_fork(&out, (struct moment){7, tid, tid}, 7);
		write_sample(&out, (struct moment){7, tid, tid}, USER(A));
	}
	write_sample(&out, (struct moment){7, 10, 20}, USER(A));
	struct samples *samples = decode_within(2, buffer_text(&out));
	buffer_truncate(&out, 0);
	for (size_t i = 0; i < samples_count(samples); i++) {
		add_tag(&out, samples, i, "thread");
		add_tag(&out, samples, i, "tid");
	}
	assert_string_equal(buffer_string(&out), "app,10,app,11,app,,app,,app,10,");
	samples_release(samples);
	buffer_free(&out);
}
#endif
