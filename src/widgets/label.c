#include "widgets/label.h"

#include "base/buffer.h"
#include "base/unicode.h"
#include "profile/languages.h"
#include "profile/location.h"
#include "profile/stand_in.h"
#include "profile/thread_state.h"
#include "profile/tier.h"

/* Only so much of a name is looked at, so that a frame's cost has a bound. */
enum { LONGEST_NAME = 8192 };

enum form {
	FORM_WHOLE,
	FORM_NO_ARGUMENTS,
	FORM_NO_TEMPLATES,
	FORM_NO_PACKAGE,
	FORM_NO_LOCATION,
	FORM_BARE,
	FORM_COUNT
};

/* Just past the bracket that closes the one at `at`, or the end if a tool cut the name short. */
static size_t group_end(struct text name, size_t at, const char brackets[2])
{
	size_t open = 0;
	for (; at < name.length; at++) {
		open += name.at[at] == brackets[0];
		if (name.at[at] == brackets[1] && name.at[at - 1] != '-' && --open == 0)
			return at + 1;
	}
	return name.length;
}

/* Returns the length of the separator before a group that is no scope, and else 0. Rust has
 * `sort::<T>`, though `slice::<impl T>::sort` loses nothing of note. Python has `f.<locals>.g`. */
static size_t joint_length(struct text name, size_t at)
{
	if (name.at[at] == '<' && text_ends(text_before(name, at), "::"))
		return strlen("::");
	return text_starts(text_from(name, at - 1), ".<locals>");
}

/* Drops each bracketed group that hangs on a word, or on Rust's `::`. One that stands alone is a
 * name itself: `(anonymous namespace)`, Go's `(*T)`, Python's `<module>`. */
static void add_without_groups(struct buffer *out, struct text name, const char brackets[2])
{
	size_t kept_from = 0;
	for (size_t at = 1; at < name.length; at++) {
		const char *bracket = memchr(name.at + at, brackets[0], name.length - at);
		if (!bracket)
			break;
		at = (size_t)(bracket - name.at);
		size_t joint = joint_length(name, at);
		bool attached = is_word_byte(name.at[at - 1]) || name.at[at - 1] == '>' ||
				name.at[at - 1] == ')' || (joint > 0 && at - joint >= kept_from);
		if (attached && !text_ends(text_before(name, at), "operator")) {
			buffer_add(out, text_from(text_before(name, at - joint), kept_from));
			kept_from = group_end(name, at, brackets);
			at = kept_from - 1;
		}
	}
	buffer_add(out, text_from(name, kept_from));
}

/* The length of the scope separator at an offset, or 0. */
static size_t separator_at(struct text name, size_t at)
{
	struct text rest = text_from(name, at);
	size_t length = 0;
	if (text_starts(rest, "::") || text_starts(rest, ":.") || text_starts(rest, ";."))
		length = text_starts(rest, ":::") ? 3 : 2;
	else if (rest.at[0] == '`' || rest.at[0] == '\\')
		length = 1;
	else if (rest.at[0] == '#' || rest.at[0] == '/')
		length = rest.length > 1 && !is_digit(rest.at[1]);
	else if (rest.at[0] == '.')
		length = !languages_is_suffix(
			text_take_until(&(struct text){rest.at + 1, rest.length - 1}, '.'));
	return at > 0 && length < rest.length ? length : 0;
}

/* Where the last two parts of a scoped name start, and where the first ends. */
struct scopes {
	size_t function, owner;
	size_t package_end;
};

static struct scopes scopes_of(struct text name)
{
	struct scopes scopes = {0};
	size_t open = 0;
	for (size_t at = 0; at < name.length; at++) {
		char c = name.at[at];
		if (is_word_byte(c))
			continue;
		open += c == '(' || c == '<' || c == '[' || c == '{';
		open -= open > 0 && (c == ')' || c == '>' || c == ']' || c == '}');
		size_t length = open == 0 ? separator_at(name, at) : 0;
		if (length == 0)
			continue;
		if (c == '/' || scopes.package_end == 0)
			scopes.package_end = at;
		if (!languages_is_nameless(text_from(name, at + length))) {
			scopes.owner = c == '/' ? at + length : scopes.function;
			scopes.function = at + length;
		}
		at += length - 1;
	}
	return scopes;
}

/* Rust ends a symbol with `::h` and sixteen hexadecimal digits. */
static struct text without_hash(struct text name)
{
	enum { HASH = 19 };
	struct text tail = text_from(name, name.length > HASH ? name.length - HASH : 0);
	bool hashed = name.length > HASH && text_starts(tail, "::h") &&
		      text_all(text_from(tail, 3), is_hex_digit);
	return hashed ? text_before(name, name.length - HASH) : name;
}

