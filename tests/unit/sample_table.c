#include "unit/sample_table.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/number.h"
#include "profile/samples.h"
#include "unit/support.h"

static struct load load_text(const char *input)
{
	struct memory_file file = memory_file_new(text_of(input));
	struct load_plan plan = {(struct input[]){input_of_path(file.path)}, 1};
	struct load load = {0};
	if (!load_run(&plan, NULL, &load))
		fail_msg("%s", load.error.text);
	close(file.fd);
	return load;
}

static void add_name(struct buffer *out, const struct samples *samples, const char *before,
		     name_id name, const char *after)
{
	struct text text = names_text(samples->names, name);
	if (name != NAME_ROOT)
		buffer_printf(out, "%s%.*s%s", before, (int)text.length, text.at, after);
}

static void add_frame(struct buffer *out, const struct samples *samples, frame_id frame)
{
	struct site site = sites_at(&samples->sites, frame);
	add_name(out, samples, "", site.function, "");
	add_name(out, samples, "<", site.module, ">");
	add_name(out, samples, "@", site.file, "");
	if (site.line > 0)
		buffer_printf(out, ":%u", site.line);
	if (site.kind == KIND_KERNEL || site.kind == KIND_INLINED)
		buffer_printf(out, "_[%c]", site.kind == KIND_KERNEL ? 'k' : 'i');
}

static void add_sample(struct buffer *out, const struct samples *samples, size_t sample)
{
	if (samples_have_clock(samples))
		buffer_printf(out, "%" PRId64 " ", samples->time.at[sample]);
	struct context context = samples->contexts.entries.at[samples_context(samples, sample)];
	for (size_t i = 0; i < context.tag_count; i++) {
		add_name(out, samples, "", context.tags[i].key, "=");
		add_name(out, samples, "", context.tags[i].value, " ");
	}
	add_name(out, samples, "", context.root, ": ");
	ARRAY(frame_id) frames = {0};
	for (node_id node = samples->stack.at[sample]; node != NODE_ROOT;
	     node = tree_parent(samples->stacks, node))
		array_push(&frames, samples->stacks->names.at[node]);
	while (frames.count > 0) {
		add_frame(out, samples, array_pop(&frames));
		buffer_add(out, frames.count > 0 ? TEXT(";") : TEXT(""));
	}
	buffer_add_byte(out, '\n');
	array_free(&frames);
}

void assert_samples(const char *input, const char *expected)
{
	struct load load = load_text(input);
	struct buffer table = {0};
	for (size_t i = 0; i < samples_count(load.samples); i++)
		add_sample(&table, load.samples, i);
	for (size_t i = 0; i < load.warnings.count; i++) {
		char *message = warning_describe(&load.warnings.at[i]);
		buffer_printf(&table, "warning%s\n", strchr(message, ':'));
		free(message);
	}
	assert_string_equal(buffer_string(&table), expected);
	buffer_free(&table);
	load_free(&load);
}

void assert_default_metric(const char *input, const char *expected)
{
	struct load load = load_text(input);
	const metric_list *metrics = &load.samples->metrics;
	const struct metric *metric = &metrics->at[metric_default(metrics, AFTER)];
	char *actual = string_printf("%s %s %s", metric->name, metric->unit,
				     number_plain(metric->total).text);
	assert_string_equal(actual, expected);
	free(actual);
	load_free(&load);
}
