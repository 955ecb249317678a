#include "cli/table_report.h"

#include "report/check.h"
#include "report/tags.h"

static void write_tags(FILE *out, const struct command *command, struct view *view)
{
	tag_row_list rows = tag_rows_collect(view);
	if (rows.count == 0)
		view_warn(view, "this profile has no tags");
#ifdef HAVE_YAJL
	if (command->json)
		tag_rows_write_json(out, view, &rows);
#endif
	if (!command->json)
		tag_rows_write_text(out, &rows);
	array_free(&rows);
}

static void write_functions(FILE *out, const struct command *command, struct view *view,
			    struct load *load)
{
	bool checking = command->task == TASK_CHECK;
	if (checking && !view->scene->weighting.comparing) {
		error_usage(&load->error, "--check needs a comparison: give --before and --after");
		return;
	}
	struct top top = top_collect(view, (size_t)command->top_rows);
	if (checking)
		check_apply(&top, command->check_percent, &load->error);
#ifdef HAVE_YAJL
	if (command->json)
		top_write_json(out, &top);
#endif
	if (!command->json)
		top_write_text(out, &top);
	array_free(&top.rows);
}

void table_report_write(FILE *out, const struct command *command, struct view *view,
			struct load *load)
{
	if (command->task == TASK_TAGS)
		write_tags(out, command, view);
	else
		write_functions(out, command, view, load);
}