/* What a name holds outside its brackets. */
struct spelling {
	bool quote;
	bool several_words;
	size_t slashes;
	bool other_separator; /* of scopes */
};

static bool opens(char c)
{
	return c == '(' || c == '<' || c == '[' || c == '{';
}

static struct spelling spelling_of(struct text name)
{
	struct spelling spelling = {0};
	size_t depth = 0;
	for (size_t at = 0; at < name.length; at++) {
		char c = name.at[at];
		depth += opens(c);
		depth -= depth > 0 && (c == ')' || c == '>' || c == ']' || c == '}');
		if (depth > 0)
			continue;
		spelling.quote |= c == '"';
		spelling.several_words |=
			c == ' ' && at + 1 < name.length && !opens(name.at[at + 1]);
		spelling.slashes += c == '/';
		spelling.other_separator |= c == '.' || c == '#' || c == '\\';
	}
	return spelling;
}

/* Functions have blanks too: after a return type, before `const`, and in Ruby's `block in f`. */
static bool has_function_syntax(struct text name)
{
	bool has_arguments = text_ends(name, ")") && !text_contains(name, " (");
	return has_arguments || text_ends(name, " const") || text_contains(name, "::") ||
	       text_contains(name, "`") || text_contains(name, " in ");
}

/* Whether the name reads as a process's or a thread's, such as `process 1:"python3 app.py"`. The
 * dots and slashes of those separate no scopes. Folded stacks do not say which frames they are, so
 * the spelling decides. */
static bool is_task_name(struct text name)
{
	struct spelling spelling = spelling_of(name);
	if (spelling.quote)
		return !text_contains(name, "operator\"");
	/* The kernel's threads are named like `kworker/u8:2`. */
	bool kernel_thread = spelling.slashes == 1 && !spelling.other_separator;
	return (spelling.several_words || kernel_thread) && !has_function_syntax(name);
}

static bool ends_word(char c)
{
	return c == ' ' || c == '"' || c == '\'' || c == '=';
}

static bool is_path(struct text word)
{
	return !text_ends(word, "/") && (text_starts(word, "/") || text_starts(word, "./") ||
					 text_starts(word, "../") || text_starts(word, "~/"));
}

/* Appends the name without the folders of any paths in it. */
static void add_task_name(struct buffer *out, struct text name)
{
	while (name.length > 0) {
		size_t end = 1;
		while (end < name.length && !ends_word(name.at[end - 1]) &&
		       !ends_word(name.at[end]))
			end++;
		struct text word = text_before(name, end);
		buffer_add(out, is_path(word) ? text_basename(word) : word);
		name = text_from(name, end);
	}
}

static struct text without_ending(struct text text, const char *ending)
{
	return text_ends(text, ending) ? text_before(text, text.length - strlen(ending)) : text;
}

/* Appends Rust's `<Type as Trait>::method` as `Type::method`, and any other name as it is. A type
 * such as `str` or `T` says less than the trait, which then takes its place. */
static void add_with_one_owner(struct buffer *out, struct text name)
{
	size_t end = text_starts(name, "<") ? group_end(name, 0, "<>") : name.length;
	if (end < name.length && text_starts(text_from(name, end), "::")) {
		struct text both = text_from(text_before(name, end - 1), 1);
		struct text type = text_before(both, text_find(both, " as "));
		bool by_trait = type.length < both.length && !text_contains(type, "::");
		buffer_add(out, by_trait ? text_from(both, type.length + strlen(" as ")) : type);
		name = text_from(name, end);
	}
	buffer_add(out, name);
}

static void add_function(struct buffer *out, struct text function, enum form form)
{
	if (is_task_name(function)) {
		add_task_name(out, function);
		return;
	}
	struct buffer steps[4] = {0};
	add_without_groups(&steps[0], without_hash(function), "()");
	struct text text = without_ending(buffer_text(&steps[0]), " const");
	if (form >= FORM_NO_TEMPLATES) {
		add_without_groups(&steps[1], text, "<>");
		add_without_groups(&steps[2], buffer_text(&steps[1]), "[]");
		text = buffer_text(&steps[2]);
		/* Every lambda of C++ is called that. */
		if (text_ends(text, "}::operator()"))
			text = without_ending(text, "::operator()");
	}
	if (form >= FORM_NO_PACKAGE) {
		add_with_one_owner(&steps[3], text);
		text = buffer_text(&steps[3]);
		struct scopes scopes = scopes_of(text);
		text = text_from(text, form == FORM_BARE ? scopes.function : scopes.owner);
	}
	buffer_add(out, text);
	for (size_t i = 0; i < COUNT_OF(steps); i++)
		buffer_free(&steps[i]);
}

