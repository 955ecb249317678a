#include "state/line_edit.h"

#include "base/unicode.h"

enum { LENGTH_LIMIT = 4096 };

static size_t line_start(const struct line_edit *line_edit)
{
	(void)line_edit;
	return 0;
}

static size_t line_end(const struct line_edit *line_edit)
{
	return line_edit->line.bytes.count;
}

static size_t character_before(const struct line_edit *line_edit)
{
	return line_edit->caret > 0
		       ? unicode_previous(buffer_text(&line_edit->line), line_edit->caret)
		       : 0;
}

static size_t character_after(const struct line_edit *line_edit)
{
	struct text rest = text_from(buffer_text(&line_edit->line), line_edit->caret);
	return line_edit->caret + (rest.length > 0 ? unicode_first(rest).length : 0);
}

static bool separates_words(char c)
{
	return strchr(" |:./;", c) != NULL;
}

static size_t word_before(const struct line_edit *line_edit)
{
	const char *line = buffer_string(&line_edit->line);
	size_t at = line_edit->caret;
	while (at > 0 && separates_words(line[at - 1]))
		at--;
	while (at > 0 && !separates_words(line[at - 1]))
		at--;
	return at;
}

static size_t word_after(const struct line_edit *line_edit)
{
	const char *line = buffer_string(&line_edit->line);
	size_t at = line_edit->caret;
	while (at < line_end(line_edit) && separates_words(line[at]))
		at++;
	while (at < line_end(line_edit) && !separates_words(line[at]))
		at++;
	return at;
}

/* Each key moves the caret somewhere, or erases up to there. */
static const struct {
	const char *key;
	size_t (*target)(const struct line_edit *line_edit);
	bool erases;
} edits[] = {
	{"Left", character_before, false},
	{"C-b", character_before, false},
	{"Right", character_after, false},
	{"C-f", character_after, false},
	{"Home", line_start, false},
	{"C-a", line_start, false},
	{"End", line_end, false},
	{"C-e", line_end, false},
	{"C-Left", word_before, false},
	{"C-Right", word_after, false},
	{"Backspace", character_before, true},
	{"Delete", character_after, true},
	{"C-d", character_after, true},
	{"C-w", word_before, true},
	{"C-u", line_start, true},
	{"C-k", line_end, true},
	{"M-b", word_before, false},
	{"M-f", word_after, false},
	{"M-d", word_after, true},
	{"M-Backspace", word_before, true},
};

static void replace(struct line_edit *line_edit, size_t from, size_t to, struct text with)
{
	struct text old = buffer_text(&line_edit->line);
	struct buffer line = {0};
	buffer_add(&line, text_before(old, from));
	buffer_add(&line, with);
	buffer_add(&line, text_from(old, to));
	buffer_free(&line_edit->line);
	line_edit->line = line;
	line_edit->caret = from + with.length;
}

void line_edit_insert(struct line_edit *line_edit, struct text text)
{
	if (line_end(line_edit) + text.length <= LENGTH_LIMIT)
		replace(line_edit, line_edit->caret, line_edit->caret, text);
}

static void recall(struct line_edit *line_edit, size_t back)
{
	if (line_edit->recalled == 0) {
		free(line_edit->draft);
		line_edit->draft = xstrdup(buffer_string(&line_edit->line));
	}
	line_edit->recalled = back;
	const char *line = back == 0 ? line_edit->draft
				     : line_edit->history.at[line_edit->history.count - back];
	replace(line_edit, 0, line_end(line_edit), text_of(line));
}

bool line_edit_knows_key(const char *key)
{
	for (size_t i = 0; i < COUNT_OF(edits); i++)
		if (strcmp(key, edits[i].key) == 0)
			return true;
	return false;
}

bool line_edit_key(struct line_edit *line_edit, const char *key)
{
	for (size_t i = 0; i < COUNT_OF(edits); i++) {
		if (strcmp(key, edits[i].key) != 0)
			continue;
		size_t target = edits[i].target(line_edit);
		if (edits[i].erases)
			replace(line_edit, MIN_OF(target, line_edit->caret),
				MAX_OF(target, line_edit->caret), TEXT(""));
		else
			line_edit->caret = target;
		return true;
	}
	bool older = strcmp(key, "Up") == 0 || strcmp(key, "C-p") == 0;
	bool newer = strcmp(key, "Down") == 0 || strcmp(key, "C-n") == 0;
	if (older && line_edit->recalled < line_edit->history.count)
		recall(line_edit, line_edit->recalled + 1);
	else if (newer && line_edit->recalled > 0)
		recall(line_edit, line_edit->recalled - 1);
	return older || newer;
}

void line_edit_remember(struct line_edit *line_edit)
{
	const char *line = buffer_string(&line_edit->line);
	if (*line &&
	    (line_edit->history.count == 0 || strcmp(array_last(&line_edit->history), line) != 0))
		array_push(&line_edit->history, xstrdup(line));
}

void line_edit_reset(struct line_edit *line_edit)
{
	buffer_truncate(&line_edit->line, 0);
	line_edit->caret = line_edit->recalled = 0;
}

void line_edit_free(struct line_edit *line_edit)
{
	string_list_free(&line_edit->history);
	buffer_free(&line_edit->line);
	free(line_edit->draft);
}

bool line_edit_is_cancelled_by(const struct line_edit *line_edit, const char *key)
{
	return strcmp(key, "Escape") == 0 || strcmp(key, "C-c") == 0 || strcmp(key, "C-g") == 0 ||
	       (strcmp(key, "Backspace") == 0 && line_edit->line.bytes.count == 0);
}
