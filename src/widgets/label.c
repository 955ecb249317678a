#include "widgets/label.h"

#include "base/buffer.h"
#include "base/unicode.h"
#include "profile/location.h"
#include "profile/stand_in.h"
#include "profile/thread_state.h"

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

static bool is_word_byte(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
	       c == '$' || (c & 0x80);
}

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

/* Drops each bracketed group that hangs on a word. One that stands alone is a name itself:
 * `(anonymous namespace)`, Go's `(*T)`, Python's `<module>`. */
static void add_without_groups(struct buffer *out, struct text name, const char brackets[2])
{
	size_t kept_from = 0;
	for (size_t at = 1; at < name.length; at++) {
		const char *bracket = memchr(name.at + at, brackets[0], name.length - at);
		if (!bracket)
			break;
		at = (size_t)(bracket - name.at);
		bool attached = is_word_byte(name.at[at - 1]) || name.at[at - 1] == '>' ||
				name.at[at - 1] == ')';
		if (attached && !text_ends(text_before(name, at), "operator")) {
			buffer_add(out, text_from(text_before(name, at), kept_from));
			kept_from = group_end(name, at, brackets);
			at = kept_from - 1;
		}
	}
	buffer_add(out, text_from(name, kept_from));
}

/* Whether the text after a dot is a compiler's suffix or a file's extension, and so no function. */
static bool is_extension(struct text rest)
{
	static const char *const extensions[] = {"isra", "part",     "constprop", "cold",
						 "llvm", "lto_priv", "so",	  "py",
						 "js",	 "rb",	     "exe"};
	struct text word = text_take_until(&rest, '.');
	for (size_t i = 0; i < COUNT_OF(extensions); i++)
		if (text_is(word, extensions[i]))
			return true;
	return word.length == 0 || is_digit(word.at[0]);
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
	else if (rest.at[0] == '#')
		length = rest.length > 1 && !is_digit(rest.at[1]);
	else if (rest.at[0] == '/' || rest.at[0] == '.')
		length = !is_extension(text_from(rest, 1));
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
		scopes.owner = c == '/' ? at + length : scopes.function;
		scopes.function = at + length;
		at += length - 1;
	}
	/* `func1` and `{{closure}}` say nothing without their owner. */
	struct text last = text_from(name, scopes.function);
	if (text_starts(last, "{") ||
	    (text_starts(last, "func") && text_all(text_from(last, 4), is_digit)))
		scopes.function = scopes.owner;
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

static void add_function(struct buffer *out, struct text function, enum form form)
{
	if (is_task_name(function)) {
		add_task_name(out, function);
		return;
	}
	struct buffer plain = {0};
	struct buffer plainer = {0};
	add_without_groups(&plain, without_hash(function), "()");
	struct text text = buffer_text(&plain);
	if (text_ends(text, " const"))
		text.length -= strlen(" const");
	if (form >= FORM_NO_TEMPLATES) {
		add_without_groups(&plainer, text, "<>");
		text = buffer_text(&plainer);
	}
	if (form >= FORM_NO_PACKAGE) {
		struct scopes scopes = scopes_of(text);
		text = text_from(text, form == FORM_BARE ? scopes.function : scopes.owner);
	}
	buffer_add(out, text);
	buffer_free(&plain);
	buffer_free(&plainer);
}

/* Frames may be files or modules, whose dots separate no scopes. */
static bool is_file_name(struct text name)
{
	static const char *const extensions[] = {".c",	  ".h",	 ".cc",	   ".cpp", ".cxx", ".hh",
						 ".hpp",  ".S",	 ".s",	   ".rs",  ".go",  ".py",
						 ".rb",	  ".js", ".mjs",   ".cjs", ".ts",  ".php",
						 ".java", ".kt", ".scala", ".so",  ".ko"};
	struct text base = text_basename(name);
	for (size_t i = 0; i < COUNT_OF(extensions); i++)
		if (text_ends(base, extensions[i]) &&
		    (base.length < name.length ||
		     text_find(base, ".") + strlen(extensions[i]) == base.length))
			return !text_contains(name, " ") && !text_contains(name, "(");
	return text_contains(base, ".so.") && is_digit(base.at[base.length - 1]);
}

static void add_form(struct buffer *out, struct text name, enum form form)
{
	struct location location = location_parse(name);
	if (form == FORM_WHOLE) {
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
	if (is_file_name(name) ||
	    (location.file.at == location.function.at && location.file.length > 0)) {
		buffer_add(out, text_basename(name));
		return;
	}
	add_function(out, location.function, form);
	if (location.file.length > 0 && form < FORM_NO_LOCATION) {
		buffer_add(out, TEXT(" ("));
		buffer_add(out, text_basename(location.file));
		buffer_add(out, location.line_text);
		buffer_add(out, TEXT(")"));
	}
}

static bool add_form_within(struct buffer *out, struct text name, enum form form, int room)
{
	size_t start = out->bytes.count;
	add_form(out, name, form);
	struct text text = text_from(buffer_text(out), start);
	return unicode_prefix(text, room).length == text.length;
}

void label_fit(struct buffer *out, struct text name, int width, const char *suffix)
{
	name = text_before(name, MIN_OF(name.length, LONGEST_NAME));
	size_t start = out->bytes.count;
	int room = width - unicode_width(text_of(suffix));
	/* Most boxes are narrow, so the shortest form is tried first. */
	if (!add_form_within(out, name, FORM_BARE, room))
		return;
	for (enum form form = FORM_WHOLE; form < FORM_COUNT; form++) {
		buffer_truncate(out, start);
		if (add_form_within(out, name, form, room))
			break;
	}
	buffer_add(out, text_of(suffix));
}

void label_tell_apart(struct buffer *label, struct text neighbour, int width)
{
	struct text text = buffer_text(label);
	if (unicode_width(text) <= width)
		return;
	struct buffer other = {0};
	label_fit(&other, neighbour, 0, "");
	size_t shared = text_common_prefix(text, buffer_text(&other));
	buffer_truncate(&other, 0);
	bool alike = shared < text.length && shared >= unicode_prefix(text, width - 1).length;
	while (shared > 0 && text.at[shared - 1] != '_' &&
	       !(text.at[shared] >= 'A' && text.at[shared] <= 'Z'))
		shared--;
	if (alike && shared > 1) {
		buffer_add(&other, TEXT("…"));
		buffer_add(&other, text_from(text, shared));
		buffer_truncate(label, 0);
		buffer_add(label, buffer_text(&other));
	}
	buffer_free(&other);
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
