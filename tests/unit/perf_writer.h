/* Writes recordings in perf's pipe format, for what a real perf cannot be made to record at will.
 */
#ifndef SERAC_TESTS_UNIT_PERF_WRITER_H
#define SERAC_TESTS_UNIT_PERF_WRITER_H

#include "base/buffer.h"
#include "perf/wire.h"

/* An array of words, as a text. */
#define WORDS(...)                                                                                 \
	((struct text){(const char *)(uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__})})

/* The fields of the samples that write_sample() writes. */
enum { USUAL_FIELDS = SAMPLE_TID | SAMPLE_TIME | SAMPLE_PERIOD | SAMPLE_CALLCHAIN };

/* The software events, by their numbers. */
enum { CPU_CLOCK, TASK_CLOCK, PAGE_FAULTS };

struct event_layout {
	uint64_t number, sample_type, read_format, branch_type, user_registers;
	bool has_switch_records;
};

/* Two numbers of 32 bits, as the one word that they fill. */
uint64_t word_of(uint32_t first, uint32_t second);

/* Starts a recording from another kernel, on x86-64, with no events. */
void write_header(struct buffer *out);

/* Its id is one more than its number. */
void write_event(struct buffer *out, struct event_layout event);
void write_record(struct buffer *out, struct record_header header, struct text fields);
void write_round(struct buffer *out);

/* The rest are for an event with USUAL_FIELDS. */
struct moment {
	uint32_t pid, tid;
	uint64_t time;
};

void write_name(struct buffer *out, struct moment at, const char *name);
void write_fork(struct buffer *out, struct moment child, uint32_t parent);
void write_exit(struct buffer *out, struct moment at);

/* Maps 0x1000 bytes. A path in brackets has no symbols, and is the name of all its frames. */
void write_mapping(struct buffer *out, struct moment at, uint64_t start, const char *path);

/* Its period is 1. */
void write_sample(struct buffer *out, struct moment at, struct text chain);

#endif
