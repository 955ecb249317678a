/* What the reports of --json share. Only for builds with yajl. */
#ifndef SERAC_REPORT_JSON_REPORT_H
#define SERAC_REPORT_JSON_REPORT_H

#include "base/json_writer.h"
#include "state/view.h"

/* Opens a report's object, and writes its version and the view's title, zoom and warnings. */
struct json_writer *json_report_begin(FILE *out, const struct view *view);

/* Closes the object and frees the writer. */
void json_report_end(struct json_writer *json);

/* Each writes a key and its value. A percentage is rounded to two decimals. */
void json_put_text(struct json_writer *json, const char *key, struct text text);
void json_put_string(struct json_writer *json, const char *key, const char *string);
void json_put_number(struct json_writer *json, const char *key, double number);
void json_put_percent(struct json_writer *json, const char *key, double percent);

#endif
