#include "formats/text/map_prints.h"

#include "base/number.h"

struct entry_counts {
	struct map_entry entry;
	double now;	/* in the print that is being read */
	double before;	/* in the last print, which is all that the builder has had */
	double earlier; /* in all the prints before that one */
};

struct printed_map {
	struct id_map numbers; /* from an entry to its index in `entries`, plus 1 */
	ARRAY(struct entry_counts) entries;
	size_t prints; /* that are complete */
	bool cleared;  /* some print did not hold the one before */
};

static void add_sample(struct builder *builder, int metric, struct map_entry entry, double weight)
{
	builder_add(builder, entry.stack, &(struct sample){.context = entry.context});
	builder_weigh(builder, metric, weight);
}

static void end_print(struct printed_map *map, struct builder *builder, int metric)
{
	for (size_t i = 0; i < map->entries.count; i++)
		map->cleared |= map->entries.at[i].now < map->entries.at[i].before;
	for (size_t i = 0; i < map->entries.count; i++) {
		struct entry_counts *counts = &map->entries.at[i];
		double gain = counts->now + (map->cleared ? counts->earlier : -counts->before);
		if (map->prints > 0 && gain > 0 && number_is_weight(gain))
			add_sample(builder, metric, counts->entry, gain);
		counts->earlier += counts->before;
		counts->before = counts->now;
		counts->now = 0;
	}
	map->prints++;
}

void map_prints_break(struct map_prints *prints, struct builder *builder)
{
	if (prints->printing && !prints->maps.at[prints->metric].cleared)
		end_print(&prints->maps.at[prints->metric], builder, prints->metric);
	prints->printing = false;
}

/* One print may show an entry twice: stacks that differ in an offset or a process look alike. */
static void note_count(struct printed_map *map, struct map_entry entry, double count)
{
	uint32_t number = id_map_intern(&map->numbers, (uint64_t)entry.stack << 32 | entry.context,
					(uint32_t)map->entries.count + 1);
	if (number > map->entries.count)
		array_push(&map->entries, (struct entry_counts){entry});
	map->entries.at[number - 1].now += count;
}

void map_prints_add(struct map_prints *prints, struct builder *builder, int metric,
		    struct map_entry entry, double count)
{
	if (metric != prints->metric || count < prints->latest)
		map_prints_break(prints, builder);
	prints->printing = true;
	prints->metric = metric;
	prints->latest = count;
	struct printed_map *map = &array_extend(&prints->maps, (size_t)metric + 1)[metric];
	if (map->prints == 0 || map->cleared || count == 0)
		add_sample(builder, metric, entry, count);
	if (!map->cleared && count > 0)
		note_count(map, entry, count);
}

void map_prints_finish(struct map_prints *prints, struct reader *reader, bool cut)
{
	/* Part of a print would not hold the one before, and so is left out. */
	if (!cut)
		map_prints_break(prints, reader->builder);
	size_t most = 0;
	for (size_t m = 0; m < prints->maps.count; m++) {
		struct printed_map *map = &prints->maps.at[m];
		if (!map->cleared && map->entries.count > 0)
			most = MAX_OF(most, map->prints);
		id_map_free(&map->numbers);
		array_free(&map->entries);
	}
	array_free(&prints->maps);
	if (most > 1)
		reader_warn(
			reader,
			"a map is printed %zu times, and each print holds the one before, so only "
			"the last counts",
			most);
}
