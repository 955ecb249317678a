/* A file that is written whole or not at all. A regular file is written under another name, and
 * takes the place of the old one only when all of it is on the disk. A pipe, a device and an open
 * descriptor such as /dev/stdout cannot be replaced, and are written directly.
 * Only one may be open at a time, since a signal handler has to find it. */
#ifndef SERAC_STREAM_OUTPUT_FILE_H
#define SERAC_STREAM_OUTPUT_FILE_H

#include <stdio.h>

#include "base/buffer.h"

struct output_file {
	FILE *out;
	const char *path; /* as the user gave it */
	char *target;	  /* where its symbolic links lead */
	char *temporary;  /* NULL if the target is written directly */
};

enum output_target { OUTPUT_ABSENT, OUTPUT_REGULAR, OUTPUT_FOLDER, OUTPUT_STREAM };

/* Returns what is at a path now. "-" is standard output. */
enum output_target output_file_probe(const char *path);

/* Whether a path leads to the same regular file as an input does, by any name or link. As an input,
 * "-" is standard input. */
bool output_file_is(const char *path, const char *input);
bool output_file_is_among(const char *path, const string_list *inputs);

/* Fails if output_file_open() would, but changes nothing and does not wait for a pipe's reader. */
bool output_file_check(const char *path, struct error *error);

/* The path must outlast the file. A replaced file keeps its mode, and its owner where possible. */
bool output_file_open(struct output_file *file, const char *path, struct error *error);

/* Closes the file. If `wanted`, it also takes its place, and the result says whether it did. */
bool output_file_close(struct output_file *file, bool wanted, struct error *error);

#endif
