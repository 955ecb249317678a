#include "symbols/scopes.h"

#include <dwarf.h>

#include "base/buffer.h"
#include "base/id_map.h"
#include "symbols/demangle.h"
#include "symbols/ranges.h"

#define NO_SCOPE UINT32_MAX

/* A function's code, or one inlined copy of it. */
struct scope {
	Dwarf_Die die;
	uint32_t caller; /* the scope that it is inlined in, or NO_SCOPE */
	bool named;
	const char *name;
};

struct unit {
	Dwarf_Die die;	    /* has the line table */
	Dwarf_Die contents; /* has the functions, and lies in another file if DWARF is split */
	bool indexed;
	ARRAY(struct scope) scopes;
	address_ranges ranges;
};

struct scopes {
	ARRAY(struct unit) units;
	address_ranges ranges;
	string_list strings;
	struct id_map paths; /* maps libdw's pointer to an index in `strings`, plus 1 */
};

/* Returns whether the entry has any code. A linker moves code that it discards to address 0. */
static bool add_ranges(address_ranges *ranges, Dwarf_Die *die, size_t item)
{
	size_t before = ranges->count;
	Dwarf_Addr base = 0;
	Dwarf_Addr start = 0;
	Dwarf_Addr end = 0;
	for (ptrdiff_t at = 0; (at = dwarf_ranges(die, at, &base, &start, &end)) > 0;)
		if (start > 0 && start < end)
			ranges_add(ranges, start, end, item);
	return ranges->count > before;
}

/* Every unit is read, since clang writes no .debug_aranges to index them. */
struct scopes *scopes_new(Dwarf *dwarf)
{
	struct scopes *scopes = xcalloc(1, sizeof *scopes);
	struct unit unit = {0};
	for (Dwarf_CU *at = NULL;
	     dwarf_get_units(dwarf, at, &at, NULL, NULL, &unit.die, NULL) == 0;)
		if (unit.die.addr && add_ranges(&scopes->ranges, &unit.die, scopes->units.count))
			array_push(&scopes->units, unit);
	ranges_sort(&scopes->ranges);
	ranges_link(&scopes->ranges);
	return scopes;
}

void scopes_free(struct scopes *scopes)
{
	if (!scopes)
		return;
	for (size_t i = 0; i < scopes->units.count; i++) {
		array_free(&scopes->units.at[i].scopes);
		array_free(&scopes->units.at[i].ranges);
	}
	array_free(&scopes->units);
	array_free(&scopes->ranges);
	string_list_free(&scopes->strings);
	id_map_free(&scopes->paths);
	free(scopes);
}

/* Returns the scope that the entry's children lie in. */
static uint32_t add_scope(struct unit *unit, Dwarf_Die *die, uint32_t around)
{
	int tag = dwarf_tag(die);
	if ((tag != DW_TAG_subprogram && tag != DW_TAG_inlined_subroutine) ||
	    !add_ranges(&unit->ranges, die, unit->scopes.count))
		return around;
	array_push(&unit->scopes,
		   (struct scope){.die = *die,
				  .caller = tag == DW_TAG_subprogram ? NO_SCOPE : around});
	return (uint32_t)unit->scopes.count - 1;
}

/* Parents are numbered before their children, so the innermost of equal ranges comes last. */
static void index_unit(struct unit *unit)
{
	struct visit {
		Dwarf_Die die;
		uint32_t around;
	} next = {.around = NO_SCOPE};
	ARRAY(struct visit) pending = {0};
	unit->indexed = true;
	if (dwarf_cu_info(unit->die.cu, NULL, NULL, NULL, &unit->contents, NULL, NULL, NULL) != 0 ||
	    !unit->contents.addr)
		unit->contents = unit->die;
	if (dwarf_child(&unit->contents, &next.die) == 0)
		array_push(&pending, next);
	while (pending.count > 0) {
		struct visit visit = array_pop(&pending);
		next.around = visit.around;
		if (dwarf_siblingof(&visit.die, &next.die) == 0)
			array_push(&pending, next);
		next.around = add_scope(unit, &visit.die, visit.around);
		if (dwarf_child(&visit.die, &next.die) == 0)
			array_push(&pending, next);
	}
	array_free(&pending);
	ranges_sort(&unit->ranges);
	ranges_link(&unit->ranges);
}

