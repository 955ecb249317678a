#include "base/number.h"
#include "formats/format.h"
#include "unit/support.h"

TEST(pprof_names_unsymbolised_frames_by_address)
{
#ifdef HAVE_PROTOBUF_C
	assert_converts("", seed_of("pprof"), "0x2a;n 7\n");
	assert_refused("", text_before(seed_of("pprof"), 36), "truncated");
#else
	assert_refused("", seed_of("pprof"), "protobuf-c");
#endif
}

TEST(pprof_is_known_by_its_structure)
{
	assert_true(format_pprof.probe(seed_of("pprof")));
	assert_true(format_pprof.probe(TEXT("\x32\x00\x32\x04main\x32\x7f")));
	assert_true(format_pprof.probe(TEXT("\x12\x06\x0a\x01\x01\x12\x01\x07\x12")));
	/* A length and a backspace after a tag are not yet a message. */
	assert_false(format_pprof.probe(TEXT("*\t\bmain;f 1\n")));
	assert_false(format_pprof.probe(TEXT("\n\nmain;work 1\n")));
	assert_false(format_pprof.probe(TEXT("2 (a (b (c (d (e (f (g (h (i (j (k 1\n")));
}

#ifdef HAVE_PROTOBUF_C
#include "formats/pprof/pprof_wire.h"

enum { DROP_FRAMES = 7, KEEP_FRAMES = 8, PERIOD = 12 };

/* A profile that is being written by hand. Its ids are sparse, and its strings come last. */
struct draft {
	struct buffer bytes;
	struct names *strings;
	uint64_t last_id;
};

static void put_varint(struct buffer *out, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		buffer_add_byte(out, (char)(value | 0x80));
	buffer_add_byte(out, (char)value);
}

static void put_number(struct buffer *out, uint64_t field, uint64_t value)
{
	put_varint(out, field << 3 | WIRE_VARINT);
	put_varint(out, value);
}

static void put_bytes(struct buffer *out, uint64_t field, struct text bytes)
{
	put_varint(out, field << 3 | WIRE_BYTES);
	put_varint(out, bytes.length);
	buffer_add(out, bytes);
}

/* Frees the message. */
static void put_message(struct buffer *out, uint64_t field, struct buffer *message)
{
	put_bytes(out, field, buffer_text(message));
	buffer_free(message);
}

static uint64_t string_of(struct draft *draft, struct text text)
{
	return text.length > 0 ? names_intern(draft->strings, text) : 0;
}

/* `type` is `NAME/UNIT`. */
static void add_type(struct draft *draft, uint64_t field, struct text type)
{
	struct buffer message = {0};
	put_number(&message, 1, string_of(draft, text_take_until(&type, '/')));
	put_number(&message, 2, string_of(draft, type));
	put_message(&draft->bytes, field, &message);
}

static struct draft draft_with(const char *types)
{
	struct draft draft = {.strings = names_new()};
	for (struct text rest = text_of(types); rest.length > 0;)
		add_type(&draft, PROFILE_SAMPLE_TYPE, text_take_word(&rest));
	struct buffer mapping = {0};
	put_number(&mapping, 1, 9);
	put_number(&mapping, 5, string_of(&draft, TEXT("/bin/app")));
	put_message(&draft.bytes, PROFILE_MAPPING, &mapping);
	return draft;
}

/* In `inner<outer`, the first function is inlined into the second. All run line 12 of a.c. */
static uint64_t add_location(struct draft *draft, struct text functions)
{
	struct buffer location = {0};
	while (functions.length > 0) {
		struct buffer message = {0};
		put_number(&message, 1, draft->last_id += 1000);
		put_number(&message, 2, string_of(draft, text_take_until(&functions, '<')));
		put_number(&message, 4, string_of(draft, TEXT("a.c")));
		put_message(&draft->bytes, PROFILE_FUNCTION, &message);
		put_number(&message, 1, draft->last_id);
		put_number(&message, 2, 12);
		put_message(&location, 4, &message);
	}
	put_number(&location, 2, 9);
	put_number(&location, 1, draft->last_id);
	put_message(&draft->bytes, PROFILE_LOCATION, &location);
	return draft->last_id;
}

static uint64_t integer_of(struct text digits)
{
	char *copy = text_copy(digits);
	uint64_t value = (uint64_t)strtoll(copy, NULL, 10);
	free(copy);
	return value;
}

/* The stack is innermost first. A label is `KEY=TEXT`, or `KEY=#NUMBER/UNIT`. */
static void add_sample(struct draft *draft, const char *stack, const char *values,
		       const char *labels)
{
	struct buffer sample = {0};
	for (struct text rest = text_of(stack); rest.length > 0;)
		put_number(&sample, 1, add_location(draft, text_take_until(&rest, ';')));
	for (struct text rest = text_of(values); rest.length > 0;)
		put_number(&sample, 2, integer_of(text_take_word(&rest)));
	for (struct text rest = text_of(labels); rest.length > 0;) {
		struct text value = text_take_word(&rest);
		struct buffer label = {0};
		put_number(&label, 1, string_of(draft, text_take_until(&value, '=')));
		bool numeric = text_starts(value, "#");
		if (numeric)
			put_number(&label, 3,
				   integer_of(text_from(text_take_until(&value, '/'), 1)));
		put_number(&label, numeric ? 4 : 2, string_of(draft, value));
		put_message(&sample, 3, &label);
	}
	put_message(&draft->bytes, PROFILE_SAMPLE, &sample);
}

