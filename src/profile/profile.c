#include "profile/profile.h"

static struct profile *profile_with_names(struct names *names)
{
	struct profile *profile = xcalloc(1, sizeof *profile);
	profile->names = names;
	profile->references = 1;
	tree_init(&profile->tree);
	return profile;
}

struct profile *profile_new(void)
{
	return profile_with_names(names_new());
}

struct profile *profile_retain(struct profile *profile)
{
	profile->references++;
	return profile;
}

static void destroy(struct profile *profile)
{
	for (size_t c = 0; c < profile->columns.count; c++) {
		struct column *column = &profile->columns.at[c];
		free(column->name);
		free(column->unit);
		array_free(&column->self);
		array_free(&column->weights);
		array_free(&column->credits);
	}
	array_free(&profile->columns);
	array_free(&profile->records);
	array_free(&profile->unplaced.names);
	array_free(&profile->starts);
	segments_free(&profile->segments);
	tree_free(&profile->tree);
	names_release(profile->names);
	free(profile);
}

void profile_release(struct profile *profile)
{
	if (!profile || --profile->references > 0)
		return;
	if (profile->lines)
		destroy(profile->lines);
	destroy(profile);
}

struct profile *profile_derive(const struct profile *source)
{
	struct profile *profile = profile_with_names(names_retain(source->names));
	profile->order = source->order;
	for (size_t c = 0; c < source->columns.count; c++) {
		struct column column = source->columns.at[c];
		column.name = xstrdup(column.name);
		column.unit = xstrdup(column.unit);
		column.self = column.weights = (weight_list){0};
		column.sum = 0;
		array_push(&profile->columns, column);
	}
	return profile;
}

void profile_cut(struct profile *profile)
{
	struct segment *old = segments_cut(&profile->segments, &profile->tree);
	for (size_t c = 0; c < profile->columns.count; c++) {
		weight_list was = profile->columns.at[c].self;
		weight_list self = {0};
		array_extend(&self, profile->segments.count);
		for (size_t s = 0; s < was.count; s++)
			self.at[segment_of(&profile->segments, old[s].last)] = was.at[s];
		profile->columns.at[c].self = self;
		array_free(&was);
	}
	free(old);
}

static void transfer_column(struct column *to, const struct segments *segments,
			    const struct column *from, const node_id *map)
{
	for (size_t s = 0; s < from->self.count; s++) {
		double weight = from->self.at[s];
		if (weight > 0 && map[s] != NODE_NONE) {
			to->self.at[segment_of(segments, map[s])] += weight;
			to->sum += weight;
		}
	}
	array_copy(&to->weights, &from->weights);
}

void profile_transfer(struct profile *to, const struct profile *source, const node_id *map)
{
	for (size_t s = 0; s < source->segments.count; s++)
		if (map[s] != NODE_NONE)
			segments_end_at(&to->segments, map[s]);
	profile_cut(to);
	for (size_t c = 0; c < source->columns.count; c++)
		transfer_column(&to->columns.at[c], &to->segments, &source->columns.at[c], map);
	array_copy(&to->records, &source->records);
	to->settled = to->records.count;
	for (size_t r = 0; r < to->records.count; r++) {
		struct record *record = &to->records.at[r];
		if (record->leaf != NODE_NONE)
			record->leaf = map[segment_of(&source->segments, record->leaf)];
	}
}

int profile_find_column(const struct profile *profile, struct text name, enum side side)
{
	for (size_t c = 0; c < profile->columns.count; c++)
		if (profile->columns.at[c].side == side &&
		    text_is(name, profile->columns.at[c].name))
			return (int)c;
	return COLUMN_NONE;
}

bool profile_is_comparison(const struct profile *profile)
{
	for (size_t c = 0; c < profile->columns.count; c++)
		if (profile->columns.at[c].side == BEFORE)
			return true;
	return false;
}
