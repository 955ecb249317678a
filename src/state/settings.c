#include "state/settings.h"

const char *const colors_names[] = {
	"hot", "kind",	 "module", "self", "mem",    "io",
	"red", "yellow", "orange", "aqua", "purple", NULL,
};
const char *const sort_names[] = {"weight", "name", NULL};
const char *const widths_names[] = {"both", "after", "before", NULL};
const char *const basis_names[] = {"total", "self", NULL};
const char *const rank_by_names[] = {"self", "total", "name", NULL};

struct settings settings_default(const struct mode *mode)
{
	return (struct settings){
		.mode = mode, .centre = TEXT(""), .dim_noise = true, .elide = true};
}

bool settings_add_filter(struct settings *settings, const struct filter *filter)
{
	if (settings->filter_count == FILTER_LIMIT)
		return false;
	settings->filters[settings->filter_count++] = filter;
	return true;
}

size_t settings_find_filter(const struct settings *settings, enum filter_kind kind)
{
	size_t index = 0;
	while (index < settings->filter_count && settings->filters[index]->kind != kind)
		index++;
	return index;
}

void settings_remove_filter(struct settings *settings, size_t index)
{
	settings->filter_count--;
	settings->filters_before_range -= index < settings->filters_before_range;
	for (size_t i = index; i < settings->filter_count; i++)
		settings->filters[i] = settings->filters[i + 1];
}

bool settings_remove_filters(struct settings *settings, enum filter_kind kind)
{
	size_t count = settings->filter_count;
	for (size_t i = count; i-- > 0;)
		if (settings->filters[i]->kind == kind)
			settings_remove_filter(settings, i);
	return settings->filter_count < count;
}
