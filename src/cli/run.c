#include "cli/run.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/process.h"
#include "base/unicode.h"
#include "cli/command.h"
#include "cli/lookout.h"
#include "cli/output.h"
#include "cli/recording.h"
#include "cli/usage.h"
#include "modes/source/listing.h"
#include "report/export.h"
#include "report/keep.h"
#include "report/report.h"
#include "report/tags_report.h"
#include "report/top_report.h"
#include "report/tree_report.h"
#include "state/review.h"
#include "term/session.h"

enum { DEFAULT_WIDTH = 100 };

static void say(const char *message)
{
	struct buffer escaped = {0};
	unicode_escape(&escaped, text_of(message));
	fprintf(stderr, "serac: %s\n", buffer_string(&escaped));
	buffer_free(&escaped);
}

static void say_and_free(char *message)
{
	say(message);
	free(message);
}

static bool variable_is(const char *name, const char *value)
{
	const char *actual = getenv(name);
	return strcmp(actual ? actual : "", value) == 0;
}

static enum gamut print_gamut(FILE *out, enum color_use use)
{
	bool suitable =
		isatty(fileno(out)) && variable_is("NO_COLOR", "") && !variable_is("TERM", "dumb");
	if (use == COLOR_NEVER || (use == COLOR_AUTO && !suitable))
		return GAMUT_NONE;
	return variable_is("COLORTERM", "truecolor") || variable_is("COLORTERM", "24bit")
		       ? GAMUT_DIRECT
		       : GAMUT_256;
}

static int print_width(FILE *out, const struct command *command)
{
	struct winsize size;
	if (command->width > 0)
		return (int)command->width;
	return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
									     : DEFAULT_WIDTH;
}

static void write_tags(FILE *out, const struct command *command, struct view *view,
		       struct outlet outlet)
{
	tag_row_list rows = tag_rows_collect(view);
	if (rows.count == 0)
		view_warn(view, "this profile has no tags");
#ifdef HAVE_YAJL
	if (command->notation == NOTATION_JSON)
		tag_rows_write_json(out, view, &rows);
#endif
	if (command->notation == NOTATION_MARKDOWN)
		tag_rows_write_markdown(out, view, &rows);
	if (command->notation == NOTATION_TEXT)
		tag_rows_write_text(out, view, &rows, outlet);
	array_free(&rows);
}

static void write_functions(FILE *out, const struct command *command, struct view *view,
			    struct outlet outlet, struct load *load)
{
	bool checking = command->task == TASK_CHECK;
	if (checking && !view->scene->weighting.comparing) {
		error_usage(&load->error,
			    "--check needs a comparison: give --before and --after, or --versus");
		return;
	}
	struct top top = top_collect(view, (size_t)command->top_rows);
	struct check check = checking ? check_run(view, command->check_percent) : (struct check){0};
	top.check = checking ? &check : NULL;
	/* A job in CI may well have a terminal, and its script reads the figures. */
	top.outlet = checking ? (struct outlet){0} : outlet;
#ifdef HAVE_YAJL
	if (command->notation == NOTATION_JSON)
		top_write_json(out, &top);
#endif
	if (command->notation == NOTATION_MARKDOWN)
		top_write_markdown(out, &top);
	if (command->notation == NOTATION_TEXT)
		top_write_text(out, &top);
	check_set_error(&check, &load->error);
	check_free(&check);
	array_free(&top.rows);
}

/* A check that does not pass leaves its reason and its exit status in the load's error. */
static void write_table(FILE *out, const struct command *command, struct view *view, bool unicode,
			struct load *load)
{
	struct outlet outlet = {isatty(fileno(out)) ? print_width(out, command) : 0, unicode};
	if (command->task == TASK_TAGS)
		write_tags(out, command, view, outlet);
	else if (command->task == TASK_TREE && command->notation == NOTATION_MARKDOWN)
		tree_write_markdown(out, view, command->tree_percent);
	else if (command->task == TASK_TREE)
		tree_write_text(out, view, command->tree_percent, outlet);
	else
		write_functions(out, command, view, outlet, load);
}

static void write_report(FILE *out, const struct command *command, struct view *view, bool unicode,
			 struct load *load)
{
	struct medium medium = {print_gamut(out, command->color), unicode};
	if (task_is_table(command->task))
		write_table(out, command, view, unicode, load);
	else if (command->task == TASK_FOLDED)
		report_folded(out, view, command->view.settings.mode->is_chart,
			      isatty(fileno(out)));
	else if (command->task == TASK_SVG)
		report_svg(out, view, (int)command->width, (int)command->height);
	else if (command->task == TASK_PPROF)
		report_pprof(out, view, &load->error);
	else
		report_print(out, view, medium, print_width(out, command), (int)command->height);
}

/* A long pipe keeps the order of only its latest samples. The viewer can say so, but a report would
 * pass them off as the whole, and so it fails. */
static bool check_order(const struct command *command, struct load *load)
{
	if (load->samples->order != ORDER_DROPPED || command->plan.order_use != ORDER_FOR_REPORT)
		return true;
	return error_usage(
		&load->error,
		"the input was too long to keep its time order; save it to a file and open that");
}

static enum order_use order_use_of(const struct command *command)
{
	const struct settings *settings = &command->view.settings;
	if (command->task == TASK_VIEW)
		return ORDER_FOR_VIEWER;
	if (settings->mode->is_chart || !range_is_whole(settings->range))
		return ORDER_FOR_REPORT;
	return command->task == TASK_PPROF ? ORDER_FOR_VIEWER : ORDER_UNUSED;
}

/* Only --print and --svg use the chosen mode. Other reports keep it only if it refuses the samples,
 * so that the user is told why. */
