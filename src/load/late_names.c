#include "load/late_names.h"

#ifdef HAVE_ELFUTILS
#include "base/number.h"
#include "load/debuginfod.h"
#include "load/site_renaming.h"
#include "perf/module_trouble.h"

/* No real profile has more binaries than this. Each takes some tens of system calls to look for. */
enum { MOST_BINARIES = 10000 };

/* One image of the samples, and what this machine has of it. */
struct binary_use {
	struct image *image;
	char *path;
	struct module *module; /* NULL until it is looked for */
	bool has_fetched;      /* a debug file */
	bool is_provisional;   /* some of its frames are */
	double self, unnamed;  /* the shares of the weight that end in it, and in no symbol of it */
};

struct late_names {
	struct read_options options;
	struct module_set modules;
	ARRAY(struct binary_use) uses;
	struct id_map by_image; /* to the index of a use, plus 1 */
	struct debuginfod client;
	size_t fetching; /* the index of the use that the client is busy for */
};

struct late_names *late_names_new(const struct read_options *options, struct watch *watch)
{
	struct late_names *late = xcalloc(1, sizeof *late);
	*late = (struct late_names){*options, .client.watch = watch};
	late->modules.search = (struct file_search){.symfs = options->symfs,
						    .other_host = true,
						    .other_kernel = true,
						    .fetched = &late->client.paths};
	return late;
}

void late_names_free(struct late_names *late)
{
	for (size_t i = 0; i < late->uses.count; i++) {
		image_release(late->uses.at[i].image);
		free(late->uses.at[i].path);
	}
	array_free(&late->uses);
	id_map_free(&late->by_image);
	debuginfod_free(&late->client);
	module_set_free(&late->modules);
	free(late);
}

static struct binary_use *use_of(const struct late_names *late, const struct image *image)
{
	uint32_t number = image ? id_map_find(&late->by_image, (uintptr_t)image) : 0;
	return number > 0 ? &late->uses.at[number - 1] : NULL;
}

static void note_uses(struct late_names *late, const struct samples *samples)
{
	for (size_t i = 0; i < samples->sites.entries.count; i++) {
		const struct site *site = &samples->sites.entries.at[i];
		if (!site->image || (site->image->is_sought && !late->options.debuginfod))
			continue;
		if (!use_of(late, site->image) && late->uses.count < MOST_BINARIES) {
			image_retain(site->image);
			char *path = text_copy(names_text(samples->names, site->module));
			array_push(&late->uses, (struct binary_use){site->image, path});
			id_map_intern(&late->by_image, (uintptr_t)site->image,
				      (uint32_t)late->uses.count);
		}
		if (site->flags & SITE_PROVISIONAL && use_of(late, site->image))
			use_of(late, site->image)->is_provisional = true;
	}
}

static void look_for(struct late_names *late, struct binary_use *use)
{
	struct file_identity identity = {use->path, build_id_parse(text_of(use->image->build_id)),
					 use->image->checksum, use->image->end < UINT64_MAX};
	/* An id in another form vouches for no file, and must not let one be taken on trust. */
	bool is_foreign = use->image->build_id[0] != '\0' && !build_id_known(&identity.build_id);
	enum module_kind kind = strcmp(use->path, "[vdso]") == 0    ? MODULE_VDSO
				: use->path[0] == '[' || is_foreign ? MODULE_NAMELESS
								    : MODULE_BINARY;
	use->module = module_set_add(&late->modules, kind, &identity);
	module_load(&late->modules, use->module);
	if (use->module->image && !use_of(late, use->module->image))
		id_map_intern(&late->by_image, (uintptr_t)use->module->image,
			      (uint32_t)(use - late->uses.at) + 1);
}

static void weigh_uses(struct late_names *late, const struct samples *samples)
{
	for (size_t i = 0; i < late->uses.count; i++)
		late->uses.at[i].self = late->uses.at[i].unnamed = 0;
	int chosen = metric_default(&samples->metrics, AFTER);
	const struct metric *metric = chosen != METRIC_NONE ? &samples->metrics.at[chosen] : NULL;
	for (size_t i = 0; metric && metric->total > 0 && i < metric->weights.count; i++) {
		struct site leaf =
			sites_at(&samples->sites, samples->stacks->names.at[samples->stack.at[i]]);
		struct binary_use *use = use_of(late, leaf.image);
		double share = metric->weights.at[i] / metric->total;
		if (use)
			use->self += share;
		if (use && leaf.flags & SITE_UNNAMED)
			use->unnamed += share;
	}
}

static const struct module *module_for(void *context, const struct image *image)
{
	const struct binary_use *use = use_of(context, image);
	const struct module *module = use ? use->module : NULL;
	return module && module->binary && module->image != image ? module : NULL;
}

void late_names_apply(struct late_names *late, struct samples *samples)
{
	note_uses(late, samples);
	bool any_provisional = false;
	for (size_t i = 0; i < late->uses.count; i++) {
		struct binary_use *use = &late->uses.at[i];
		bool gives_code = !use->image->is_sought && !late->options.lines_unused;
		if (!use->module && (use->is_provisional || gives_code))
			look_for(late, use);
		any_provisional = any_provisional || use->is_provisional;
	}
	if (late->uses.count > 0)
		site_renaming_apply(samples, module_for, late);
	if (any_provisional)
		weigh_uses(late, samples);
}

