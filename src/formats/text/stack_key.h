/* The key of a tracer's aggregation, as bpftrace, DTrace and bcc print it: stacks, each innermost
 * frame first, among plain values such as a process name. */
#ifndef SERAC_FORMATS_TEXT_STACK_KEY_H
#define SERAC_FORMATS_TEXT_STACK_KEY_H

#include "formats/text/map_prints.h"

struct key_value {
	name_id name;
	bool shown; /* whether it is a frame as well as a tag */
};

/* A zeroed one is empty. */
struct stack_key {
	ARRAY(struct key_value) values;
	ARRAY(struct site) frames;
	size_t second_stack;	  /* where in `frames` it starts; 0 if there is none */
	struct map_prints prints; /* for stack_key_record(), whose caller must finish them */
};

/* A frame as a tracer prints it. All but `symbol` may be zero. */
struct key_frame {
	struct text symbol; /* its offset is dropped */
	struct text module, file;
	uint32_t line;
	enum kind kind;
};

void stack_key_add_value(struct stack_key *key, struct reader *reader, struct text value,
			 bool shown);
void stack_key_add_frame(struct stack_key *key, struct reader *reader,
			 const struct key_frame *frame);

/* Says that any more frames belong to the key's second stack. */
void stack_key_end_stack(struct stack_key *key);

/* Warns if the line that was just read ends the input with a digit. Tracers end every line, and
 * print their largest count last. */
void stack_key_check_line(struct reader *reader, struct text line);

/* Adds an entry to the map, which is a metric, and empties the key. Its stack is the values, then
 * the user frames, then the kernel frames. Its tags are `key1`, `key2` and so on. */
void stack_key_record(struct stack_key *key, struct reader *reader, struct text map, double weight);

/* Returns the stack of a key whose kernel frames, if any, were added first, and empties the key. */
stack_id stack_key_take_stack(struct stack_key *key, struct builder *builder);

void stack_key_clear(struct stack_key *key);
void stack_key_free(struct stack_key *key);

#endif
