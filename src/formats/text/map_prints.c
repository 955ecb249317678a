#include "formats/text/map_prints.h"

#include <math.h>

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
	size_t shown;  /* how many entries the last of them had */
	bool cleared;  /* some print did not hold the one before */
	bool doubted;  /* the latest print lacks entries, and waits to see whether it is the last */
	bool seemed_kept; /* several prints held the one before, until one did not */
};

static void add_sample(struct builder *builder, int metric, struct map_entry entry, double weight)
{
	builder_add(builder, entry.stack, &(struct sample){.context = entry.context});
	builder_weigh(builder, metric, weight);
}

enum succession {
	HOLDS_LAST,
	LACKS_ENTRIES, /* but none that it has is lower */
	HAS_LOWER,
};

/* `print(@, N)` shows the N highest, so an entry may drop out below all that are shown. */
static enum succession compare_with_last(const struct printed_map *map)
{
	double lowest = INFINITY;
	double highest_lacking = 0;
	size_t shown = 0;
	size_t common = 0;
	for (size_t i = 0; i < map->entries.count; i++) {
		const struct entry_counts *counts = &map->entries.at[i];
		if (counts->now == 0) {
			highest_lacking = fmax(highest_lacking, counts->before);
			continue;
		}
		if (counts->now < counts->before)
			return HAS_LOWER;
		lowest = fmin(lowest, counts->now);
		shown++;
		common += counts->before > 0;
	}
	bool outranked = shown == map->shown && common > 0 && highest_lacking < lowest;
	return highest_lacking == 0 || outranked ? HOLDS_LAST : LACKS_ENTRIES;
}

static void add_print(struct printed_map *map, struct builder *builder, int metric, bool cleared)
{
	map->seemed_kept = cleared && map->prints > 2;
	map->cleared = cleared;
	map->doubted = false;
	map->shown = 0;
	for (size_t i = 0; i < map->entries.count; i++) {
		struct entry_counts *counts = &map->entries.at[i];
		double gain = counts->now + (cleared ? counts->earlier : -counts->before);
		if (map->prints > 0 && gain > 0 && number_is_weight(gain))
			add_sample(builder, metric, counts->entry, gain);
		if (counts->now == 0)
			continue;
		map->shown++;
		counts->earlier += counts->before;
		counts->before = counts->now;
		counts->now = 0;
	}
	map->prints++;
}

/* The last print of all may lack entries for other reasons: it was cut off, or the process had gone
 * and its frames have lost their names. */
static void end_print(struct printed_map *map, struct builder *builder, int metric)
{
	enum succession succession = compare_with_last(map);
	map->doubted = succession == LACKS_ENTRIES && map->prints > 1;
	if (!map->doubted)
		add_print(map, builder, metric, succession != HOLDS_LAST);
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
	if (map->doubted)
		add_print(map, builder, metric, true);
	if (map->prints == 0 || map->cleared || count == 0)
		add_sample(builder, metric, entry, count);
	if (!map->cleared && count > 0)
		note_count(map, entry, count);
}

static void tell_of_choice(const struct printed_map *map, struct reader *reader)
{
	if (map->seemed_kept)
		reader_warn(
			reader,
			"a map's prints are added up, since print %zu does not hold the one before",
			map->prints);
	else if (map->doubted)
		reader_warn(reader,
			    "a map's prints each hold the one before, but the last lacks some "
			    "stacks, so only print %zu counts",
			    map->prints);
	else
		reader_warn(reader,
			    "a map is printed %zu times, and each print holds the one before, so "
			    "only the last counts",
			    map->prints);
}

void map_prints_finish(struct map_prints *prints, struct reader *reader, bool cut)
{
	/* Part of a print would not hold the one before, and so is left out. */
	if (!cut)
		map_prints_break(prints, reader->builder);
	bool told = false;
	for (size_t m = 0; m < prints->maps.count; m++) {
		struct printed_map *map = &prints->maps.at[m];
		bool chosen = map->seemed_kept ||
			      (!map->cleared && map->entries.count > 0 && map->prints > 1);
		if (chosen && !told)
			tell_of_choice(map, reader);
		told |= chosen;
		id_map_free(&map->numbers);
		array_free(&map->entries);
	}
	array_free(&prints->maps);
}
