#include "cli/options.h"

#include <stddef.h>

#include "base/parallel.h"
#include "cli/recording.h"
#include "load/formats.h"

#define FIELD(member) offsetof(struct command, member)
#define SETTING(member) FIELD(view.settings.member)

enum { WIDEST = 10000, MOST_ROWS = 1000000000, MOST_RUNS = 1000, DEFAULT_PERCENT = 1 };

static const char *const color_uses[] = {"auto", "always", "never", NULL};
static const char *const column_counts[] = {"1", "2", NULL};
static const char *const rank_choices[] = {"self", "total", NULL};

static void *field_of(const struct option_use *use)
{
	return (char *)use->command + use->option->argument;
}

static bool set_flag(const struct option_use *use)
{
	*(bool *)field_of(use) = true;
	return true;
}

static bool set_string(const struct option_use *use)
{
	*(const char **)field_of(use) = use->value;
	return true;
}

/* For a field whose enumerators are in the order of the option's choices. */
static bool set_choice(const struct option_use *use)
{
	_Static_assert(sizeof(enum sort) == sizeof use->choice, "an enum is an int");
	memcpy(field_of(use), &use->choice, sizeof use->choice);
	return true;
}

static bool parse_number(const struct option_use *use, long highest, long *number)
{
	return (number_parse_whole(text_of(use->value), highest, number) && *number > 0) ||
	       error_usage(use->error, "--%s: '%s' is not a whole number from 1 to %ld",
			   use->option->name, use->value, highest);
}

static bool set_width(const struct option_use *use)
{
	return parse_number(use, WIDEST, &use->command->width);
}

static bool set_height(const struct option_use *use)
{
	return parse_number(use, MOST_ROWS, &use->command->height);
}

static bool set_runs(const struct option_use *use)
{
	return parse_number(use, MOST_RUNS, &use->command->runs);
}

static bool set_jobs(const struct option_use *use)
{
	long jobs = 0;
	bool sound = parse_number(use, PARALLEL_MAX, &jobs);
	use->command->plan.options.jobs = (size_t)jobs;
	return sound;
}

static bool set_task(const struct option_use *use)
{
	enum task *task = &use->command->task;
	enum task wanted = (enum task)use->option->argument;
	if (*task != TASK_VIEW && *task != wanted && *task < TASK_HELP && wanted < TASK_HELP)
		return error_usage(use->error, "choose only one report, such as --print or --top");
	*task = MAX_OF(*task, wanted);
	return !use->value || parse_number(use, MOST_ROWS, &use->command->top_rows);
}

/* If a shell's wildcard expands to nothing, getopt_long() takes the next option for the value. */
static bool add_run(const struct option_use *use)
{
	if (text_starts(text_of(use->value), "--"))
		return error_usage(use->error, "--%s needs at least one file", use->option->name);
	sides_add(&use->command->sides, (enum side)use->option->argument, use->value);
	return true;
}

static bool parse_percent(const struct option_use *use, double *percent)
{
	*percent = DEFAULT_PERCENT;
	if (!use->value)
		return true;
	struct text number = text_of(use->value);
	number.length -= text_ends(number, "%");
	return !number_parse_weight(number, percent) ||
	       error_usage(use->error, "--%s: '%s' is not a percentage, such as 5 or 0.5",
			   use->option->name, use->value);
}

static bool set_notation(const struct option_use *use)
{
	enum notation *notation = &use->command->notation;
	enum notation wanted = (enum notation)use->option->argument;
#ifndef HAVE_YAJL
	if (wanted == NOTATION_JSON)
		return error_usage(use->error, "--json: this serac was built without yajl");
#endif
	if (*notation != NOTATION_TEXT && *notation != wanted)
		return error_usage(use->error, "choose only one of --json and --markdown");
	*notation = wanted;
	return true;
}

static bool set_debuginfod(const struct option_use *use)
{
#ifndef HAVE_ELFUTILS
	return error_usage(use->error, "--debuginfod: this serac was built without elfutils");
#else
	use->command->plan.options.debuginfod = true;
	return true;
#endif
}

static bool set_task_with_percent(const struct option_use *use)
{
	struct command *command = use->command;
	return set_task(&(struct option_use){use->option, command, .error = use->error}) &&
	       parse_percent(use, use->option->argument == TASK_TREE ? &command->tree_percent
								     : &command->check_percent);
}

static bool set_list(const struct option_use *use)
{
	use->command->list = use->value ? use->value : "";
	return set_task(&(struct option_use){use->option, use->command, .error = use->error});
}

static bool set_chart(const struct option_use *use)
{
	use->command->view.settings.mode = &mode_time_chart;
	use->command->view.settings.calls =
		use->command->view.settings.calls || use->option->argument;
	return true;
}

