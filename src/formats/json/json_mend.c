#include "formats/json/json_mend.h"

#include <stdio.h>

/* An escape is at most `\uXXXX`. A block is what the compiler can look at in a few instructions. */
enum { LONGEST_ESCAPE = 6, BLOCK = 32 };

struct mender {
	bool in_string;
	struct text rest; /* of the input that has arrived */
	char *to;
};

static void copy(struct mender *mender, size_t length)
{
	memcpy(mender->to, mender->rest.at, length);
	mender->to += length;
	mender->rest = text_from(mender->rest, length);
}

/* Nearly every block has no byte that might need mending. Copies the next if it is such a one. */
static bool copy_plain_block(struct mender *mender)
{
	if (mender->rest.length < BLOCK)
		return false;
	const unsigned char *bytes = (const unsigned char *)mender->rest.at;
	unsigned char quotes = 0;
	unsigned char doubtful = 0;
	for (size_t i = 0; i < BLOCK; i++) {
		quotes ^= bytes[i] == '"';
		doubtful |= (bytes[i] < ' ') | (bytes[i] == '\\');
	}
	if (doubtful)
		return false;
	mender->in_string ^= quotes;
	copy(mender, BLOCK);
	return true;
}

/* `after` follows a backslash. Input that ends within an escape is cut off, and left as it is. */
static bool continues_escape(struct text after)
{
	if (text_starts(after, "u"))
		return after.length < LONGEST_ESCAPE - 1 ||
		       text_all(text_from(text_before(after, LONGEST_ESCAPE - 1), 1), is_hex_digit);
	return after.length == 0 || (after.at[0] != '\0' && strchr("\"\\/bfnrt", after.at[0]));
}

static void mend_byte(struct mender *mender)
{
	unsigned char byte = (unsigned char)mender->rest.at[0];
	if (!mender->in_string || (byte >= ' ' && byte != '\\')) {
		mender->in_string ^= byte == '"';
		copy(mender, 1);
	} else if (byte == '\\' && continues_escape(text_from(mender->rest, 1))) {
		copy(mender, MIN_OF(mender->rest.length, 2));
	} else {
		mender->to += snprintf(mender->to, LONGEST_ESCAPE + 1, "\\u%04x", byte);
		mender->rest = text_from(mender->rest, 1);
	}
}

static size_t pull(struct stream *stream, char *to, size_t room)
{
	struct mender *mender = stream->state;
	struct stream *raw = stream->below;
	while (stream_peek(raw).length <= LONGEST_ESCAPE && stream_fill(raw))
		continue;
	/* The last few bytes wait for what follows them, since they may start an escape. */
	size_t waiting = raw->ended ? 0 : LONGEST_ESCAPE;
	const char *full = to + room - (size_t)(BLOCK + 1) * LONGEST_ESCAPE;
	mender->rest = stream_peek(raw);
	mender->to = to;
	while (mender->rest.length > waiting && mender->to < full)
		if (!copy_plain_block(mender))
			for (size_t i = 0; i < BLOCK && mender->rest.length > waiting; i++)
				mend_byte(mender);
	stream_skip(raw, stream_peek(raw).length - mender->rest.length);
	return (size_t)(mender->to - to);
}

struct stream *json_mend(struct stream *raw)
{
	static const struct stream_kind kind = {pull, free};
	return stream_over(raw, &kind, xcalloc(1, sizeof(struct mender)));
}
