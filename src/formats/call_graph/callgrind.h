/* What the two halves of the Callgrind reader share. callgrind.c reads the header lines, which are
 * `key: value`, and callgrind_body.c the names, calls and costs. */
#ifndef SERAC_FORMATS_CALL_GRAPH_CALLGRIND_H
#define SERAC_FORMATS_CALL_GRAPH_CALLGRIND_H

#include "formats/call_graph/call_graph.h"

enum { EVENT_LIMIT = 32, POSITION_LIMIT = 3 };

/* Objects, files and functions each have their own ids, as in `fn=(12) main`. */
enum name_space { SPACE_OBJECT, SPACE_FILE, SPACE_FUNCTION, SPACES };

struct callgrind_name {
	name_id name;	   /* as it is shown */
	uint32_t identity; /* tells apart functions of one name */
};

/* The kind of line that gives the next cost line its meaning. */
enum association { ASSOCIATION_NONE, ASSOCIATION_CALL, ASSOCIATION_JUMP };

struct callgrind {
	struct reader *reader;
	struct call_graph graph;

	/* From the header. */
	bool by_valgrind;
	size_t position_count;
	size_t line_position; /* which position is the line; POSITION_LIMIT if none is */
	context_id context;

	struct id_map ids[SPACES]; /* to an index of `symbols`, plus 1 */
	ARRAY(struct callgrind_name) symbols;
	struct id_map places, identities, functions;

	/* What the next cost line is about. */
	name_id object, file, function_file, called_object, called_file;
	struct callgrind_name function, callee;
	enum association association;
	uint64_t positions[POSITION_LIMIT];

	double part_totals[EVENT_LIMIT]; /* of the self costs */
};

/* Both return NULL, or why the line cannot be read. The first is for `key=value`. */
const char *callgrind_read_setting(struct callgrind *parser, struct text key, struct text value);
const char *callgrind_read_cost(struct callgrind *parser, struct text line);

/* Reads a decimal number, or a hexadecimal one after `0x`. */
bool callgrind_parse_number(struct text word, uint64_t *number);

#endif