static const char *string_attribute(Dwarf_Die *die, unsigned name)
{
	Dwarf_Attribute attribute;
	return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word number_attribute(Dwarf_Die *die, unsigned name, Dwarf_Word otherwise)
{
	Dwarf_Attribute attribute;
	Dwarf_Word number = 0;
	return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) == 0 ? number
										: otherwise;
}

/* In C a function's name is all of its name. Elsewhere only the linkage name has the class, the
 * namespace and the template's arguments. */
static bool has_whole_names(struct unit *unit)
{
	int language = dwarf_srclang(&unit->contents);
	return language == DW_LANG_C89 || language == DW_LANG_C || language == DW_LANG_C99 ||
	       language == DW_LANG_C11 || language == DW_LANG_Mips_Assembler;
}

static const char *scope_name(struct scopes *scopes, struct unit *unit, struct scope *scope)
{
	if (scope->named)
		return scope->name;
	scope->named = true;
	const char *name = string_attribute(&scope->die, DW_AT_linkage_name);
	if (!name)
		name = string_attribute(&scope->die, DW_AT_MIPS_linkage_name);
	if (!name && (scope->caller != NO_SCOPE || has_whole_names(unit)))
		name = string_attribute(&scope->die, DW_AT_name);
	if (name)
		scope->name = array_push(&scopes->strings, demangle(name));
	return scope->name;
}

/* A copy of a path from the unit's line table, led by the directory where it was compiled. */
static const char *full_path(struct scopes *scopes, struct unit *unit, const char *path)
{
	if (!path)
		return NULL;
	uint32_t known = id_map_find(&scopes->paths, (uintptr_t)path);
	if (known)
		return scopes->strings.at[known - 1];
	const char *directory = string_attribute(&unit->die, DW_AT_comp_dir);
	bool whole = path[0] == '/' || !directory || text_starts(text_of(path), directory);
	array_push(&scopes->strings,
		   whole ? xstrdup(path) : string_printf("%s/%s", directory, path));
	id_map_intern(&scopes->paths, (uintptr_t)path, (uint32_t)scopes->strings.count);
	return array_last(&scopes->strings);
}

static struct source_frame line_at(struct scopes *scopes, struct unit *unit, uint64_t address)
{
	Dwarf_Line *row = dwarf_getsrc_die(&unit->die, address);
	int line = 0;
	if (!row || dwarf_lineno(row, &line) != 0)
		return (struct source_frame){0};
	return (struct source_frame){NULL, full_path(scopes, unit, dwarf_linesrc(row, NULL, NULL)),
				     (uint32_t)line};
}

static struct source_frame line_of_call(struct scopes *scopes, struct unit *unit, Dwarf_Die *call)
{
	Dwarf_Files *files = NULL;
	if (dwarf_getsrcfiles(&unit->die, &files, NULL) != 0)
		return (struct source_frame){0};
	size_t file = number_attribute(call, DW_AT_call_file, SIZE_MAX);
	return (struct source_frame){
		NULL, full_path(scopes, unit, dwarf_filesrc(files, file, NULL, NULL)),
		(uint32_t)number_attribute(call, DW_AT_call_line, 0)};
}

void scopes_locate(struct scopes *scopes, uint64_t address, source_chain *chain)
{
	const struct address_range *range = ranges_find(&scopes->ranges, address);
	if (!range)
		return;
	struct unit *unit = &scopes->units.at[range->item];
	if (!unit->indexed)
		index_unit(unit);
	range = ranges_find(&unit->ranges, address);
	struct source_frame frame = line_at(scopes, unit, address);
	if (!range) {
		array_push(chain, frame);
		return;
	}
	size_t end = chain->count;
	for (uint32_t at = range->item; at != NO_SCOPE; at = unit->scopes.at[at].caller)
		end++;
	array_extend(chain, end);
	for (uint32_t at = range->item; at != NO_SCOPE; at = unit->scopes.at[at].caller) {
		struct scope *scope = &unit->scopes.at[at];
		frame.function = scope_name(scopes, unit, scope);
		chain->at[--end] = frame;
		frame = line_of_call(scopes, unit, &scope->die);
	}
}
