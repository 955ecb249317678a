#include "perf/file/features.h"

#include <sys/utsname.h>

static struct utsname this_machine(void)
{
	struct utsname names = {0};
	uname(&names);
	return names;
}

void features_assume_this_machine(struct perf_decoder *decoder)
{
	struct utsname here = this_machine();
	decoder->architecture = architecture_named(here.machine);
}

bool features_wanted(uint64_t feature)
{
	return feature == FEATURE_BUILD_IDS || feature == FEATURE_HOST ||
	       feature == FEATURE_KERNEL_RELEASE || feature == FEATURE_ARCHITECTURE ||
	       feature == FEATURE_EVENT_NAMES;
}

/* A string here is its padded length and then its bytes. */
static const char *take_counted_string(struct fields *fields)
{
	struct fields padded = {take_bytes(fields, take_u32(fields)), false};
	const char *string = take_string(&padded);
	fields->overrun |= padded.overrun;
	return string;
}

static void take_build_ids(struct perf_decoder *decoder, struct fields *fields)
{
	while (fields->rest.length >= sizeof(struct record_header)) {
		size_t size = MAX_OF(record_header_of(fields->rest).size, (size_t)WORD);
		struct text entry = take_bytes(fields, size);
		if (!fields->overrun)
			machine_expect_build(&decoder->machine, entry);
	}
}

static void take_event_names(struct perf_decoder *decoder, struct fields *fields)
{
	uint32_t count = take_u32(fields);
	uint32_t attributes_size = take_u32(fields);
	for (size_t i = 0; i < count && !fields->overrun; i++) {
		take_bytes(fields, attributes_size);
		uint32_t id_count = take_u32(fields);
		const char *name = take_counted_string(fields);
		struct text ids = take_items(fields, id_count, WORD);
		size_t event = events_find(&decoder->events, word_at(ids, 0));
		events_rename(&decoder->events, id_count > 0 ? event : i, text_of(name));
	}
}

bool features_apply(struct perf_decoder *decoder, uint64_t feature, struct text bytes)
{
	struct fields fields = {bytes, false};
	struct file_search *search = &decoder->machine.modules.search;
	struct utsname here = this_machine();
	if (feature == FEATURE_BUILD_IDS)
		take_build_ids(decoder, &fields);
	else if (feature == FEATURE_EVENT_NAMES)
		take_event_names(decoder, &fields);
	else if (feature == FEATURE_HOST)
		search->other_host = strcmp(take_counted_string(&fields), here.nodename) != 0;
	else if (feature == FEATURE_KERNEL_RELEASE)
		search->other_kernel = strcmp(take_counted_string(&fields), here.release) != 0;
	else if (feature == FEATURE_ARCHITECTURE)
		decoder->architecture = architecture_named(take_counted_string(&fields));
	return !fields.overrun;
}
