#include "symbols/jit_map.h"

#include <inttypes.h>
#include <unistd.h>

#include "symbols/demangle.h"
#include "symbols/list_file.h"

static void add_line(struct symbol_table *table, struct text line)
{
	uint64_t start = 0;
	uint64_t size = 0;
	if (!list_take_hex(&line, &start) || !list_take_hex(&line, &size))
		return;
	line = text_trim(line);
	if (line.length == 0)
		return;
	const char *name = symbol_table_own(table, demangle_java(line));
	symbol_table_add(table, start, start + size,
			 (struct symbol){name, name, BINDING_GLOBAL, true});
}

/* Appends the file from an offset on. */
static void read_from(int fd, off_t offset, struct buffer *out)
{
	if (lseek(fd, offset, SEEK_SET) == offset)
		list_file_read(fd, out);
}

/* Most runtimes append to their map, but Java's writes all of it afresh. */
static struct text read_news(struct jit_map *map, struct buffer *bytes)
{
	struct text last_line = buffer_text(&map->last_line);
	read_from(map->fd, map->offset - (off_t)last_line.length, bytes);
	if (text_common_prefix(buffer_text(bytes), last_line) == last_line.length)
		return text_from(buffer_text(bytes), last_line.length);
	map->offset = 0;
	buffer_truncate(&map->last_line, 0);
	buffer_truncate(bytes, 0);
	read_from(map->fd, 0, bytes);
	return buffer_text(bytes);
}

/* A last line without its newline may still be being written, and is left for later. */
static void add_news(struct jit_map *map, struct symbol_table *table)
{
	struct buffer bytes = {0};
	for (struct text rest = read_news(map, &bytes); memchr(rest.at, '\n', rest.length);) {
		struct text line = text_take_until(&rest, '\n');
		add_line(table, line);
		map->offset += (off_t)line.length + 1;
		buffer_truncate(&map->last_line, 0);
		buffer_add(&map->last_line, (struct text){line.at, line.length + 1});
	}
	buffer_free(&bytes);
}

static bool has_ended(uint32_t pid)
{
	char *path = string_printf("/proc/%" PRIu32, pid);
	bool ended = access(path, F_OK) != 0;
	free(path);
	return ended;
}

static bool is_too_large(const struct jit_map *map)
{
	struct stat status;
	return fstat(map->fd, &status) == 0 && status.st_size > LARGEST_JIT_MAP;
}

bool jit_map_read(struct jit_map *map, const struct file_search *search, struct symbol_table *table)
{
	if (map->ended)
		return false;
	map->ended = search->live && has_ended(map->process.pid);
	if (!map->open)
		map->fd = jit_search_open(&map->process, search, &map->result);
	map->open = map->fd >= 0;
	if (!map->open)
		return false;
	size_t before = table->symbols.count;
	if (is_too_large(map)) {
		/* The entries that were read may have been covered since. */
		table->ranges.count = 0;
		map->result = SEARCH_TOO_LARGE;
		map->ended = true;
		jit_map_close(map);
		return before > 0;
	}
	add_news(map, table);
	if (map->ended)
		jit_map_close(map);
	if (table->symbols.count == before)
		return false;
	/* The runtime reuses the memory of code that it has collected. */
	table->later_covers = true;
	symbol_table_index(table);
	return true;
}

void jit_map_close(struct jit_map *map)
{
	if (map->open)
		close(map->fd);
	map->open = false;
	buffer_free(&map->last_line);
}
