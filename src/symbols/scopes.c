#include "symbols/scopes.h"

#include <dwarf.h>

#include "base/buffer.h"
#include "base/id_map.h"
#include "symbols/demangle.h"
#include "symbols/elf_file.h"
#include "symbols/ranges.h"

#define NO_SCOPE UINT32_MAX

/* This stands for a function that has no code. The linker may have discarded that. */
#define DEAD_SCOPE (UINT32_MAX - 1)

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
	uint64_t discarded_end; /* how far from address 0 its discarded functions reach */
	ARRAY(struct scope) scopes;
	address_ranges ranges;
};

struct scopes {
	Dwarf *dwarf;
	ARRAY(struct unit) units;
	address_ranges ranges;
	string_list strings;
	struct id_map paths; /* maps libdw's pointer to an index in `strings`, plus 1 */
	bool lack_split_unit;
	char *mended_lines; /* a copy of .debug_line, which libdw then reads instead; or NULL */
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

/* Opens the unit's .dwo, if it has one. */
static void find_contents(struct scopes *scopes, struct unit *unit)
{
	uint8_t type = 0;
	if (dwarf_cu_info(unit->die.cu, NULL, &type, NULL, &unit->contents, NULL, NULL, NULL) ==
		    0 &&
	    unit->contents.addr)
		return;
	unit->contents = unit->die;
	scopes->lack_split_unit |= type == DW_UT_skeleton;
}

/* Every unit is read, since clang writes no .debug_aranges to index them. */
struct scopes *scopes_new(Dwarf *dwarf)
{
	struct scopes *scopes = xcalloc(1, sizeof *scopes);
	scopes->dwarf = dwarf;
	struct unit unit = {0};
	uint8_t type = 0;
	bool tried_split = false;
	for (Dwarf_CU *at = NULL;
	     dwarf_get_units(dwarf, at, &at, NULL, &type, &unit.die, NULL) == 0;) {
		if (!unit.die.addr || !add_ranges(&scopes->ranges, &unit.die, scopes->units.count))
			continue;
		array_push(&scopes->units, unit);
		if (type == DW_UT_skeleton && !tried_split)
			find_contents(scopes, &array_last(&scopes->units));
		tried_split |= type == DW_UT_skeleton;
	}
	ranges_sort(&scopes->ranges);
	ranges_link(&scopes->ranges);
	return scopes;
}

bool scopes_lack_split_unit(const struct scopes *scopes)
{
	return scopes->lack_split_unit;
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
	free(scopes->mended_lines);
	free(scopes);
}

static uint32_t push_scope(struct unit *unit, Dwarf_Die *die, uint32_t caller)
{
	array_push(&unit->scopes, (struct scope){.die = *die, .caller = caller});
	return (uint32_t)unit->scopes.count - 1;
}

/* Returns the scope that the entry's children lie in. The calls that are inlined in a discarded
 * function keep their offsets from address 0, and so seem to lie in live code. */
static uint32_t add_scope(struct unit *unit, Dwarf_Die *die, uint32_t around)
{
	int tag = dwarf_tag(die);
	if (tag == DW_TAG_inlined_subroutine && around != DEAD_SCOPE &&
	    add_ranges(&unit->ranges, die, unit->scopes.count))
		return push_scope(unit, die, around);
	if (tag != DW_TAG_subprogram)
		return around;
	if (add_ranges(&unit->ranges, die, unit->scopes.count))
		return push_scope(unit, die, NO_SCOPE);
	Dwarf_Addr base = 0;
	Dwarf_Addr start = 0;
	Dwarf_Addr end = 0;
	if (dwarf_ranges(die, 0, &base, &start, &end) > 0 && start == 0)
		unit->discarded_end = MAX_OF(unit->discarded_end, end);
	return DEAD_SCOPE;
}

/* The lines of a discarded function start at address 0 too. libdw sorts them in among the others,
 * and then cannot tell which is which. So before it reads them, they are moved out of reach. */
static void mend_lines(struct scopes *scopes)
{
	enum { OPCODE = 3, ADDRESS = 8, FAR_AWAY = 0x7f };
	static const char set_address[OPCODE + ADDRESS] = {0, 1 + ADDRESS, DW_LNE_set_address};
	GElf_Shdr header;
	const struct elf_file file = {dwarf_getelf(scopes->dwarf)};
	Elf_Data *lines = elf_getdata(elf_file_section(&file, ".debug_line", &header), NULL);
	if (scopes->mended_lines || !lines || !lines->d_buf)
		return;
	lines->d_buf = scopes->mended_lines = xmemdup(lines->d_buf, lines->d_size, 1);
	const char *end = scopes->mended_lines + lines->d_size;
	for (char *at = scopes->mended_lines;
	     (at = memmem(at, (size_t)(end - at), set_address, sizeof set_address));)
		memset(at + OPCODE, FAR_AWAY, ADDRESS);
}

/* Parents are numbered before their children, so the innermost of equal ranges comes last. */
static void index_unit(struct scopes *scopes, struct unit *unit)
{
	struct visit {
		Dwarf_Die die;
		uint32_t around;
	} next = {.around = NO_SCOPE};
	ARRAY(struct visit) pending = {0};
	unit->indexed = true;
	find_contents(scopes, unit);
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
	if (unit->ranges.count > 0 && unit->discarded_end > unit->ranges.at[0].start)
		mend_lines(scopes);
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
		index_unit(scopes, unit);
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
