/* The source files that one annotation has read, and how far each can be trusted. */
#ifndef SERAC_MODES_SOURCE_SOURCE_FILES_H
#define SERAC_MODES_SOURCE_SOURCE_FILES_H

#include "modes/source/source_code.h"

struct view;

struct source_file {
	struct text name; /* as the profile gives it; empty when it gives none */
	struct source_code *code;
	struct text shown_path; /* where it was found, or else its name */
	bool newer;		/* it was changed after the profile was written */
	bool too_short;		/* it lacks a line that was sampled */
};

struct source_files {
	const char *directory; /* of --source-dir, or NULL */
	double recorded;       /* when the profile was written, or 0 if that is not known */
	ARRAY(struct source_file *) read;
};

struct source_files source_files_for(const struct view *view);
void source_files_free(struct source_files *files);

/* Reads a file when it is first asked for. The name must last as long as the files do. */
const struct source_file *source_files_get(struct source_files *files, struct text name,
					   uint32_t last_sampled);

/* Returns why a file is not shown, or why it may not match the costs; NULL if all is well. */
const char *source_file_problem(const struct source_file *file);

/* Returns the problem in two or three words, or NULL. */
const char *source_file_state(const struct source_file *file);

#endif