static bool set_columns(const struct option_use *use)
{
	use->command->plan.options.counts = use->choice + 1;
	return true;
}

static bool refuse_value(const struct option_use *use)
{
	struct buffer choices = {0};
	option_list_choices(use->option, ", ", &choices);
	error_usage(use->error, "--%s: '%s' is not one of %s", use->option->name, use->value,
		    buffer_string(&choices));
	buffer_free(&choices);
	return false;
}

static bool set_format(const struct option_use *use)
{
	use->command->plan.format = formats_find(use->value);
	return use->command->plan.format || refuse_value(use);
}

/* flamegraph.pl's other palettes, and the nearest that serac has. */
static const char *palette_like(const char *name)
{
	static const char *const aliases[][2] = {
		{"java", "kind"},   {"js", "kind"},   {"perl", "kind"}, {"chain", "hot"},
		{"wakeup", "aqua"}, {"green", "mem"}, {"blue", "io"},
	};
	for (size_t i = 0; i < COUNT_OF(aliases); i++)
		if (strcmp(name, aliases[i][0]) == 0)
			return aliases[i][1];
	return name;
}

static bool add_filter(const struct option_use *use)
{
	struct pattern *pattern = use->value ? pattern_compile(use->value) : NULL;
	array_push(&use->command->filters,
		   filter_new((enum filter_kind)use->option->argument, pattern, NULL));
	return true;
}

/* Each pattern adds to what is the user's. Two filters in turn would keep only what both match. */
static bool set_own(const struct option_use *given)
{
	struct option_use use = *given;
	use.value = use.value && use.value[0] != '\0' ? use.value : NULL;
	for (size_t i = 0; i < use.command->filters.count; i++) {
		struct filter *filter = use.command->filters.at[i];
		if (filter->kind != FILTER_OWN)
			continue;
		if (!use.value)
			return true;
		char *either =
			filter->pattern
				? string_printf("%s|%s", pattern_text(filter->pattern), use.value)
				: xstrdup(use.value);
		pattern_free(filter->pattern);
		filter->pattern = pattern_compile(either);
		free(either);
		return true;
	}
	return add_filter(&use);
}

static bool add_rename(const struct option_use *use)
{
	const char *equals = strrchr(use->value, '=');
	if (!equals)
		return error_usage(use->error, "--rename: '%s' is not PATTERN=TEXT", use->value);
	char *typed = text_copy((struct text){use->value, (size_t)(equals - use->value)});
	struct pattern *pattern = pattern_compile(typed);
	free(typed);
	array_push(&use->command->filters, filter_new(FILTER_RENAME, pattern, equals + 1));
	return true;
}

/* Returns NULL unless the value is KEY=PATTERN or KEY!=PATTERN. */
static struct filter *parse_tag(const char *value)
{
	struct text rest = text_of(value);
	struct text key = text_take_until(&rest, '=');
	bool drops = text_ends(key, "!");
	key.length -= drops;
	if (key.length == 0 || !strchr(value, '='))
		return NULL;
	const char *typed = strchr(value, '=') + 1;
	char *name = text_copy(key);
	struct filter *filter =
		filter_new(drops ? FILTER_DROP_TAG : FILTER_KEEP_TAG,
			   pattern_compile_whole(strcmp(typed, TAG_NONE) == 0 ? "" : typed), name);
	free(name);
	return filter;
}

static bool add_tag_filter(const struct option_use *use)
{
	struct filter *filter = parse_tag(use->value);
	if (!filter)
		return error_usage(
			use->error,
			"--tag: '%s' is not KEY=PATTERN or KEY!=PATTERN; --tags lists them",
			use->value);
	array_push(&use->command->filters, filter);
	return true;
}

static bool set_against(const struct option_use *use)
{
	struct command *command = use->command;
	struct against *against = &command->view.settings.against;
	filter_free(command->against_tag);
	command->against_tag = parse_tag(use->value);
	*against = (struct against){command->against_tag ? AGAINST_TAG : AGAINST_REST,
				    .tag = command->against_tag};
	if (against->tag || strcmp(use->value, "rest") == 0)
		return true;
	if (!strchr(use->value, ','))
		return error_usage(use->error,
				   "--against: '%s' is not rest, FROM,TO or KEY=PATTERN",
				   use->value);
	against->kind = AGAINST_RANGE;
	const char *fault = timing_parse_range(text_of(use->value), &against->range);
	return !fault || error_usage(use->error, "--against: '%s' %s", use->value, fault);
}

static bool set_time(const struct option_use *use)
{
	const char *fault = timing_parse_range(text_of(use->value), &use->command->plan.range);
	use->command->view.settings.range = use->command->plan.range;
	return !fault || error_usage(use->error, "--time: '%s' %s", use->value, fault);
}