static struct text finish(struct draft *draft)
{
	put_bytes(&draft->bytes, PROFILE_STRING, TEXT(""));
	for (name_id id = 1; id < draft->strings->entries.count; id++)
		put_bytes(&draft->bytes, PROFILE_STRING, names_text(draft->strings, id));
	names_release(draft->strings);
	return buffer_text(&draft->bytes);
}

static size_t pull_text(struct stream *stream, char *to, size_t room)
{
	struct text *rest = stream->state;
	size_t length = MIN_OF(MIN_OF(room, rest->length), 7);
	memcpy(to, rest->at, length);
	*rest = text_from(*rest, length);
	return length;
}

/* Reads a profile as if it came a few bytes at a time. */
static struct reader reader_after(struct text text)
{
	static const struct stream_kind kind = {pull_text, free};
	struct reader reader = {.builder = builder_new()};
	reader.in = stream_new(&kind, xmemdup(&text, 1, sizeof text), &reader.error);
	assert_true(format_pprof.read(&reader));
	stream_close(reader.in);
	return reader;
}

/* Finishes the draft, reads it and frees it. */
static struct samples *samples_of(struct draft *draft)
{
	struct reader reader = reader_after(finish(draft));
	buffer_free(&draft->bytes);
	return builder_finish(reader.builder);
}

static void assert_pruned(const char *drop, const char *keep, const char *stack,
			  const char *expected)
{
	struct draft draft = draft_with("space/bytes");
	put_number(&draft.bytes, DROP_FRAMES, string_of(&draft, text_of(drop)));
	put_number(&draft.bytes, KEEP_FRAMES, string_of(&draft, text_of(keep)));
	add_sample(&draft, stack, "5", "");
	assert_converts("", finish(&draft), expected);
	buffer_free(&draft.bytes);
}

TEST(pprof_drops_frames_as_pprof_does)
{
	assert_pruned("malloc", "", "slow;malloc;load;main", "main;load 5\n");
	assert_pruned("malloc|free", "", "Malloc;malloc2;xfree;main",
		      "main;xfree;malloc2;Malloc 5\n");
	assert_pruned("rt.*", "rt.call", "rt.gc;f;rt.call;main", "main;rt.call;f 5\n");
	assert_pruned("rt.*", "", "rt.gc;main;rt.main", "rt.main;main 5\n");
	assert_pruned("new", "", "x;y<new<make;main", "main;make 5\n");
	assert_pruned("new", "", "x;y<new<make", "make;x 5\n");
	assert_pruned("new", "", ".new(int);main", "main 5\n");
	assert_pruned("A::operator\\(\\)", "", "A::operator()(int);main", "main 5\n");
	assert_pruned(".*::f", "", "(anonymous namespace)::f();main", "main 5\n");
}

TEST(pprof_with_a_faulty_pattern_keeps_every_frame)
{
	struct draft draft = draft_with("space/bytes");
	put_number(&draft.bytes, DROP_FRAMES, string_of(&draft, TEXT("f|(")));
	add_sample(&draft, "f;main", "5", "");
	char *folded = fold("", finish(&draft));
	assert_contains(folded, "main;f 5\nwarning: the frames that it asks to drop are shown");
	free(folded);
	buffer_free(&draft.bytes);
}

TEST(pprof_keeps_the_two_signs_apart)
{
	struct draft draft = draft_with("mixed/bytes fallen/bytes");
	add_sample(&draft, "grow", "40 0", "");
	add_sample(&draft, "shrink", "-30 -9223372036854775808", "");
	struct samples *samples = samples_of(&draft);
	const struct metric *metrics = samples->metrics.at;
	assert_int_equal(samples->metrics.count, 3);
	assert_close(metrics[0].total, 40);
	assert_contains(metrics[0].note, "--metric=mixed_negative");
	assert_close(metrics[1].total, 0x1p63);
	assert_contains(metrics[1].note, "negative");
	assert_string_equal(metrics[2].name, "mixed_negative");
	assert_close(metrics[2].weights.at[1], 30);
	samples_release(samples);
}

static void assert_tag(const struct samples *samples, size_t sample, const char *key,
		       const char *value)
{
	const struct context *context =
		&samples->contexts.entries.at[samples_context(samples, sample)];
	assert_int_equal(context_value(context, names_find(samples->names, text_of(key))),
			 value ? names_find(samples->names, text_of(value)) : NAME_ROOT);
	assert_true(!value || names_find(samples->names, text_of(value)) != NAME_ROOT);
}

