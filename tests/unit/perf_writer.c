#include "unit/perf_writer.h"

uint64_t word_of(uint32_t first, uint32_t second)
{
	return word_at((struct text){(const char *)(uint32_t[]){first, second}, WORD}, 0);
}

static void add_string(struct buffer *fields, const char *string)
{
	buffer_add(fields, text_of(string));
	do
		buffer_add_byte(fields, '\0');
	while (fields->bytes.count % WORD != 0);
}

void write_record(struct buffer *out, struct record_header header, struct text fields)
{
	header.size = (uint16_t)(sizeof header + fields.length);
	buffer_add(out, (struct text){(const char *)&header, sizeof header});
	buffer_add(out, fields);
}

static void write_feature(struct buffer *out, uint64_t feature, const char *string)
{
	struct {
		uint64_t feature;
		uint32_t length;
		char string[12];
	} fields = {feature, sizeof fields.string};
	memcpy(fields.string, string, strlen(string));
	write_record(out, (struct record_header){RECORD_FEATURE},
		     (struct text){(const char *)&fields, sizeof fields});
}

void write_header(struct buffer *out)
{
	enum { KERNEL_RELEASE = 4, ARCHITECTURE = 6 };
	buffer_add(out, WORDS(0x32454c4946524550, 2 * sizeof(uint64_t)));
	write_feature(out, KERNEL_RELEASE, "0.0");
	write_feature(out, ARCHITECTURE, "x86_64");
}

void write_event(struct buffer *out, struct event_layout event)
{
	enum {
		SOFTWARE = 1,
		SIZE = 11 * WORD,
		PERIOD = 1000,
		SAMPLE_ID_ALL = 1 << 18,
		SWITCH_RECORDS = 1 << 26
	};
	write_record(out, (struct record_header){RECORD_ATTRIBUTES},
		     WORDS(word_of(SOFTWARE, SIZE), event.number, PERIOD, event.sample_type,
			   event.read_format,
			   SAMPLE_ID_ALL | (event.has_switch_records ? SWITCH_RECORDS : 0), 0, 0, 0,
			   event.branch_type, event.user_registers, event.number + 1));
}

void write_round(struct buffer *out)
{
	write_record(out, (struct record_header){RECORD_FINISHED_ROUND}, TEXT(""));
}

/* The string may be NULL. */
static void write_timed(struct buffer *out, struct record_header header, struct moment at,
			struct text words, const char *string)
{
	struct buffer fields = {0};
	buffer_add(&fields, words);
	if (string)
		add_string(&fields, string);
	buffer_add(&fields, WORDS(word_of(at.pid, at.tid), at.time));
	write_record(out, header, buffer_text(&fields));
	buffer_free(&fields);
}

void write_name(struct buffer *out, struct moment at, const char *name)
{
	write_timed(out, (struct record_header){RECORD_COMM}, at, WORDS(word_of(at.pid, at.tid)),
		    name);
}

void write_fork(struct buffer *out, struct moment child, uint32_t parent)
{
	write_timed(out, (struct record_header){RECORD_FORK}, child,
		    WORDS(word_of(child.pid, parent), word_of(child.tid, parent), child.time),
		    NULL);
}

void write_exit(struct buffer *out, struct moment at)
{
	write_timed(out, (struct record_header){RECORD_EXIT}, at,
		    WORDS(word_of(at.pid, 1), word_of(at.tid, 1), at.time), NULL);
}

void write_mapping(struct buffer *out, struct moment at, uint64_t start, const char *path)
{
	write_timed(out, (struct record_header){RECORD_MMAP, MISC_USER}, at,
		    WORDS(word_of(at.pid, at.tid), start, 0x1000, 0), path);
}

void write_sample(struct buffer *out, struct moment at, struct text chain)
{
	struct buffer fields = {0};
	buffer_add(&fields, WORDS(word_of(at.pid, at.tid), at.time, 1, chain.length / WORD));
	buffer_add(&fields, chain);
	write_record(out, (struct record_header){RECORD_SAMPLE, MISC_USER}, buffer_text(&fields));
	buffer_free(&fields);
}
