#include "record/script_reader.h"

#include <errno.h>
#include <sys/uio.h>

#include "perf/scripts.h"

enum { PIECES_AT_A_TIME = 256, MOST_IDS = 100000 };

struct live_memory {
	struct remote_memory interface;
	pid_t tid;
	bool was_refused;
};

static bool read_some(struct live_memory *memory, const struct remote_piece *pieces, size_t count)
{
	struct iovec here[PIECES_AT_A_TIME];
	struct iovec there[PIECES_AT_A_TIME];
	size_t size = 0;
	for (size_t i = 0; i < count; i++) {
		here[i] = (struct iovec){pieces[i].to, pieces[i].size};
		there[i].iov_len = pieces[i].size;
		memcpy(&there[i].iov_base, &(uintptr_t){(uintptr_t)pieces[i].address},
		       sizeof there[i].iov_base);
		size += pieces[i].size;
	}
	ssize_t got = process_vm_readv(memory->tid, here, count, there, count, 0);
	memory->was_refused = memory->was_refused || (got < 0 && errno == EPERM);
	return got >= 0 && (size_t)got == size;
}

static bool read_memory(struct remote_memory *memory, const struct remote_piece *pieces,
			size_t count)
{
	for (size_t done = 0; done < count; done += PIECES_AT_A_TIME)
		if (!read_some((struct live_memory *)memory, pieces + done,
			       MIN_OF(count - done, PIECES_AT_A_TIME)))
			return false;
	return true;
}

static uint32_t own_id_of(struct script_reader *reader, const struct interpreted_process *process,
			  uint32_t tid)
{
	uint64_t key = (uint64_t)process->number << 32 | tid;
	uint32_t id = process->is_nested ? id_map_find(&reader->own_ids, key) : tid;
	if (id != 0)
		return id;
	if (reader->own_ids.count > MOST_IDS)
		id_map_free(&reader->own_ids);
	pid_list ids = procfs_ids((pid_t)tid);
	id = id_map_intern(&reader->own_ids, key, ids.count > 0 ? (uint32_t)array_last(&ids) : tid);
	array_free(&ids);
	return id;
}

static uint32_t parent_of(uint32_t pid)
{
	long parent = procfs_status((pid_t)pid, "PPid");
	return parent > 0 ? (uint32_t)parent : UINT32_MAX;
}

/* A process may have its first samples before the record of its fork has been collected. Its
 * parent's interpreter is tried, which comes to nothing if it has since run another program. */
static bool find_process(struct script_reader *reader, uint32_t pid,
			 struct interpreted_process *process)
{
	if (!reader->interpreted || !interpreted_has_any(reader->interpreted))
		return false;
	if (interpreted_find(reader->interpreted, pid, process))
		return true;
	if (reader->parents.count > MOST_IDS)
		id_map_free(&reader->parents);
	uint32_t parent = id_map_find(&reader->parents, pid);
	if (parent == 0)
		parent = id_map_intern(&reader->parents, pid, parent_of(pid));
	return interpreted_find(reader->interpreted, parent, process);
}

static uint32_t index_of(const struct interpreter_kind *kind)
{
	uint32_t index = 0;
	while (index + 1 < INTERPRETER_KINDS && interpreter_kinds[index] != kind)
		index++;
	return index;
}

static void write_record(const struct interpreter *interpreter, struct script_moment moment,
			 struct text frames, struct buffer *out)
{
	_Static_assert(sizeof(struct script_record) +
				       DEEPEST_SCRIPT_STACK * sizeof(struct script_frame) <=
			       UINT16_MAX,
		       "a record has room for the deepest stack");
	struct script_record record = {
		{RECORD_SCRIPT, 0, (uint16_t)(sizeof record + frames.length)},
		moment.tid,
		index_of(interpreter->kind),
		moment.time,
		interpreter->loop_start + interpreter->bias,
		interpreter->loop_end + interpreter->bias};
	buffer_add(out, (struct text){(const char *)&record, sizeof record});
	buffer_add(out, frames);
}

void script_reader_read(struct script_reader *reader, struct script_moment moment,
			struct buffer *out)
{
	struct interpreted_process process;
	if (!find_process(reader, moment.pid, &process))
		return;
	const struct interpreter_kind *kind = process.interpreter.kind;
	void **own = &reader->readers[index_of(kind)];
	if (!*own)
		*own = kind->open_reader(interpreted_functions(reader->interpreted));
	struct live_memory memory = {{read_memory}, (pid_t)moment.tid};
	struct script_thread thread = {&process.interpreter, process.number,
				       own_id_of(reader, &process, moment.tid), &memory.interface,
				       (double)moment.time / 1e9};
	bool is_read = kind->read(*own, &thread, &reader->stack);
	struct text frames = {(const char *)reader->stack.at,
			      reader->stack.count * sizeof *reader->stack.at};
	if (memory.was_refused && process.pid == moment.pid)
		interpreted_note_refusal(reader->interpreted);
	else
		write_record(&process.interpreter, moment, is_read ? frames : TEXT(""), out);
}

void script_reader_miss(struct script_reader *reader, struct script_moment moment,
			struct buffer *out)
{
	struct interpreted_process process;
	if (find_process(reader, moment.pid, &process))
		write_record(&process.interpreter, moment, TEXT(""), out);
}

void script_reader_free(struct script_reader *reader)
{
	for (size_t i = 0; i < INTERPRETER_KINDS; i++)
		if (reader->readers[i])
			interpreter_kinds[i]->close_reader(reader->readers[i]);
	id_map_free(&reader->own_ids);
	id_map_free(&reader->parents);
	array_free(&reader->stack);
}