/* Returns whether the client has started on something that a binary lacks. */
static bool start_for(struct late_names *late, const struct binary_use *use)
{
	struct binary_contents has = binary_contents(use->module->binary);
	const struct build_id *id = &use->module->identity.build_id;
	struct debuginfod *client = &late->client;
	struct text path = text_of(use->path);
	return (!has.lines && debuginfod_start(client, DEBUGINFOD_DEBUG_FILE, id, path)) ||
	       debuginfod_start(client, DEBUGINFOD_DEBUG_FILE, &has.missing_supplement, path) ||
	       (!has.code && debuginfod_start(client, DEBUGINFOD_BINARY, id, path));
}

static int hottest_first(const void *first, const void *second)
{
	const struct binary_use *a = *(const struct binary_use *const *)first;
	const struct binary_use *b = *(const struct binary_use *const *)second;
	return a->self != b->self ? COMPARE(b->self, a->self) : COMPARE(a, b);
}

static bool start_next(struct late_names *late)
{
	ARRAY(const struct binary_use *) order = {0};
	for (size_t i = 0; i < late->uses.count; i++)
		if (late->uses.at[i].is_provisional &&
		    late->uses.at[i].module->kind == MODULE_BINARY)
			array_push(&order, &late->uses.at[i]);
	array_sort(&order, hottest_first);
	for (size_t i = 0; i < order.count && !debuginfod_is_busy(&late->client); i++)
		if (start_for(late, order.at[i]))
			late->fetching = (size_t)(order.at[i] - late->uses.at);
	array_free(&order);
	return debuginfod_is_busy(&late->client);
}

/* Each side of a comparison may have the same build at a path of its own. */
static void look_again(struct late_names *late)
{
	const char *id = late->uses.at[late->fetching].image->build_id;
	for (size_t i = 0; i < late->uses.count; i++) {
		struct binary_use *use = &late->uses.at[i];
		if (use->module && strcmp(use->image->build_id, id) == 0) {
			use->has_fetched =
				use->has_fetched || late->client.part == DEBUGINFOD_DEBUG_FILE;
			module_forget(use->module);
			look_for(late, use);
		}
	}
}

struct fetch_news late_names_fetch(struct late_names *late, bool to_the_end)
{
	static const double seconds_between_looks = 0.02;
	bool fetched = false;
	while (late->options.debuginfod &&
	       (debuginfod_is_busy(&late->client) || start_next(late))) {
		if (debuginfod_await(&late->client, to_the_end ? seconds_between_looks : 0)) {
			look_again(late);
			fetched = true;
		}
		if (!to_the_end && debuginfod_is_busy(&late->client))
			break;
	}
	return (struct fetch_news){fetched, debuginfod_is_busy(&late->client)};
}

bool late_names_have_new_code(const struct late_names *late)
{
	for (size_t i = 0; i < late->uses.count; i++) {
		const struct binary_use *use = &late->uses.at[i];
		if (use->image->is_sought && !use->image->binary && use->module &&
		    binary_contents(use->module->binary).code)
			return true;
	}
	return false;
}

static void warn_of_use(const struct late_names *late, const struct binary_use *use,
			warning_list *warnings)
{
	struct finding trouble = module_trouble_of_binary(use->module, &late->modules.search);
	struct finding lack = module_lack_of_names(use->module, &late->modules.search);
	struct binary_contents has = binary_contents(use->module->binary);
	if (use->has_fetched && !has.symbols && !has.lines)
		trouble = (struct finding){
			"got a debug file from debuginfod that is damaged or another build's",
			"remove it from debuginfod's cache, and tell the server's keeper"};
	if (trouble.cause && (use->module->binary ? use->self : use->unnamed) >= NOTABLE_SHARE) {
		warning_list_printf(warnings, "%s %s", use->path, trouble.cause);
		warning_add_advice(&array_last(warnings), trouble.advice);
	} else if (use->unnamed >= LARGE_SHARE && !late->options.debuginfod) {
		warning_list_printf(warnings, "%s of the samples have no name in %s, %s",
				    number_percent(use->unnamed, 1, 0).text, use->path, lack.cause);
		warning_add_advice(&array_last(warnings), lack.advice);
	}
}

void late_names_warn(const struct late_names *late, warning_list *warnings)
{
	for (size_t i = 0; i < late->uses.count; i++) {
		const struct binary_use *use = &late->uses.at[i];
		bool was_told = use->image->is_sought && use->image->build_id[0] == '\0';
		if (use->is_provisional && use->module->kind == MODULE_BINARY && !was_told)
			warn_of_use(late, use, warnings);
	}
	char *failure = debuginfod_describe_failure(&late->client);
	if (failure)
		warning_list_printf(warnings, "%s", failure);
	free(failure);
}
#else
struct late_names *late_names_new(const struct read_options *options, struct watch *watch)
{
	(void)options;
	(void)watch;
	return NULL;
}

void late_names_free(struct late_names *late)
{
	(void)late;
}

void late_names_apply(struct late_names *late, struct samples *samples)
{
	(void)late;
	(void)samples;
}

struct fetch_news late_names_fetch(struct late_names *late, bool to_the_end)
{
	(void)late;
	(void)to_the_end;
	return (struct fetch_news){0};
}

bool late_names_have_new_code(const struct late_names *late)
{
	(void)late;
	return false;
}

void late_names_warn(const struct late_names *late, warning_list *warnings)
{
	(void)late;
	(void)warnings;
}
#endif
