#include "record/interpreted.h"

#include <pthread.h>
#include <stdatomic.h>

#include "perf/hash.h"
#include "perf/sample.h"
#include "record/existing.h"

enum { MOST_UNKNOWN = 5 };

/* What a binary was found to have. `interpreter.kind` is NULL for nothing. */
struct verdict {
	struct interpreter interpreter;
	uint64_t shift; /* from the offset of the loop in the file to its address */
};

/* What has become of a process: it maps an interpreter, is a fork of `parent`, or has neither. */
struct change {
	uint64_t time;
	uint32_t pid, parent;
	struct interpreter interpreter;
};

struct interpreted {
	struct script_functions *functions;
	struct events events; /* to parse records with */
	ARRAY(struct verdict) verdicts;
	struct id_map by_binary; /* to the index of its verdict, plus 1 */
	ARRAY(struct change) changes;
	uint32_t numbers;
	atomic_bool was_refused;

	pthread_mutex_t lock;			     /* guards the rest */
	ARRAY(struct interpreted_process) processes; /* in order of pid */
	warning_list warnings;
};

struct interpreted *interpreted_new(const struct sampler *sampler,
				    struct script_functions *functions)
{
	struct interpreted *interpreted = xcalloc(1, sizeof *interpreted);
	interpreted->functions = functions;
	events_add(&interpreted->events, sampler_attributes(sampler), TEXT(""));
	pthread_mutex_init(&interpreted->lock, NULL);
	return interpreted;
}

void interpreted_free(struct interpreted *interpreted)
{
	events_free(&interpreted->events);
	array_free(&interpreted->verdicts);
	id_map_free(&interpreted->by_binary);
	array_free(&interpreted->changes);
	pthread_mutex_destroy(&interpreted->lock);
	array_free(&interpreted->processes);
	warning_list_free(&interpreted->warnings);
	free(interpreted);
}

static void note_unknown(struct interpreted *interpreted, const struct interpreter_kind *kind,
			 const char *name)
{
	pthread_mutex_lock(&interpreted->lock);
	warning_list *warnings = &interpreted->warnings;
	if (warnings->count < MOST_UNKNOWN) {
		char *advice = string_printf("serac reads %s", kind->known);
		warning_list_printf(warnings, "%s shows only its C stacks", name);
		warning_add_advice(&array_last(warnings), advice);
		free(advice);
	}
	pthread_mutex_unlock(&interpreted->lock);
}

static uint64_t shift_at(const struct elf_file *file, uint64_t address)
{
	GElf_Phdr segment;
	for (int i = 0; gelf_getphdr(file->elf, i, &segment); i++)
		if (segment.p_type == PT_LOAD && address - segment.p_vaddr < segment.p_filesz)
			return segment.p_vaddr - segment.p_offset;
	return 0;
}

static struct verdict judge(struct interpreted *interpreted, const struct elf_file *file,
			    struct text name)
{
	struct verdict verdict = {0};
	struct buffer unknown = {0};
	for (size_t i = 0; i < INTERPRETER_KINDS && !verdict.interpreter.kind; i++) {
		if (interpreter_kinds[i]->recognise(file, name, &verdict.interpreter, &unknown))
			verdict.shift = shift_at(file, verdict.interpreter.loop_start);
		else if (unknown.bytes.count > 0)
			note_unknown(interpreted, interpreter_kinds[i], buffer_string(&unknown));
		buffer_truncate(&unknown, 0);
	}
	buffer_free(&unknown);
	return verdict;
}

static uint64_t key_of(const struct file_identity *file)
{
	uint64_t key = hash_add(hash_add(file->device, file->inode), file->generation);
	for (const char *at = file->build_id.hex; *at; at++)
		key = hash_add(key, (unsigned char)*at);
	return key;
}

static bool is_worth_opening(struct text name)
{
	for (size_t i = 0; i < INTERPRETER_KINDS; i++)
		if (interpreter_kinds[i]->may_be_in(name))
			return true;
	return false;
}

/* Returns NULL for a binary that is of no interest, or cannot be opened. */
static const struct verdict *verdict_on(struct interpreted *interpreted,
					const struct file_identity *file)
{
	struct text name = text_basename(text_of(file->path));
	if (file->path[0] != '/' || !is_worth_opening(name))
		return NULL;
	uint32_t number = id_map_find(&interpreted->by_binary, key_of(file));
	if (number > 0)
		return &interpreted->verdicts.at[number - 1];
	struct elf_file *elf = file_search_binary(&(struct file_search){.live = true}, file,
						  &(enum search_result){0});
	if (!elf)
		return NULL;
	struct verdict verdict = judge(interpreted, elf, name);
	elf_file_close(elf);
	array_push(&interpreted->verdicts, verdict);
	id_map_intern(&interpreted->by_binary, key_of(file), (uint32_t)interpreted->verdicts.count);
	return &array_last(&interpreted->verdicts);
}

