/* Fetching binaries and debug files by their build ids, with debuginfod-find, one at a time.
 * Nothing but a build id is ever handed to it. */
#ifndef SERAC_LOAD_DEBUGINFOD_H
#define SERAC_LOAD_DEBUGINFOD_H

#include "base/job.h"
#include "stream/file.h"
#include "symbols/build_id.h"

enum debuginfod_part { DEBUGINFOD_DEBUG_FILE, DEBUGINFOD_BINARY };

/* The caller sets `watch`, which may be NULL, and zeroes the rest. */
struct debuginfod {
	struct watch *watch;
	string_list paths; /* of all that has been fetched */
	bool has_given_up;

	string_list asked;
	struct job job;
	enum debuginfod_part part;
	struct build_id id;
	char *module; /* the name of what is being fetched; NULL while nothing is */
	size_t bytes;
	double heard_at; /* when `bytes` last changed */

	string_list missing; /* the modules that lack a debug file */
	struct error cause;  /* of the first failure, or of the one that ended the fetching */
};

/* Starts fetching something for a module, unless that has been asked for before. Returns whether it
 * has started. Nothing may be under way. */
bool debuginfod_start(struct debuginfod *client, enum debuginfod_part part,
		      const struct build_id *id, struct text module);

static inline bool debuginfod_is_busy(const struct debuginfod *client)
{
	return client->module != NULL;
}

/* Waits for so long at most for what is under way, and tells whether its file has come. */
bool debuginfod_await(struct debuginfod *client, double seconds);

/* Returns one line on all that has failed, for free(); or NULL. */
char *debuginfod_describe_failure(const struct debuginfod *client);

void debuginfod_free(struct debuginfod *client);

#endif
