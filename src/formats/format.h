/* The formats serac reads. Each lives in a file of its own, and has a row in load/formats.c. */
#ifndef SERAC_FORMATS_FORMAT_H
#define SERAC_FORMATS_FORMAT_H

#include "formats/reader.h"

struct format {
	const char *name;  /* for --format */
	const char *title; /* for messages */

	/* Whether input that starts with these bytes is in this format. It is asked again as more
	 * arrive, so it says no until it is sure. */
	bool (*probe)(struct text head);

	/* Returns reader_ok(). It is NULL in a build without the library that `needs` names. */
	bool (*read)(struct reader *reader);
	const char *needs;
};

extern const struct format format_folded;
extern const struct format format_perf_script;
extern const struct format format_perf_data;
extern const struct format format_bpftrace;
extern const struct format format_dtrace;
extern const struct format format_bcc;
extern const struct format format_pprof;
extern const struct format format_json;
extern const struct format format_cpuprofile;
extern const struct format format_heapprofile;
extern const struct format format_trace;
extern const struct format format_speedscope;
extern const struct format format_emacs;
extern const struct format format_callgrind;
extern const struct format format_pstats;
extern const struct format format_jfr;
extern const struct format format_svg;
extern const struct format format_goroutines;
extern const struct format format_jstack;

#endif
