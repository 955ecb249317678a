#include "formats/perf_event.h"

#include "base/number.h"
#include "base/url.h"
#include "profile/location.h"
#include "profile/stand_in.h"

enum { EVENT_LIMIT = 64 };

/* perf writes an event as `NAME[:MODIFIERS]`, `NAME/TERMS/[MODIFIERS]`,
 * `PMU/NAME[:MODIFIERS][,TERMS]/[MODIFIERS]` or, for a tracepoint, `GROUP:NAME`. */
struct event_name {
	struct text pmu, base, modifiers;
	bool tracepoint;
};

static bool is_modifier(char c)
{
	return c != '\0' && strchr("ukhpPGHSDIWebRX", c);
}

/* Whether the first term between the slashes is a setting, such as `period=1000`. */
static bool is_setting(struct text term)
{
	return term.length == 0 || text_contains(term, "=") || text_is(term, "inherit") ||
	       text_is(term, "overwrite") || text_starts(term, "no-");
}

static struct event_name parse_name(struct text text)
{
	struct event_name name = {.pmu = text_before(text, 0)};
	struct text event = text_take_until(&text, '/');
	struct text terms = text_take_until(&text, '/');
	struct text first_term = text_take_until(&terms, ',');
	if (!is_setting(first_term) && !text_contains(event, ":")) {
		name.pmu = event;
		event = first_term;
	}
	name.base = text_take_until(&event, ':');
	name.tracepoint = event.length > 0 && !text_all(event, is_modifier);
	name.modifiers = event.length > 0 ? event : text_from(text, text_starts(text, ":"));
	return name;
}

bool perf_event_is_clock(struct text name)
{
	struct text base = parse_name(name).base;
	return text_is(base, "cpu-clock") || text_is(base, "task-clock");
}

static struct text unit_of(const struct event_name *name, bool has_period)
{
	if (!has_period)
		return TEXT("samples");
	if (perf_event_is_clock(name->base) || text_is(name->base, "offcpu-time"))
		return TEXT("nanoseconds");
	return name->base.length == 0 || name->tracepoint ? TEXT("events") : name->base;
}

/* A processor with several kinds of core has a PMU for each, and perf opens an event on each. */
static bool is_kind_of_core(struct text pmu)
{
	return text_is(pmu, "cpu_core") || text_is(pmu, "cpu_atom") ||
	       text_is(pmu, "cpu_lowpower") || text_starts(pmu, "armv") ||
	       (text_starts(pmu, "apple_") && text_ends(pmu, "_pmu"));
}

struct perf_metric perf_metric_add(struct builder *builder, struct text name, struct text unit,
				   unsigned flags)
{
	struct perf_metric metric = {.periods = builder_metric(builder, name, unit, flags)};
	char *counter = string_printf("samples of %.*s", (int)name.length, name.at);
	metric.counter = builder_metric(builder, text_of(counter), TEXT("samples"), METRIC_HIDDEN);
	free(counter);
	builder_set_counter(builder, metric.periods, metric.counter);
	return metric;
}

static struct perf_metric add_sum(struct builder *builder, const struct event_name *name,
				  struct text unit)
{
	struct buffer text = {0};
	buffer_add(&text, name->base);
	if (name->modifiers.length > 0)
		buffer_add_byte(&text, ':');
	buffer_add(&text, name->modifiers);
	struct perf_metric sum = perf_metric_add(builder, buffer_text(&text), unit, METRIC_EVENT);
	buffer_free(&text);
	return sum;
}

bool perf_event_declare(struct reader *reader, struct text name, bool has_period,
			struct perf_event *event)
{
	struct builder *builder = reader->builder;
	const struct perf_metric none = {METRIC_NONE, METRIC_NONE};
	*event = (struct perf_event){none, none, builder_samples_metric(builder)};
	if (name.length == 0 && !has_period)
		return true;
	struct event_name parts = parse_name(name);
	struct text unit = unit_of(&parts, has_period);
	/* The sum is added first, so that it is the default even when only one kind of core ran.
	 * Its parts are not events of their own, since choosing the sum leaves none of them out. */
	bool is_part = is_kind_of_core(parts.pmu);
	if (is_part)
		event->all_cores = add_sum(builder, &parts, unit);
	event->own = perf_metric_add(builder, name.length > 0 ? name : TEXT("period"), unit,
				     is_part ? 0 : METRIC_EVENT);
	return perf_events_within_limit(reader);
}

/* The error names no line, since that would depend on how the file was cut into pieces. */
bool perf_events_within_limit(struct reader *reader)
{
	return builder_metric_count(reader->builder) <= 2 * EVENT_LIMIT + 1 ||
	       error_set(&reader->error, "more than the limit of %d different events; record fewer",
			 EVENT_LIMIT);
}

static void weigh_metric(struct builder *builder, struct perf_metric metric, double period)
{
	if (metric.periods == METRIC_NONE)
		return;
	builder_weigh(builder, metric.periods, period);
	builder_weigh(builder, metric.counter, 1);
}

void perf_event_weigh(struct builder *builder, const struct perf_event *event, double period)
{
	weigh_metric(builder, event->own, period);
	weigh_metric(builder, event->all_cores, period);
	builder_weigh(builder, event->samples, 1);
}

static name_id id_name(struct builder *builder, int32_t id)
{
	return id < 0 ? NAME_ROOT : builder_name(builder, text_of(number_plain(id).text));
}

static context_id new_context(struct builder *builder, const struct perf_task *task)
{
	const struct {
		const char *key;
		name_id value;
	} known[] = {
		{"process", task->process},
		{"pid", id_name(builder, task->pid)},
		{"thread", task->thread},
		{"tid", id_name(builder, task->tid)},
		{"cpu", id_name(builder, task->cpu)},
		{"state", task->state},
	};
	struct tag tags[COUNT_OF(known)];
	size_t count = 0;
	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (known[i].value != NAME_ROOT)
			tags[count++] = (struct tag){builder_name(builder, text_of(known[i].key)),
						     known[i].value};
	return builder_context(builder, tags, count, task->thread);
}

context_id perf_context(struct perf_contexts *contexts, struct builder *builder,
			const struct perf_task *task)
{
	if (!contexts->tasks)
		contexts->tasks = names_new();
	name_id id = names_intern(contexts->tasks, (struct text){(const char *)task, sizeof *task});
	if (id >= contexts->by_task.count)
		array_set(&contexts->by_task, id, new_context(builder, task));
	return contexts->by_task.at[id];
}

void perf_contexts_free(struct perf_contexts *contexts)
{
	names_release(contexts->tasks);
	array_free(&contexts->by_task);
}

name_id perf_name_for_module(struct builder *builder, struct text module)
{
	char *text = stand_in_for_module(module);
	name_id name = builder_name(builder, text_of(text));
	free(text);
	return name;
}

name_id perf_locate_compiled(struct builder *builder, name_id function)
{
	struct text name = builder_text(builder, function);
	struct location location = location_parse(name);
	if (location.file.length == 0)
		return NAME_ROOT;
	/* A module of Node's goes by its URL, in which a path is encoded. */
	struct text file = location.file;
	if (text_ends(text_before(name, (size_t)(file.at - name.at)), "file://"))
		file = (struct text){file.at - strlen("file://"), file.length + strlen("file://")};
	struct buffer path = {0};
	url_add_path(&path, file);
	builder_locate(builder, function, buffer_text(&path), location.line);
	name_id decoded = builder_name(builder, buffer_text(&path));
	buffer_free(&path);
	return decoded;
}
