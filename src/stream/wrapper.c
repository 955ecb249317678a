/* The wrappers of text: byte-order marks, and lines that end in a carriage return alone. */
#include "stream/wrapper.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>

#ifdef STATIC_BINARY
/* glibc loads its UTF-16 converter from disk. This one is built in, and refuses surrogates. */
#define UTF16 "UCS-2"
#else
#define UTF16 "UTF-16"
#endif

static bool probe_utf8(struct text head)
{
	return text_starts(head, "\xef\xbb\xbf");
}

static struct stream *unwrap_utf8(struct stream *wrapped)
{
	stream_skip(wrapped, 3);
	return wrapped;
}

static bool probe_utf16(struct text head)
{
	return text_starts(head, "\xff\xfe") || text_starts(head, "\xfe\xff");
}

static size_t pull_utf16(struct stream *stream, char *to, size_t room)
{
	size_t left = room;
	bool invalid = false;
	do {
		struct text wide = stream_peek(stream->below);
		char *from = (char *)wide.at;
		size_t unread = wide.length;
		invalid = iconv(stream->state, &from, &unread, &to, &left) == (size_t)-1 &&
			  errno == EILSEQ;
		stream_skip(stream->below, wide.length - unread);
	} while (left == room && !invalid && stream_fill(stream->below));

	if (left == room && stream_peek(stream->below).length > 0)
		error_set(stream->error, "%s " UTF16 " text; save it as UTF-8",
			  invalid ? "invalid" : "truncated");
	return room - left;
}

static void close_utf16(void *converter)
{
	iconv_close(converter);
}

static struct stream *unwrap_utf16(struct stream *wrapped)
{
	static const struct stream_kind kind = {pull_utf16, close_utf16};
	bool little = text_starts(stream_peek(wrapped), "\xff");
	iconv_t converter = iconv_open("UTF-8", little ? UTF16 "LE" : UTF16 "BE");
	stream_skip(wrapped, 2);
	if ((intptr_t)converter != -1)
		return stream_over(wrapped, &kind, converter);
	error_set(wrapped->error, "this system cannot convert UTF-16; save it as UTF-8");
	return wrapped;
}

const struct wrapper wrapper_utf8_bom = {
	.title = "UTF-8 text",
	.probe = probe_utf8,
	.unwrap = unwrap_utf8,
};

const struct wrapper wrapper_utf16 = {
	.title = "UTF-16 text",
	.probe = probe_utf16,
	.unwrap = unwrap_utf16,
};

static bool probe_returns(struct text head)
{
	return !text_contains(head, "\n") && text_contains(text_trim(head), "\r");
}

static size_t pull_returns(struct stream *stream, char *to, size_t room)
{
	if (stream_peek(stream->below).length == 0)
		stream_fill(stream->below);
	struct text bytes = stream_peek(stream->below);
	size_t length = MIN_OF(bytes.length, room);
	for (size_t i = 0; i < length; i++)
		to[i] = (char)(bytes.at[i] == '\r' ? '\n' : bytes.at[i]);
	stream_skip(stream->below, length);
	return length;
}

static struct stream *unwrap_returns(struct stream *wrapped)
{
	static const struct stream_kind kind = {pull_returns, free};
	return stream_over(wrapped, &kind, NULL);
}

const struct wrapper wrapper_carriage_return = {
	.title = "text with carriage returns",
	.probe = probe_returns,
	.unwrap = unwrap_returns,
};

const struct wrapper *wrapper_find(struct text head)
{
	static const struct wrapper *const wrappers[] = {&wrapper_utf8_bom, &wrapper_utf16,
							 &wrapper_gzip, &wrapper_xz, &wrapper_zstd};
	for (size_t i = 0; i < COUNT_OF(wrappers); i++)
		if (wrappers[i]->probe(head))
			return wrappers[i];
	return NULL;
}
