#include "widgets/contrast.h"

#include "base/unicode.h"
#include "profile/tier.h"
#include "widgets/label.h"

/* The function's own name keeps so many cells, and what tells it apart needs so many. */
enum { FEWEST_FOR_FUNCTION = 6, FEWEST_FOR_DIFFERENCE = 3 };

/* Returns the first word of a name that is not the other's too, or nothing. */
static struct text differing_word(struct text name, struct text other)
{
	size_t start = text_common_prefix(name, other);
	bool within_word = (start < name.length && is_word_byte(name.at[start])) ||
			   (start < other.length && is_word_byte(other.at[start]));
	while (within_word && start > 0 && is_word_byte(name.at[start - 1]))
		start--;
	while (start < name.length && !is_word_byte(name.at[start]))
		start++;
	size_t end = start;
	while (end < name.length && is_word_byte(name.at[end]))
		end++;
	return text_from(text_before(name, end), start);
}

/* Appends a word that follows the function's name, in the marks that say what it is: a line, the
 * number of a lambda, a parameter of a template, or else an argument or a file. */
static void add_marked(struct buffer *out, struct text before, struct text word)
{
	int angles = 0;
	for (size_t i = 0; i < before.length; i++)
		angles += (before.at[i] == '<') - (before.at[i] == '>');
	if ((text_ends(before, ":") || text_ends(before, "#")) && text_all(word, is_digit))
		buffer_printf(out, "%c%.*s", before.at[before.length - 1], (int)word.length,
			      word.at);
	else
		buffer_printf(out, angles > 0 ? "<%.*s>" : "(%.*s)", (int)word.length, word.at);
}

static void add_cut(struct buffer *out, struct text text, int width)
{
	bool fits = unicode_width(text) <= width;
	buffer_add(out, fits ? text : unicode_prefix(text, width - 1));
	buffer_add(out, fits ? TEXT("") : TEXT("…"));
}

/* Returns false, and appends nothing, if there is no room for both. */
static bool add_both(struct buffer *out, struct text function, struct text difference,
		     bool difference_follows, int width)
{
	int least = MIN_OF(unicode_width(function), FEWEST_FOR_FUNCTION);
	int given = MIN_OF(unicode_width(difference), width - least);
	if (given < MIN_OF(unicode_width(difference), FEWEST_FOR_DIFFERENCE))
		return false;
	if (!difference_follows)
		add_cut(out, difference, given);
	add_cut(out, function, width - given);
	if (difference_follows)
		add_cut(out, difference, given);
	return true;
}

static bool add_with_difference(struct buffer *out, struct text name, struct text neighbour,
				int width)
{
	struct text word = differing_word(name, neighbour);
	if (word.length == 0)
		return false;
	struct text before = text_before(name, (size_t)(word.at - name.at));
	struct buffer function = {0};
	struct buffer difference = {0};
	label_fit(&function, name, 0, "");
	bool follows = text_contains(before, buffer_string(&function)) || text_ends(before, "#");
	if (follows)
		add_marked(&difference, before, word);
	else
		buffer_printf(&difference, "%.*s…", (int)word.length, word.at);
	bool added =
		add_both(out, buffer_text(&function), buffer_text(&difference), follows, width);
	buffer_free(&difference);
	buffer_free(&function);
	return added;
}

/* Appends a label that will be cut, with an ellipsis for the words that its neighbour's shares. */
static bool add_ending(struct buffer *out, struct text label, struct text neighbour, int width)
{
	struct buffer other = {0};
	label_fit(&other, neighbour, 0, "");
	size_t shared = text_common_prefix(label, buffer_text(&other));
	buffer_free(&other);
	bool alike = shared < label.length && shared >= unicode_prefix(label, width - 1).length;
	while (alike && shared > 0 && label.at[shared - 1] != '_' && label.at[shared - 1] != ':' &&
	       !(label.at[shared] >= 'A' && label.at[shared] <= 'Z'))
		shared--;
	if (!alike || shared <= 1)
		return false;
	buffer_add(out, TEXT("…"));
	buffer_add(out, text_from(label, shared));
	return true;
}

bool contrast_label(struct buffer *label, struct text name, struct text neighbour, int width,
		    const char *suffix)
{
	if (tier_same_function(name, neighbour))
		return false;
	struct buffer other = {0};
	bool replaced = false;
	if (label_is_like(name, neighbour, width, suffix))
		replaced = add_with_difference(&other, name, neighbour, width);
	else if (unicode_width(buffer_text(label)) > width)
		replaced = add_ending(&other, buffer_text(label), neighbour, width);
	if (replaced) {
		buffer_truncate(label, 0);
		buffer_add(label, buffer_text(&other));
		if (unicode_width(buffer_text(label)) + unicode_width(text_of(suffix)) <= width)
			buffer_add(label, text_of(suffix));
	}
	buffer_free(&other);
	return replaced;
}