/* Frames may be files or modules, whose dots separate no scopes. */
static bool is_file_name(struct text name)
{
	struct text base = text_basename(name);
	bool is_module = text_ends(base, ".so") || text_ends(base, ".ko");
	if ((is_module || language_of_file(base)) &&
	    (base.length < name.length || text_find(base, ".") == text_find_last(base, '.')))
		return !text_contains(name, " ") && !text_contains(name, "(");
	return text_contains(base, ".so.") && is_digit(base.at[base.length - 1]);
}

static void add_place(struct buffer *out, const struct location *location, enum form form)
{
	buffer_add(out, form == FORM_WHOLE ? location->file : text_basename(location->file));
	buffer_add(out, location->line_text);
}

static void add_located(struct buffer *out, const struct location *location, enum form form)
{
	struct text function = location->function;
	function = text_from(function, tier_v8_prefix(function).length);
	function = function.length > 0 ? function : TEXT("(anonymous)");
	bool has_place = location->file.length > 0;
	/* Only its place tells one of JavaScript's many nameless functions from the next. */
	if (has_place && text_is(function, "(anonymous)")) {
		buffer_add(out, form < FORM_NO_LOCATION ? TEXT("(anonymous) ") : TEXT(""));
		add_place(out, location, form);
		return;
	}
	add_function(out, function, form);
	if (has_place && form < FORM_NO_LOCATION) {
		buffer_add(out, TEXT(" ("));
		add_place(out, location, form);
		buffer_add(out, TEXT(")"));
	}
}

static void add_form(struct buffer *out, struct text name, enum form form)
{
	struct location location = location_parse(name);
	/* V8's prefix would hide the name from the eye, even where it fits. */
	if (form == FORM_WHOLE && tier_v8_prefix(name).length == 0) {
		buffer_add(out, name);
		return;
	}
	/* The colour says that it waits, so the room is for what it waits in. */
	if (text_starts(name, FRAME_WAITING ": ")) {
		buffer_add_byte(out, '[');
		buffer_add(out, text_from(name, strlen(FRAME_WAITING ": ")));
		return;
	}
	/* Only its address tells such a function from its neighbours. */
	struct text module = stand_in_module(name);
	if (module.length > 0) {
		buffer_add(out, text_from(text_before(name, name.length - 1), 1 + module.length));
		return;
	}
	if ((is_file_name(name) && !location.is_definition) ||
	    (location.file.at == location.function.at && location.file.length > 0)) {
		buffer_add(out, text_basename(name));
		return;
	}
	add_located(out, &location, form);
}

static bool add_form_within(struct buffer *out, struct text name, enum form form, int room)
{
	size_t start = out->bytes.count;
	add_form(out, name, form);
	struct text text = text_from(buffer_text(out), start);
	return unicode_prefix(text, room).length == text.length;
}

/* Does the job of label_fit(), and returns the form that it chose. */
static enum form add_fitted(struct buffer *out, struct text name, int width, const char *suffix)
{
	name = text_before(name, MIN_OF(name.length, LONGEST_NAME));
	size_t start = out->bytes.count;
	int room = width - unicode_width(text_of(suffix));
	/* Most boxes are narrow, so the shortest form is tried first. */
	if (!add_form_within(out, name, FORM_BARE, room))
		return FORM_BARE;
	enum form form = FORM_WHOLE;
	for (buffer_truncate(out, start); !add_form_within(out, name, form, room); form++)
		buffer_truncate(out, start);
	buffer_add(out, text_of(suffix));
	return form;
}

void label_fit(struct buffer *out, struct text name, int width, const char *suffix)
{
	add_fitted(out, name, width, suffix);
}

void label_whole(struct buffer *out, struct text name)
{
	add_form(out, name, FORM_WHOLE);
}

bool label_is_like(struct text name, struct text other, int width, const char *suffix)
{
	struct buffer labels[2] = {0};
	enum form form = add_fitted(&labels[0], name, width, suffix);
	buffer_truncate(&labels[0], 0);
	add_form(&labels[0], text_before(name, MIN_OF(name.length, LONGEST_NAME)), form);
	add_form(&labels[1], text_before(other, MIN_OF(other.length, LONGEST_NAME)), form);
	bool alike = text_equal(buffer_text(&labels[0]), buffer_text(&labels[1]));
	buffer_free(&labels[0]);
	buffer_free(&labels[1]);
	return alike;
}

struct text label_module(const struct names *names, name_id name)
{
	struct location location = location_of(names, name);
	struct text function =
		text_before(location.function, MIN_OF(location.function.length, LONGEST_NAME));
	size_t package_end = scopes_of(function).package_end;
	if (location.file.length > 0 && (package_end == 0 || location.line_text.length > 0))
		return location.file;
	if (stand_in_module(function).length > 0)
		return stand_in_module(function);
	return text_starts(function, "[") ? function : text_before(function, package_end);
}