/* clang-format off */
const struct option_spec options[] = {
	{"print", NULL, "print the graph; the default into a pipe", set_task, TASK_PRINT, .heading = "Reports, instead of the viewer"},
	{"width", "N", "columns for --print and --svg", set_width},
	{"height", "N", "lines for --print and --svg, at most", set_height},
	{"color", "WHEN", "colour for --print", set_choice, FIELD(color), color_uses},
	{"list", "RE", "print the source of the hottest matching function", set_list, TASK_PRINT, .optional = true},
	{"asm", NULL, "with --list, print its instructions", set_flag, SETTING(instructions)},
	{"top", "N", "print the function table, or its first N rows", set_task, TASK_TOP, .optional = true},
	{"by", "WEIGHT", "what the function table ranks by", set_choice, SETTING(rank_by), rank_choices},
	{"tree", "PCT", "print the call tree, down to PCT% (1)", set_task_with_percent, TASK_TREE, .optional = true},
	{"folded", NULL, "print folded stacks, merged and sorted", set_task, TASK_FOLDED},
	{"tags", NULL, "print the weight of each thread and other tag", set_task, TASK_TAGS},
	{"check", "PCT", "print regressions of PCT% of the total (1), and exit 3 if there are any", set_task_with_percent, TASK_CHECK, .optional = true},
	{"json", NULL, "write --top, --check or --tags as JSON", set_notation, NOTATION_JSON},
	{"markdown", NULL, "write a table or tree as Markdown, for a ticket", set_notation, NOTATION_MARKDOWN},
	{"svg", NULL, "write the graph as a picture for a browser", set_task, TASK_SVG},
	{"pprof", NULL, "write the profile as gzipped pprof, to open later", set_task, TASK_PPROF},
	{"output", "FILE", "write the report there; if none is named, the suffix chooses", set_string, FIELD(output), .letter = 'o'},

	{"format", "NAME", "do not detect the format", set_format, .heading = "Input"},
	{"columns", "N", "counts on each folded line", set_columns, 0, column_counts},
	{"metric", "NAME", "the event or sample type to show", set_string, SETTING(weighting.metric)},
	{"merge", NULL, "sum all the files", set_flag, FIELD(plan.merge)},
	{"echo", NULL, "view the input and copy it to standard output", set_flag, FIELD(plan.echo)},
	{"symfs", "DIR", "another place to look for binaries and their debug files", set_string, FIELD(plan.options.symfs)},
	{"debuginfod", NULL, "fetch missing debug files with debuginfod-find", set_debuginfod},
	{"jobs", "N", "read with at most N threads", set_jobs},

	{"record", NULL, "run the command that follows, and sample it", set_flag, FIELD(records_command), .heading = "Recording"},
	{"pid", "PID[,PID]", "sample processes that are running", recording_set_pids, .letter = 'p'},
	{"duration", "SECONDS", "end the recording after this long", recording_set_duration, .for_recording = true},
	{"frequency", "HZ", "samples a second for each busy thread; 399 by default", recording_set_frequency, .letter = 'F', .for_recording = true},
	{"unwind", "METHOD", "how callers are found", set_choice, FIELD(recording.unwind), recording_unwinds, .for_recording = true},
	{"no-waiting", NULL, "sample only the threads that are running", set_flag, FIELD(recording.no_waiting), .for_recording = true},
	{"native", NULL, "show the C stacks of Python, and not its own", set_flag, FIELD(recording.native), .for_recording = true},
	{"event", "NAME", "sample another event, such as page-faults or cycles", recording_set_event, .for_recording = true},

	{"search", "RE", "start with matches lit", set_string, FIELD(view.search), .heading = "Shaping"},
	{"zoom", "RE", "start zoomed on the heaviest match", set_string, FIELD(view.zoom), .trims = true},
	{"reverse", NULL, "merge from the leaves", set_flag, SETTING(reverse)},
	{"flame", NULL, "put the root at the bottom", set_flag, SETTING(flame)},
	{"sort", "ORDER", "order of siblings", set_choice, SETTING(sort), sort_names},
	{"frames", "KIND", "what a frame is", set_choice, SETTING(frames), frames_names, .trims = true},
	{"flamechart", NULL, "keep time order", set_chart, false},
	{"calls", NULL, "keep time order, with one box per call", set_chart, true},
	{"own", "RE", "show only your own code; RE names it, or its module or path", set_own, FILTER_OWN, .optional = true, .trims = true},
	{"focus", "RE", "keep only stacks with a matching frame", add_filter, FILTER_FOCUS, .trims = true},
	{"ignore", "RE", "drop stacks with a matching frame", add_filter, FILTER_IGNORE, .trims = true},
	{"hide", "RE", "remove matching frames and keep their samples", add_filter, FILTER_HIDE, .trims = true},
	{"hide-in", "RE", "remove frames whose module or file matches", add_filter, FILTER_HIDE_IN, .trims = true},
	{"no-inline", NULL, "give the weight of inlined calls to their holder", add_filter, FILTER_NO_INLINE, .trims = true},
	{"collapse-recursion", NULL, "make a;f;f;f;b into a;f;b", add_filter, FILTER_COLLAPSE, .trims = true},
	{"strip-hex", NULL, "make 0x1f into 0x...", add_filter, FILTER_STRIP_HEX, .letter = 's', .trims = true},
	{"strip-lines", NULL, "make f (a.py:3) into f (a.py)", add_filter, FILTER_STRIP_LINES, .trims = true},
	{"strip-ids", NULL, "remove pids, lambda serials, .isra.0 and the like", add_filter, FILTER_STRIP_IDS, .trims = true},
	{"rename", "RE=TEXT", "replace matches in names; $1 is a group", add_rename, .trims = true},

	{"time", "FROM,TO", "keep a range of seconds; either end may be empty", set_time, .trims = true, .heading = "Time and tags"},
	{"tag", "KEY=RE", "keep samples whose tag matches; with != drop them", add_tag_filter, .trims = true},
	{"group", "KEYS", "the tags that make the root frames, or none", set_string, SETTING(group), .trims = true},

	{"before", "FILE...", "runs from before a change; three or more are best", add_run, BEFORE, .many = true, .heading = "Comparing"},
	{"after", "FILE...", "runs from after it", add_run, AFTER, .many = true},
	{"versus", NULL, "run the two shell commands that follow in turns, and compare them", set_flag, FIELD(versus)},
	{"runs", "N", "runs of each for --versus; 5 by default", set_runs},
	{"against", "PART", "compare --time or --tag with another part: rest, FROM,TO or KEY=RE", set_against, .trims = true},
	{"normalize", NULL, "scale BEFORE to the total of AFTER", set_flag, SETTING(weighting.normalize), .letter = 'n'},
	{"negate", NULL, "swap red and blue", set_flag, SETTING(negate)},
	{"widths", "SIDE", "where widths come from", set_choice, SETTING(widths), widths_names},
	{"diff", "WEIGHT", "whose change gives the colour", set_choice, SETTING(basis), basis_names},

	{"title", "TEXT", "show this instead of the file name", set_string, FIELD(view.title), .heading = "Appearance"},
	{"countname", "UNIT", "name the unit; bytes, ns, us, ms, s are scaled", set_string, SETTING(weighting.unit)},
	{"nametype", "TEXT", "what details calls a name", set_string, FIELD(view.nametype)},
	{"nameattr", "FILE", "titles and links for names, shown in details", set_string, FIELD(nameattr_path)},
	{"colors", "PALETTE", "what colour means", set_choice, SETTING(colors), colors_names},
	{"ascii", NULL, "draw with ASCII only", set_flag, FIELD(ascii)},
	{"no-mouse", NULL, "leave the mouse to the terminal", set_flag, FIELD(no_mouse)},
	{"source-dir", "DIR", "where to look for source files", set_string, FIELD(view.source_dir)},

	{"quiet", NULL, "print no warnings", set_flag, FIELD(quiet), .letter = 'q', .heading = "General"},
	{"verbose", NULL, "print load statistics", set_flag, FIELD(verbose), .letter = 'v'},
	{"no-config", NULL, "do not read the configuration file", set_flag, FIELD(no_config)},
	{"help", NULL, "print this help; -h prints a page of it", set_task, TASK_WHOLE_HELP, .letter = 'h'},
	{"version", NULL, "print the version", set_task, TASK_VERSION, .letter = 'V'},
	{0},
};
/* clang-format on */

const struct option_spec option_brief_help = {"help", .apply = set_task, .argument = TASK_HELP};

const struct option_spec *option_named(struct text name)
{
	for (const struct option_spec *option = options; option->name; option++)
		if (text_is(name, option->name))
			return option;
	return NULL;
}

bool option_apply(const struct option_spec *option, struct command *command, const char *value,
		  struct error *error)
{
	struct option_use use = {option, command, value, 0, error};
	if (option->choices) {
		const char *wanted = option->choices == colors_names ? palette_like(value) : value;
		while (option->choices[use.choice] &&
		       strcmp(option->choices[use.choice], wanted) != 0)
			use.choice++;
		if (!option->choices[use.choice])
			return refuse_value(&use);
	}
	return option->apply(&use);
}

void option_list_choices(const struct option_spec *option, const char *separator,
			 struct buffer *out)
{
	if (option->apply == set_format)
		formats_list(out, separator);
	for (size_t i = 0; option->choices && option->choices[i]; i++)
		buffer_printf(out, "%s%s", i > 0 ? separator : "", option->choices[i]);
}
