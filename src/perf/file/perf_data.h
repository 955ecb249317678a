/* The format perf.data. */
#ifndef SERAC_PERF_FILE_PERF_DATA_H
#define SERAC_PERF_FILE_PERF_DATA_H

#include "base/buffer.h"

/* The file to open for an input, for free(). perf may save a recording as a directory, and then
 * this is the file in it that has the header. Otherwise it is the path itself. */
char *perf_data_file_of(const char *path);

/* Appends that file to a list, with the files of samples that lie beside it in such a directory. */
void perf_data_list_files(const char *path, string_list *files);

#endif
