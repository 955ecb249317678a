#include "report/outlet.h"

#include "base/unicode.h"
#include "widgets/contrast.h"
#include "widgets/label.h"

/* A line wraps rather than leave a name fewer cells. */
enum { LEAST_ROOM = 12 };

static int room_from(struct outlet outlet, int column)
{
	return MAX_OF(outlet.width - column, LEAST_ROOM);
}

static void add_escaped(struct buffer *out, struct outlet outlet, struct text text)
{
	for (size_t at; !outlet.unicode && (at = text_find(text, "…")) < text.length;) {
		unicode_escape(out, text_before(text, at));
		buffer_add_byte(out, '~');
		text = text_from(text, at + strlen("…"));
	}
	unicode_escape(out, text);
}

void outlet_add_text(struct buffer *out, struct outlet outlet, int column, struct text text)
{
	int room = room_from(outlet, column);
	if (outlet.width == 0) {
		unicode_escape(out, text);
	} else if (unicode_prefix(text, room).length == text.length) {
		add_escaped(out, outlet, text);
	} else {
		add_escaped(out, outlet, unicode_prefix(text, room - 1));
		add_escaped(out, outlet, TEXT("…"));
	}
}

void outlet_add_name(struct buffer *out, struct outlet outlet, int column, struct text name,
		     struct text rival)
{
	if (outlet.width == 0) {
		unicode_escape(out, name);
		return;
	}
	struct buffer label = {0};
	label_fit(&label, name, room_from(outlet, column), "");
	if (rival.length > 0)
		contrast_label(&label, name, rival, room_from(outlet, column), "");
	outlet_add_text(out, outlet, column, buffer_text(&label));
	buffer_free(&label);
}