TEST(pprof_labels_become_tags)
{
	struct draft draft = draft_with("cpu/nanoseconds");
	add_sample(&draft, "f", "1", "user=ann wait=#-250/ms bytes=#64/bytes user=bob empty=");
	add_sample(&draft, "f", "1", "cpu=#0/count tid=#7");
	struct samples *samples = samples_of(&draft);
	assert_tag(samples, 0, "user", "ann,bob");
	assert_tag(samples, 0, "wait", "-250 ms");
	assert_tag(samples, 0, "bytes", "64");
	assert_tag(samples, 0, "empty", NULL);
	assert_tag(samples, 1, "user", NULL);
	assert_tag(samples, 1, "cpu", "0");
	assert_tag(samples, 1, "tid", "7");
	samples_release(samples);
}

TEST(pprof_sites_have_modules_and_lines)
{
	struct draft draft = draft_with("cpu/nanoseconds");
	add_sample(&draft, "inner<outer", "1", "");
	struct samples *samples = samples_of(&draft);
	struct site site =
		sites_at(&samples->sites, samples->stacks->names.at[samples->stack.at[0]]);
	assert_true(text_is(names_text(samples->names, site.function), "inner"));
	assert_true(text_is(names_text(samples->names, site.module), "/bin/app"));
	assert_true(text_is(names_text(samples->names, site.file), "a.c"));
	assert_int_equal(site.line, 12);
	assert_int_equal(site.kind, KIND_INLINED);
	samples_release(samples);
}

static double count_behind(const char *types, const char *sampled, uint64_t period,
			   const char *values)
{
	struct draft draft = draft_with(types);
	add_type(&draft, PROFILE_PERIOD_TYPE, text_of(sampled));
	put_number(&draft.bytes, PERIOD, period);
	add_sample(&draft, "f", values, "");
	struct samples *samples = samples_of(&draft);
	int counter = samples->metrics.at[metric_default(&samples->metrics, AFTER)].counter;
	double count = counter == METRIC_NONE ? -1 : samples->metrics.at[counter].total;
	samples_release(samples);
	return count;
}

/* The values are what Go writes for 3 samples of 64 bytes, and for 5 of a mebibyte. */
TEST(pprof_counts_the_samples_behind_a_weight)
{
	const char *heap = "inuse_objects/count inuse_space/bytes";
	assert_close(count_behind(heap, "space/bytes", 524288, "24577 1572960"), 3);
	assert_close(count_behind(heap, "space/bytes", 524288, "5 6063482"), 5);
	assert_close(count_behind(heap, "space/bytes", 1, "900 900"), 900);
	assert_close(count_behind("cpu/nanoseconds", "cpu/nanoseconds", 1000, "7000"), 7);
	assert_close(count_behind("samples/count cpu/nanoseconds", "cpu/nanoseconds", 9, "4 81"),
		     4);
	assert_close(count_behind("n/count delay/nanoseconds", "n/count", 1, "4 81"), -1);
}

/* Returns the kind of the warnings in a saved profile that has eleven with this number. */
static enum warning_kind kind_saved_as(uint64_t number)
{
	struct draft draft = draft_with("cpu/nanoseconds");
	struct buffer saved = {0};
	for (int i = 0; i < 11; i++) {
		struct buffer warning = {0};
		put_number(&warning, 1, number);
		put_number(&warning, 2, string_of(&draft, TEXT("words")));
		put_message(&saved, 4, &warning);
	}
	finish(&draft);
	put_message(&draft.bytes, PROFILE_SAVED, &saved);
	struct reader reader = reader_after(buffer_text(&draft.bytes));
	assert_int_equal(reader.warnings.count, 10);
	assert_string_equal(reader.warnings.at[0].text, "words");
	enum warning_kind kind = reader.warnings.at[0].kind;
	warning_list_free(&reader.warnings);
	builder_free(reader.builder);
	buffer_free(&draft.bytes);
	return kind;
}

TEST(pprof_numbers_its_warnings_for_good_and_fears_the_worst_of_others)
{
	assert_int_equal(kind_saved_as(1), WARNING_LOSS);
	assert_int_equal(kind_saved_as(2), WARNING_LEFT_OUT);
	assert_int_equal(kind_saved_as(3), WARNING_COMMAND_FAILED);
	assert_int_equal(kind_saved_as(0), WARNING_LOSS);
	assert_int_equal(kind_saved_as(99), WARNING_LOSS);
}

TEST(pprof_cut_anywhere_is_refused)
{
	struct draft draft = draft_with("cpu/nanoseconds");
	add_sample(&draft, "g<f;main", "1", "key=value");
	struct text whole = finish(&draft);
	for (size_t length = 1; length < whole.length; length++)
		assert_refused("--format=pprof", text_before(whole, length), "at byte");
	struct buffer twice = {0};
	buffer_add(&twice, whole);
	buffer_add(&twice, whole);
	assert_refused("", buffer_text(&twice), "two profiles are joined");
	buffer_free(&twice);
	buffer_free(&draft.bytes);
}
#endif