static const struct mode *mode_for_report(const struct command *command,
					  const struct samples *samples)
{
	const struct mode *mode = command->view.settings.mode;
	if (command->task == TASK_PRINT || command->task == TASK_SVG ||
	    scene_refusal(mode, samples))
		return mode;
	return command->task == TASK_TOP || command->task == TASK_CHECK ? &mode_functions
									: &mode_graph;
}

/* Whether the task is known to go by the names of functions alone. */
static bool lines_are_unused(const struct command *command)
{
	const struct settings *settings = &command->view.settings;
	for (size_t i = 0; i < settings->filter_count; i++)
		if (settings->filters[i]->kind == FILTER_HIDE_IN ||
		    settings->filters[i]->kind == FILTER_OWN)
			return false;
	return (task_is_table(command->task) || command->task == TASK_FOLDED) &&
	       settings->frames == FRAMES_FUNCTION && !command->list;
}

static void run_report(const struct command *command, bool unicode, struct load *load)
{
	if (!lookout_load(command, say, load) || !check_order(command, load))
		return;
	struct view_options options = command->view;
	options.settings.mode = mode_for_report(command, load->samples);
	options.settings.wall_if_idle = false;
	if (command->task == TASK_TREE) {
		options.settings.sort = SORT_WEIGHT;
		options.settings.widths = WIDTHS_BOTH;
	}
	struct progress unseen = {0};
	struct view *view = view_new(load->samples, &options, &unseen, &load->error);
	if (!view)
		return;
	for (size_t i = 0; i < load->warnings.count; i++) {
		char *message = warning_describe(&load->warnings.at[i]);
		string_list_add_once(&view->messages.warnings, message);
		free(message);
	}
	size_t known = view->messages.warnings.count;
	review_scene(view, false);
	if (command->task != TASK_PPROF)
		review_waiting(view);
	if (command->task != TASK_FOLDED && command->task != TASK_TAGS &&
	    command->task != TASK_PPROF)
		review_verdicts(view);
	if (scene_is_empty(view->scene))
		error_set(&load->error, "%s no samples from %s",
			  options.settings.filter_count > 0 ? "the filters leave" : "there are",
			  timing_describe(options.settings.range).text);
	else if (!command->list || listing_open(view, command->list, &load->error))
		output_write(command, write_report, view, unicode, load);
	for (size_t i = known; i < view->messages.warnings.count; i++)
		warning_list_printf(&load->warnings, "%s", view->messages.warnings.at[i]);
	view_free(view);
}

static void open_profiles(struct command *command, struct load *load, struct session_end *end)
{
	bool unicode = unicode_use_locale() && !command->ascii;
	struct nameattr *nameattr =
		command->nameattr_path ? nameattr_read(command->nameattr_path, &load->error) : NULL;
	command->view.nameattr = nameattr;
	command->view.export = export_view;
	command->view.recording = recording_is_wanted(command);
	if (command->task == TASK_VIEW && !command->plan.echo && !isatty(STDOUT_FILENO))
		command->task = TASK_PRINT;
	command->plan.order_use = order_use_of(command);
	command->plan.options.lines_unused = lines_are_unused(command);
	if (command->plan.echo && isatty(STDOUT_FILENO))
		error_usage(
			&load->error,
			"--echo copies the input to standard output; redirect that, or pipe it on");
	output_prepare(command, &load->error);
	recording_open(command, &load->error);
	if (load->error.status == STATUS_OK && command->task == TASK_VIEW)
		*end = session_run(&(struct session_options){&command->plan, &command->view,
							     unicode, !command->no_mouse,
							     command->quiet, keep_recording},
				   load);
	else if (load->error.status == STATUS_OK)
		run_report(command, unicode, load);
	recording_check_outcome(command, load);
	nameattr_free(nameattr);
}

static void carry_out(struct command *command, struct load *load, struct session_end *end)
{
	if (command->task == TASK_HELP) {
		usage_print_brief_help(stdout);
	} else if (command->task == TASK_WHOLE_HELP) {
		usage_print_help(stdout);
	} else if (command->task == TASK_VERSION) {
		usage_print_version(stdout);
	} else if (command->lacks_input) {
		usage_print_short(stderr);
		load->error.status = STATUS_USAGE;
	} else {
		open_profiles(command, load, end);
	}
	if (fflush(stdout) != 0 || ferror(stdout))
		error_set(&load->error, "cannot write to standard output: %s", strerror(errno));
	/* The report has failed, and a recording cannot be repeated, so its samples are kept in a
	 * file. */
	if (command->view.recording && command->task != TASK_VIEW && load->samples &&
	    load->error.status != STATUS_OK)
		end->kept = keep_recording(load->samples, &command->view, true, &(struct error){0});
}

static void say_outcome(const struct command *command, const struct load *load, const char *kept)
{
	for (size_t i = 0; !command->quiet && i < load->warnings.count; i++)
		say_and_free(warning_describe(&load->warnings.at[i]));
	for (size_t i = 0; command->verbose && i < load->statistics.count; i++)
		say(load->statistics.at[i]);
	if (load->error.text[0] != '\0')
		say(load->error.text);
	if (kept)
		say_and_free(string_printf("kept the recording as %s", kept));
}

int run_serac(int argc, char **argv)
{
	struct command command;
	struct load load = {0};
	struct session_end end = {0};
	if (command_parse(&command, argc, argv, &load.error))
		carry_out(&command, &load, &end);
	say_outcome(&command, &load, end.kept);
	free(end.kept);
	if (end.signal)
		process_die_of(end.signal);
	enum status status = load.error.status;
	load_free(&load);
	recording_close(&command);
	command_free(&command);
	return (int)status;
}
