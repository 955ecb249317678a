#include "perf/sample.h"

enum { REGISTERS_NONE, REGISTERS_32_BIT, BRANCH_WORDS = 3 };

static size_t time_words(uint64_t format)
{
	return bit_count(format & (READ_TIME_ENABLED | READ_TIME_RUNNING));
}

/* A lone counter has its times between its value and its id. A group has them once, before all. */
static size_t counter_words(uint64_t format)
{
	return 1 + bit_count(format & (READ_ID | READ_LOST)) +
	       (format & READ_GROUP ? 0 : time_words(format));
}

static struct text take_counters(struct fields *fields, uint64_t format)
{
	uint64_t count = 1;
	if (format & READ_GROUP) {
		count = take_u64(fields);
		take_items(fields, time_words(format), WORD);
	}
	return take_items(fields, count, counter_words(format) * WORD);
}

bool perf_sample_take_counter(struct perf_sample *sample, uint64_t *id, uint64_t *value)
{
	uint64_t format = sample->event->read_format;
	if (sample->counters.length == 0 || !(format & READ_ID))
		return false;
	*value = word_at(sample->counters, 0);
	*id = word_at(sample->counters, 1 + (format & READ_GROUP ? 0 : time_words(format)));
	sample->counters = text_from(sample->counters, counter_words(format) * WORD);
	return true;
}

/* Takes a field of one word, if samples of the type have it. */
static uint64_t take_field(struct fields *fields, uint64_t type, uint64_t field, uint64_t otherwise)
{
	return type & field ? take_u64(fields) : otherwise;
}

static void take_fixed_fields(struct fields *fields, uint64_t type, struct perf_sample *sample)
{
	take_field(fields, type, SAMPLE_IDENTIFIER, 0);
	sample->ip = take_field(fields, type, SAMPLE_IP, 0);
	sample->pid = type & SAMPLE_TID ? take_u32(fields) : ID_UNKNOWN;
	sample->tid = type & SAMPLE_TID ? take_u32(fields) : ID_UNKNOWN;
	sample->time = take_field(fields, type, SAMPLE_TIME, 0);
	take_field(fields, type, SAMPLE_ADDR, 0);
	take_field(fields, type, SAMPLE_ID, 0);
	take_field(fields, type, SAMPLE_STREAM_ID, 0);
	sample->cpu = type & SAMPLE_CPU ? take_u32(fields) : ID_UNKNOWN;
	if (type & SAMPLE_CPU)
		take_u32(fields);
	sample->period = take_field(fields, type, SAMPLE_PERIOD, sample->event->period);
}

static void skip_branches(struct fields *fields, uint64_t branch_type)
{
	uint64_t count = take_u64(fields);
	if (branch_type & BRANCH_HW_INDEX)
		take_u64(fields);
	take_items(fields, count, (BRANCH_WORDS + bit_count(branch_type & BRANCH_COUNTERS)) * WORD);
}

/* The kernel leaves room for a copy of the size asked for, and then says how much it filled. */
static struct text take_stack(struct fields *fields)
{
	struct text room = take_bytes(fields, take_u64(fields));
	uint64_t filled = room.length > 0 ? take_u64(fields) : 0;
	return text_before(room, (size_t)MIN_OF(filled, room.length));
}

/* From perf 6.16, the BPF program of --off-cpu puts the task, the time waited and the call chain
 * in the raw field. */
static bool unpack_off_cpu(struct perf_sample *sample)
{
	struct fields fields = {sample->raw, false};
	sample->pid = take_u32(&fields);
	sample->tid = take_u32(&fields);
	sample->period = take_u64(&fields);
	sample->chain = take_items(&fields, take_u64(&fields), WORD);
	return !fields.overrun;
}

bool perf_sample_parse(const struct event *event, struct text record, struct perf_sample *sample)
{
	uint64_t type = event->sample_type;
	struct fields fields = record_fields(record);
	const struct text none = text_before(record, 0);
	sample->event = event;
	sample->mode = record_header_of(record).misc & MISC_MODE;
	take_fixed_fields(&fields, type, sample);
	sample->counters = type & SAMPLE_READ ? take_counters(&fields, event->read_format) : none;
	sample->chain = take_items(&fields, take_field(&fields, type, SAMPLE_CALLCHAIN, 0), WORD);
	sample->raw = type & SAMPLE_RAW ? take_bytes(&fields, take_u32(&fields)) : none;
	if (type & SAMPLE_BRANCH_STACK)
		skip_branches(&fields, event->branch_type);
	uint64_t width = take_field(&fields, type, SAMPLE_REGS_USER, REGISTERS_NONE);
	sample->narrow_registers = width == REGISTERS_32_BIT;
	sample->registers = width == REGISTERS_NONE
				    ? none
				    : take_items(&fields, bit_count(event->user_registers), WORD);
	sample->stack = type & SAMPLE_STACK_USER ? take_stack(&fields) : none;
	return !fields.overrun &&
	       (!event->sums_off_cpu || !(type & SAMPLE_RAW) || unpack_off_cpu(sample));
}