static void hear_mapping(void *context, const struct mapping_record *record)
{
	struct interpreted *interpreted = context;
	const struct file_identity *file = &record->file;
	const struct verdict *verdict = verdict_on(interpreted, file);
	if (!verdict || !verdict->interpreter.kind)
		return;
	struct change change = {file->time, file->pid, 0, verdict->interpreter};
	change.interpreter.bias = file->start - record->offset - verdict->shift;
	if (change.interpreter.loop_start + change.interpreter.bias - file->start <
	    file->end - file->start)
		array_push(&interpreted->changes, change);
}

void interpreted_add_existing(struct interpreted *interpreted, const pid_list *pids)
{
	pid_list family = procfs_family(pids);
	for (size_t i = 0; i < family.count; i++)
		existing_mappings(family.at[i], hear_mapping, interpreted);
	array_free(&family);
	interpreted_settle(interpreted);
}

void interpreted_hear(struct interpreted *interpreted, struct text record)
{
	struct record_header header = record_header_of(record);
	if (header.type == RECORD_SAMPLE)
		return;
	uint64_t time = event_time(interpreted->events.list.at[0], record);
	struct fields fields = record_fields(record);
	uint32_t pid = take_u32(&fields);
	uint32_t parent = take_u32(&fields);
	bool is_of_process = take_u32(&fields) == pid;
	struct mapping_record mapping;
	if (machine_parse_binary_mapping(record, &mapping)) {
		mapping.file.time = time;
		hear_mapping(interpreted, &mapping);
	} else if (header.type == RECORD_FORK && is_of_process) {
		array_push(&interpreted->changes, (struct change){time, pid, parent});
	} else if ((header.type == RECORD_EXIT && is_of_process) ||
		   (header.type == RECORD_COMM && header.misc & MISC_COMM_EXEC)) {
		array_push(&interpreted->changes, (struct change){time, pid});
	}
}

/* Returns where a process is, or would go. */
static size_t place_of(const struct interpreted *interpreted, uint32_t pid)
{
	size_t place = 0;
	find_first(place, 0, interpreted->processes.count,
		   interpreted->processes.at[place].pid >= pid);
	return place;
}

static bool is_at(const struct interpreted *interpreted, size_t place, uint32_t pid)
{
	return place < interpreted->processes.count && interpreted->processes.at[place].pid == pid;
}

static bool is_nested(uint32_t pid)
{
	pid_list ids = procfs_ids((pid_t)pid);
	bool nested = ids.count > 1;
	array_free(&ids);
	return nested;
}

static void apply(struct interpreted *interpreted, const struct change *change)
{
	struct interpreted_process process = {.interpreter = change->interpreter};
	if (change->parent != 0)
		interpreted_find(interpreted, change->parent, &process);
	process = (struct interpreted_process){change->pid, ++interpreted->numbers,
					       process.interpreter.kind && is_nested(change->pid),
					       process.interpreter};
	pthread_mutex_lock(&interpreted->lock);
	size_t place = place_of(interpreted, change->pid);
	if (is_at(interpreted, place, change->pid))
		array_remove(&interpreted->processes, place, place + 1);
	if (process.interpreter.kind) {
		array_push(&interpreted->processes, process);
		struct interpreted_process *at = interpreted->processes.at + place;
		memmove(at + 1, at, (interpreted->processes.count - 1 - place) * sizeof *at);
		*at = process;
	}
	pthread_mutex_unlock(&interpreted->lock);
}

static int by_time(const void *a, const void *b)
{
	return COMPARE(((const struct change *)a)->time, ((const struct change *)b)->time);
}

void interpreted_settle(struct interpreted *interpreted)
{
	array_sort(&interpreted->changes, by_time);
	for (size_t i = 0; i < interpreted->changes.count; i++)
		apply(interpreted, &interpreted->changes.at[i]);
	interpreted->changes.count = 0;
}

bool interpreted_has_any(struct interpreted *interpreted)
{
	pthread_mutex_lock(&interpreted->lock);
	bool any = interpreted->processes.count > 0;
	pthread_mutex_unlock(&interpreted->lock);
	return any;
}

bool interpreted_find(struct interpreted *interpreted, uint32_t pid,
		      struct interpreted_process *process)
{
	pthread_mutex_lock(&interpreted->lock);
	size_t place = place_of(interpreted, pid);
	bool found = is_at(interpreted, place, pid);
	if (found)
		*process = interpreted->processes.at[place];
	pthread_mutex_unlock(&interpreted->lock);
	return found;
}

struct script_functions *interpreted_functions(const struct interpreted *interpreted)
{
	return interpreted->functions;
}

void interpreted_note_refusal(struct interpreted *interpreted)
{
	interpreted->was_refused = true;
}

bool interpreted_was_refused(const struct interpreted *interpreted)
{
	return interpreted->was_refused;
}

void interpreted_warn(struct interpreted *interpreted, warning_list *warnings)
{
	pthread_mutex_lock(&interpreted->lock);
	warning_list_append(warnings, &interpreted->warnings);
	pthread_mutex_unlock(&interpreted->lock);
}
