/* The numbers of the kernel's perf_event.h and of perf's file format, and a way to read the fields
 * of their records. They are spelt out here so that recordings can be read on any system. */
#ifndef SERAC_PERF_WIRE_H
#define SERAC_PERF_WIRE_H

#include <stdint.h>

#include "base/text.h"

enum record_type {
	RECORD_MMAP = 1,
	RECORD_LOST = 2,
	RECORD_COMM = 3,
	RECORD_EXIT = 4,
	RECORD_THROTTLE = 5,
	RECORD_FORK = 7,
	RECORD_SAMPLE = 9,
	RECORD_MMAP2 = 10,
	RECORD_LOST_SAMPLES = 13,
	RECORD_SWITCH = 14,
	RECORD_SWITCH_CPU_WIDE = 15,
	RECORD_KSYMBOL = 17,
	/* perf adds those from here on. */
	RECORD_ATTRIBUTES = 64,
	RECORD_TRACING_DATA = 66,
	RECORD_BUILD_ID = 67,
	RECORD_FINISHED_ROUND = 68,
	RECORD_AUXTRACE_INFO = 70,
	RECORD_AUXTRACE = 71,
	RECORD_EVENT_UPDATE = 78,
	RECORD_FEATURE = 80,
	RECORD_COMPRESSED = 81,
	RECORD_COMPRESSED2 = 83,
	RECORD_TYPE_LIMIT = 128, /* far beyond any so far */
	RECORD_WAIT,		 /* serac's own, which is in no file; see perf/waits.h */
	RECORD_SCRIPT,		 /* likewise; see perf/scripts.h */
};

/* A record's `misc`. What the upper bits mean depends on its type. */
enum {
	MISC_MODE = 7,
	MISC_KERNEL = 1,
	MISC_USER = 2,
	MISC_MMAP_DATA = 1 << 13,
	MISC_FORK_EXEC = 1 << 13,
	MISC_COMM_EXEC = 1 << 13,
	MISC_SWITCH_OUT = 1 << 13,
	MISC_SWITCH_PREEMPTED = 1 << 14,
	MISC_MMAP_BUILD_ID = 1 << 14,
	MISC_BUILD_ID_SIZE = 1 << 15,
	MISC_LOST_TO_FILTER = 1 << 15,
};

/* The fields that a sample may have, as far as the last that serac uses. */
enum {
	SAMPLE_IP = 1 << 0,
	SAMPLE_TID = 1 << 1,
	SAMPLE_TIME = 1 << 2,
	SAMPLE_ADDR = 1 << 3,
	SAMPLE_READ = 1 << 4,
	SAMPLE_CALLCHAIN = 1 << 5,
	SAMPLE_ID = 1 << 6,
	SAMPLE_CPU = 1 << 7,
	SAMPLE_PERIOD = 1 << 8,
	SAMPLE_STREAM_ID = 1 << 9,
	SAMPLE_RAW = 1 << 10,
	SAMPLE_BRANCH_STACK = 1 << 11,
	SAMPLE_REGS_USER = 1 << 12,
	SAMPLE_STACK_USER = 1 << 13,
	SAMPLE_IDENTIFIER = 1 << 16,
};

enum {
	READ_TIME_ENABLED = 1 << 0,
	READ_TIME_RUNNING = 1 << 1,
	READ_ID = 1 << 2,
	READ_GROUP = 1 << 3,
	READ_LOST = 1 << 4,
};

enum { BRANCH_CALL_STACK = 1 << 11, BRANCH_HW_INDEX = 1 << 17, BRANCH_COUNTERS = 1 << 19 };

/* In a call chain, a value from CHAIN_MARKERS up says whose addresses follow. */
#define CHAIN_MARKERS ((uint64_t)-4095)
#define CHAIN_KERNEL ((uint64_t)-128)
#define CHAIN_USER ((uint64_t)-512)

enum { WORD = sizeof(uint64_t) };

struct record_header {
	uint32_t type;
	uint16_t misc;
	uint16_t size; /* with this header */
};

/* The bytes must be at least as long as a header. */
static inline struct record_header record_header_of(struct text bytes)
{
	struct record_header header;
	memcpy(&header, bytes.at, sizeof header);
	return header;
}

/* Fields that are read in turn. One that is not all there is zero, or empty, and sets `overrun`,
 * so that a single test after the last does for all. */
struct fields {
	struct text rest;
	bool overrun;
};

static inline struct fields record_fields(struct text record)
{
	return (struct fields){text_from(record, sizeof(struct record_header)), false};
}

static inline struct text take_items(struct fields *fields, uint64_t count, size_t size)
{
	if (count > fields->rest.length / size) {
		fields->overrun = true;
		fields->rest.length = 0;
		return fields->rest;
	}
	struct text taken = text_before(fields->rest, (size_t)count * size);
	fields->rest = text_from(fields->rest, taken.length);
	return taken;
}

static inline struct text take_bytes(struct fields *fields, uint64_t count)
{
	return take_items(fields, count, 1);
}

static inline uint64_t word_at(struct text words, size_t index)
{
	uint64_t word = 0;
	if (index < words.length / WORD)
		memcpy(&word, words.at + index * WORD, WORD);
	return word;
}

static inline uint64_t take_u64(struct fields *fields)
{
	return word_at(take_bytes(fields, WORD), 0);
}

static inline uint32_t take_u32(struct fields *fields)
{
	uint32_t value = 0;
	struct text bytes = take_bytes(fields, sizeof value);
	if (bytes.length > 0)
		memcpy(&value, bytes.at, sizeof value);
	return value;
}

static inline uint16_t take_u16(struct fields *fields)
{
	uint16_t value = 0;
	struct text bytes = take_bytes(fields, sizeof value);
	if (bytes.length > 0)
		memcpy(&value, bytes.at, sizeof value);
	return value;
}

/* Takes all that is left, and returns the terminated string that it starts with. */
static inline const char *take_string(struct fields *fields)
{
	struct text rest = take_bytes(fields, fields->rest.length);
	if (memchr(rest.at, '\0', rest.length))
		return rest.at;
	fields->overrun = true;
	return "";
}

static inline size_t bit_count(uint64_t bits)
{
	return (size_t)__builtin_popcountll(bits);
}

#endif
