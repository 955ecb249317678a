#include "modes/source/source_choice.h"

#include "modes/source/function_frames.h"
#include "modes/source/line_costs.h"
#include "profile/location.h"

/* Each try is a pass over all the samples. */
enum { MOST_TRIES = 12 };

static bool has_addresses(const struct samples *samples)
{
	for (size_t i = 0; i < samples->sites.entries.count; i++)
		if (samples->sites.entries.at[i].image)
			return true;
	return false;
}

const char *source_choice_refusal(const struct samples *samples, enum source_need need)
{
	if ((need != NEED_CODE && function_frames_have_lines(samples, SIZE_MAX)) ||
	    (need != NEED_LINES && has_addresses(samples)))
		return NULL;
	if (need == NEED_CODE)
		return "this profile has no addresses; serac's recordings and perf.data have them";
	return has_addresses(samples)
		       ? "this profile has no source lines; compile with -g, or give --asm"
		       : "this profile has no source lines; for perf, compile with -g";
}

static bool has_grain(const struct scene *scene, name_id function, enum cost_grain grain)
{
	struct line_costs costs =
		line_costs_of(scene->selected, &scene->weighting, function, grain);
	bool has = line_costs_have_places(&costs, grain);
	line_costs_free(&costs);
	return has;
}

bool source_choice_meets(const struct scene *scene, name_id function, enum source_need need)
{
	return (need != NEED_LINES && has_addresses(scene->samples) &&
		has_grain(scene, function, BY_INSTRUCTION)) ||
	       (need != NEED_CODE && has_grain(scene, function, BY_LINE));
}

name_id source_choice_hottest(const struct scene *scene, const bool *among, enum source_need need)
{
	struct graph *graph =
		graph_new(scene->selected, &scene->weighting, SORT_WEIGHT, WIDTHS_BOTH);
	function_list list = {0};
	functions_collect(&list, graph, (struct function_scope){.top = NODE_ROOT, .only = among});
	functions_sort(&list, &scene->weighting, BY_SELF);
	name_id found = NAME_ROOT;
	for (size_t i = 0, tries = 0; i < list.count && tries < MOST_TRIES && found == NAME_ROOT;
	     i++) {
		name_id name = list.at[i].name;
		/* The kernel's symbols come without lines, and would use up the tries. */
		if (!among && names_kind(scene->samples->names, name) == KIND_KERNEL)
			continue;
		found = source_choice_meets(scene, name, need) ? name : NAME_ROOT;
		tries++;
	}
	array_free(&list);
	graph_free(graph);
	return found;
}

static bool differ_in_line_at_most(struct text a, struct text b)
{
	struct location left = location_parse(a);
	struct location right = location_parse(b);
	return text_equal(left.function, right.function) &&
	       (left.file.length == 0 || right.file.length == 0 ||
		text_equal(left.file, right.file));
}

name_id source_choice_named(const struct scene *scene, struct text name)
{
	const struct names *names = scene->samples->names;
	name_id function = profile_renamed(scene->selected, names_find(names, name));
	bool *used = profile_names_in_use(scene->selected);
	if (function != NAME_ROOT && !used[function]) {
		/* No frame has the name, as when frames have changed to or from lines. The hottest
		 * name that differs only in its line stands for it. */
		for (name_id other = NAME_ROOT + 1; other < names->entries.count; other++)
			used[other] = used[other] &&
				      differ_in_line_at_most(name, names_text(names, other));
		function = source_choice_hottest(scene, used, NEED_LINES);
	}
	free(used);
	return function;
}
