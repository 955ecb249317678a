#include "interpreters/cpython/python_frames.h"

/* From 3.14, the lowest bits of the pointer to a frame's code say how it is counted. */
enum { TAG_BITS = 3 };

static struct python_top top_of_call(const struct python_layout *layout, struct remote_pages *pages,
				     uint64_t call)
{
	return (struct python_top){call,
				   call != 0 ? remote_word(pages, call + layout->call_frame) : 0};
}

struct python_top python_frames_top(const struct python_layout *layout, struct remote_pages *pages,
				    uint64_t state)
{
	if (layout->thread_frame != 0)
		return (struct python_top){0, remote_word(pages, state + layout->thread_frame)};
	return top_of_call(layout, pages, remote_word(pages, state + layout->thread_call));
}

/* Gives the frames since the last call of the loop their anchor. A caller's lies higher. */
static bool anchor(python_frames *frames, size_t *anchored, uint64_t address)
{
	if (*anchored > 0 && frames->at[*anchored - 1].anchor >= address)
		return false;
	for (; *anchored < frames->count; ++*anchored)
		frames->at[*anchored].anchor = address;
	return true;
}

bool python_frames_walk(const struct python_layout *layout, struct remote_pages *pages,
			struct python_top top, python_frames *frames)
{
	frames->count = 0;
	size_t anchored = 0;
	bool sound = true;
	for (size_t steps = 0; top.frame != 0 && sound && !pages->failed; steps++) {
		uint64_t frame = top.frame;
		uint8_t owner = remote_byte(pages, frame + layout->frame_owner);
		uint64_t previous = top.frame = remote_word(pages, frame + layout->frame_previous);
		if (steps == 2 * (size_t)DEEPEST_SCRIPT_STACK ||
		    frames->count == DEEPEST_SCRIPT_STACK)
			return false;
		if (owner >= PYTHON_OWNED_BY_LOOP) {
			sound = layout->frame_is_entry == 0 &&
				(anchored == frames->count || anchor(frames, &anchored, frame));
			continue;
		}
		array_push(frames, (struct python_frame){
					   remote_word(pages, frame + layout->frame_code) &
						   ~(uint64_t)TAG_BITS,
					   remote_word(pages, frame + PYTHON_FRAME_INSTRUCTION),
					   .is_generator = owner == PYTHON_OWNED_BY_GENERATOR});
		if (layout->frame_is_entry != 0 &&
		    remote_byte(pages, frame + layout->frame_is_entry)) {
			sound = anchor(frames, &anchored, top.call);
			top = top_of_call(layout, pages,
					  remote_word(pages, top.call + layout->call_previous));
			sound = sound && top.frame == previous;
		}
	}
	return sound && !pages->failed && anchored == frames->count;
}
