#include "record/ring.h"

#include <sys/mman.h>
#include <unistd.h>

#include "perf/wire.h"

static size_t page_size(void)
{
	return (size_t)sysconf(_SC_PAGESIZE);
}

bool ring_map(struct ring *ring, int event, size_t size)
{
	void *pages = mmap(NULL, page_size() + size, PROT_READ | PROT_WRITE, MAP_SHARED, event, 0);
	if (pages == MAP_FAILED)
		return false;
	*ring = (struct ring){pages, (const char *)pages + page_size(), size};
	return true;
}

void ring_unmap(struct ring *ring)
{
	munmap(ring->control, page_size() + ring->size);
	buffer_free(&ring->wrapped);
}

/* Records are whole words, so a header is never split. */
static struct text record_at(struct ring *ring, size_t offset)
{
	struct text to_end = {ring->records + offset, ring->size - offset};
	size_t length = record_header_of(to_end).size;
	if (length <= to_end.length)
		return text_before(to_end, length);
	buffer_truncate(&ring->wrapped, 0);
	buffer_add(&ring->wrapped, to_end);
	buffer_add(&ring->wrapped, (struct text){ring->records, length - to_end.length});
	return buffer_text(&ring->wrapped);
}

bool ring_drain(struct ring *ring, void (*take)(void *context, struct text record), void *context)
{
	uint64_t head = __atomic_load_n(&ring->control->data_head, __ATOMIC_ACQUIRE);
	bool was_over_half_full = head - ring->control->data_tail > ring->size / 2;
	for (uint64_t tail = ring->control->data_tail; tail < head;) {
		struct text record = record_at(ring, (size_t)(tail % ring->size));
		take(context, record);
		tail += record.length;
		__atomic_store_n(&ring->control->data_tail, tail, __ATOMIC_RELEASE);
	}
	return was_over_half_full;
}

static void copy_word(const struct ring *ring, uint64_t position, void *to)
{
	memcpy(to, ring->records + position % ring->size, WORD);
}

/* The kernel writes over a record only after going round, and no record takes half of the ring. */
static bool is_recent(const struct ring *ring, uint64_t position)
{
	return __atomic_load_n(&ring->control->data_head, __ATOMIC_ACQUIRE) - position <=
	       ring->size / 2;
}

void ring_glimpse(const struct ring *ring, uint64_t *cursor, ring_glimpses *samples)
{
	uint64_t head = __atomic_load_n(&ring->control->data_head, __ATOMIC_ACQUIRE);
	samples->count = 0;
	struct record_header header = {0};
	for (uint64_t at = *cursor; at < head && is_recent(ring, *cursor);
	     at += MAX_OF(header.size / WORD, 1) * (uint64_t)WORD) {
		struct ring_glimpse sample;
		copy_word(ring, at, &header);
		copy_word(ring, at + 2 * (uint64_t)WORD, &sample);
		copy_word(ring, at + 3 * (uint64_t)WORD, &sample.time);
		if (header.type == RECORD_SAMPLE)
			array_push(samples, sample);
	}
	if (!is_recent(ring, *cursor))
		samples->count = 0;
	*cursor = head;
}
