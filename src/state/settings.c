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

bool settings_remove_filters(struct settings *settings, enum filter_kind kind)
{
	size_t count = settings->filter_count;
	settings->filter_count = 0;
	for (size_t i = 0, before_range = settings->filters_before_range; i < count; i++) {
		if (settings->filters[i]->kind != kind)
			settings->filters[settings->filter_count++] = settings->filters[i];
		else if (i < before_range)
			settings->filters_before_range--;
	}
	return settings->filter_count < count;
}
