#include "cli/lookout.h"

#include <unistd.h>

#include "base/clock.h"

/* In seconds. An input that ends sooner gets the error alone. */
static const double patience = 0.5;

struct lookout {
	const struct command *command;
	void (*say)(const char *message);
	const struct load *load;
	double due; /* 0 until there are samples */
	bool done;
};

static void ignore_start(struct watch *watch)
{
	(void)watch;
}

static void look_for_metric(const struct lookout *lookout)
{
	struct samples *samples = load_snapshot(lookout->load);
	struct weighting weighting;
	struct error error = {0};
	if (!weighting_choose(&weighting, samples, &lookout->command->view.settings.weighting,
			      &error)) {
		char *warning =
			string_printf("so far %s; reading on, in case it comes", error.text);
		lookout->say(warning);
		free(warning);
	}
	samples_release(samples);
}

static int on_waiting(struct watch *watch)
{
	struct lookout *lookout = watch->context;
	const struct reader *growing = lookout->load->growing;
	if (lookout->done || !growing || builder_count(growing->builder) == 0)
		return -1;
	if (lookout->due == 0)
		lookout->due = clock_now() + patience;
	if (clock_now() < lookout->due)
		return clock_timeout(lookout->due);
	look_for_metric(lookout);
	lookout->done = true;
	return -1;
}

static void on_fetching(struct watch *watch, const char *what, size_t bytes, double seconds)
{
	const struct lookout *lookout = watch->context;
	if (what[0] == '\0' || bytes > 0 || seconds > 0)
		return;
	char *message = string_printf("fetching %s", what);
	lookout->say(message);
	free(message);
}

static bool may_fetch(const struct load_plan *plan)
{
	for (size_t i = 0; i < plan->count; i++)
		if (plan->inputs[i].url)
			return true;
	return plan->options.debuginfod;
}

bool lookout_load(const struct command *command, void (*say)(const char *message),
		  struct load *load)
{
	struct lookout lookout = {command, say, load,
				  .done = !command->view.settings.weighting.metric};
	bool shows_fetching = may_fetch(&command->plan) && isatty(STDERR_FILENO);
	struct watch watch = {.stop_fd = -1,
			      .started = ignore_start,
			      .waiting = on_waiting,
			      .fetching = shows_fetching ? on_fetching : NULL,
			      .context = &lookout};
	bool wanted = (!lookout.done || shows_fetching) && !command->quiet;
	return load_run(&command->plan, wanted ? &watch : NULL, load);
}
