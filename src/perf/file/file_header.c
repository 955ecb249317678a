#include "perf/file/file_header.h"

#include <inttypes.h>

#include "perf/file/features.h"

/* The words of the header. A section is its offset and then its size. */
enum { HEADER_EVENT_SIZE = 2, HEADER_EVENTS = 3, HEADER_DATA = 5, HEADER_FEATURES = 9 };
enum { SECTION_BYTES = 2 * WORD, SECTION_LIMIT = 256 * MIB };

/* Each costs a read of its ids. No machine counts more at once. */
enum { EVENT_LIMIT = 1 << 14 };

struct section {
	uint64_t offset, size;
};

struct container {
	struct perf_file *perf;
	struct stream *file;
	off_t start;
	uint64_t size;
};

static struct section section_at(struct text words, size_t index)
{
	return (struct section){word_at(words, index), word_at(words, index + 1)};
}

static bool lies_within(const struct container *container, struct section section)
{
	return section.offset <= container->size &&
	       section.size <= container->size - section.offset;
}

/* Replaces the buffer's contents. False if the file does not hold all of the section. */
static bool read_section(const struct container *container, struct section section,
			 struct buffer *out)
{
	buffer_truncate(out, 0);
	if (!lies_within(container, section) || section.size > SECTION_LIMIT)
		return false;
	off_t from = container->start + (off_t)section.offset;
	struct stream *slice = file_slice(container->file, from, from + (off_t)section.size,
					  container->file->error);
	struct text bytes;
	bool whole = stream_whole(slice, SECTION_LIMIT, &bytes);
	if (whole)
		buffer_add(out, bytes);
	stream_close(slice);
	return whole;
}

/* Each entry is an event's attributes, and then the section of its ids. */
static bool read_events(const struct container *container, struct text header)
{
	uint64_t size = word_at(header, HEADER_EVENT_SIZE);
	struct section section = section_at(header, HEADER_EVENTS);
	struct buffer entries = {0};
	struct buffer ids = {0};
	bool sound = size > SECTION_BYTES && section.size >= size &&
		     section.size / size <= EVENT_LIMIT &&
		     read_section(container, section, &entries);
	struct fields fields = {buffer_text(&entries), false};
	while (sound && fields.rest.length >= size) {
		struct text attributes = take_bytes(&fields, size - SECTION_BYTES);
		struct section id_section = section_at(take_bytes(&fields, SECTION_BYTES), 0);
		sound = read_section(container, id_section, &ids) &&
			events_add(&container->perf->decoder->events, attributes,
				   buffer_text(&ids));
	}
	buffer_free(&entries);
	buffer_free(&ids);
	return sound || error_set(container->file->error,
				  "byte %" PRIu64 ": the list of events is damaged or cut short, "
				  "and no sample can be read without it",
				  MIN_OF(section.offset, container->size));
}

/* After the data comes a section for each bit of `present`. Only the first 64 features are read,
 * since none beyond them is in use. */
static bool read_features(const struct container *container, uint64_t offset, uint64_t present)
{
	struct buffer table = {0};
	struct buffer bytes = {0};
	struct section sections = {offset, bit_count(present) * SECTION_BYTES};
	bool sound = read_section(container, sections, &table);
	struct fields fields = {buffer_text(&table), false};
	for (unsigned feature = 0; fields.rest.length > 0; feature++) {
		if (!(present >> feature & 1))
			continue;
		struct section section = section_at(take_bytes(&fields, SECTION_BYTES), 0);
		if (features_wanted(feature))
			sound &= read_section(container, section, &bytes) &&
				 features_apply(container->perf->decoder, feature,
						buffer_text(&bytes));
	}
	buffer_free(&table);
	buffer_free(&bytes);
	return sound;
}

/* perf writes the size of the data, and the features, only as it ends. */
static void read_tail(const struct container *container, struct section *data, uint64_t features)
{
	struct perf_file *perf = container->perf;
	struct reader *reader = perf->reader;
	perf->known_cut = data->size == 0 || !lies_within(container, *data);
	if (data->size == 0)
		reader_warn_of_loss(
			reader,
			"the recording is unfinished: perf is still writing it, or was killed");
	else if (perf->known_cut)
		reader_warn_of_loss(
			reader,
			"the file is cut short at byte %" PRIu64 ", with %.0f%% of its records",
			container->size,
			100 * (double)(container->size - data->offset) / (double)data->size);
	else if (read_features(container, data->offset + data->size, features))
		return;
	else
		reader_warn(reader,
			    "the file is damaged or cut short after byte %" PRIu64
			    ", where it names its events and builds",
			    data->offset + data->size);
	reader_advise(reader,
		      perf->known_cut ? "the samples so far are shown" : "every sample is shown");
	if (perf->known_cut)
		data->size = container->size - data->offset;
}

bool file_header_read(struct perf_file *perf, struct stream *file, struct file_layout *layout)
{
	struct container container = {perf, file};
	off_t end = 0;
	file_extent(file, &container.start, &end);
	container.size = (uint64_t)(end - container.start);
	struct text header = stream_peek(file);
	struct section data = section_at(header, HEADER_DATA);
	uint64_t features = word_at(header, HEADER_FEATURES);
	if (!read_events(&container, header))
		return false;
	if (data.offset > container.size)
		return error_set(file->error,
				 "the file ends at byte %" PRIu64 ", before its records",
				 container.size);
	if (features >> FEATURE_AUXTRACE & 1)
		perf->undecodable = "a hardware trace (AUX)";
	read_tail(&container, &data, features);
	layout->data_from = container.start + (off_t)data.offset;
	layout->data_to = layout->data_from + (off_t)data.size;
	layout->has_siblings = features >> FEATURE_DIRECTORY & 1;
	return !stream_failed(file);
}
