#include "cli/near_miss.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/url.h"

static bool exists(const char *path)
{
	return strcmp(path, "-") == 0 || access(path, F_OK) == 0;
}

/* Files from some disks are all executable, so the first bytes decide. */
static bool is_program(const char *path)
{
	struct stat status;
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, X_OK) != 0)
		return false;
	char head[4] = "";
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return false;
	struct text text = {head, read(fd, head, sizeof head) == sizeof head ? sizeof head : 0};
	close(fd);
	return text_is(text, "\177ELF") || text_starts(text, "#!/");
}

static bool is_command(const char *name)
{
	const char *folders = getenv("PATH");
	bool found = false;
	for (struct text rest = text_of(folders && !strchr(name, '/') ? folders : "");
	     rest.length > 0 && !found;) {
		struct text folder = text_take_until(&rest, ':');
		char *path = string_printf("%.*s/%s", (int)folder.length, folder.at, name);
		found = is_program(path);
		free(path);
	}
	return found;
}

static bool is_in_pids(char c)
{
	return is_digit(c) || c == ',';
}

static bool needs_no_quotes(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
	       strchr("_-+=./,:@%", c);
}

/* The advice will be pasted into a shell. */
static void add_word(struct buffer *out, struct text word)
{
	struct text quote = text_all(word, needs_no_quotes) ? TEXT("") : TEXT("'");
	buffer_add_byte(out, ' ');
	buffer_add(out, quote);
	for (size_t i = 0; i < word.length; i++)
		buffer_add(out, word.at[i] == '\'' ? TEXT("'\\''") : (struct text){word.at + i, 1});
	buffer_add(out, quote);
}

static void add_words(struct buffer *out, char *const *words)
{
	for (; *words; words++) {
		struct buffer url = {0};
		if (url_is_of_web(text_of(*words)))
			url_add_without_secrets(&url, text_of(*words));
		add_word(out, url.bytes.count > 0 ? buffer_text(&url) : text_of(*words));
		buffer_free(&url);
	}
}

/* Returns what serac has in place of another profiler's subcommand, or NULL. */
static const char *option_for_subcommand(const char *word)
{
	static const char *const subcommands[][2] = {
		{"record", " --record"},
		{"run", " --record"},
		{"top", " --top"},
		{"help", " --help"},
		{"report", ""},
		{"view", ""},
		{"diff", ""},
		{"compare", ""},
	};
	for (size_t i = 0; i < COUNT_OF(subcommands); i++)
		if (strcmp(word, subcommands[i][0]) == 0)
			return subcommands[i][1];
	return NULL;
}

/* Such as `localhost:6060/debug/pprof/heap`, which curl and pprof would take. */
static bool lacks_scheme(struct text word)
{
	struct text host = text_take_until(&word, '/');
	struct text port = text_from(host, MIN_OF(text_find_last(host, ':') + 1, host.length));
	return port.length > 0 && text_all(port, is_digit);
}

static void advise_on_missing(struct buffer *out, char *const *operands)
{
	const char *option = option_for_subcommand(operands[0]);
	if (text_all(text_of(operands[0]), is_in_pids)) {
		buffer_printf(out, "no such file; to watch that process, run: serac -p %s",
			      operands[0]);
	} else if (option) {
		/* `perf record -p PID` needs nothing but that option here. */
		bool has_pids = operands[1] && (text_starts(text_of(operands[1]), "-p") ||
						text_starts(text_of(operands[1]), "--pid"));
		buffer_printf(out, "no such file, and there are no subcommands; run: serac%s",
			      has_pids ? "" : option);
		add_words(out, operands + 1);
	} else if (lacks_scheme(text_of(operands[0]))) {
		buffer_add(out, TEXT("no such file; to fetch it, put http:// before it"));
	} else if (is_command(operands[0])) {
		buffer_add(out, TEXT("no such file; to record that command, run: serac --record"));
		add_words(out, operands);
	}
}

/* pprof takes the program before its profile, but a program may also take a file. */
static void advise_on_program(struct buffer *out, char *const *operands)
{
	buffer_add(out, TEXT("this is a program, and no profile; "));
	if (operands[1] && !operands[2] &&
	    (exists(operands[1]) || url_is_of_web(text_of(operands[1])))) {
		buffer_add(out, TEXT("a profile opens without it: serac"));
		add_words(out, operands + 1);
		buffer_add(out, TEXT("; "));
	}
	char *path = string_printf("%s%s", strchr(operands[0], '/') ? "" : "./", operands[0]);
	buffer_add(out, TEXT("to record it, run: serac --record"));
	add_word(out, text_of(path));
	add_words(out, operands + 1);
	free(path);
}

bool near_miss_check(char *const *operands, struct error *error)
{
	struct buffer advice = {0};
	if (operands[0] && !exists(operands[0]))
		advise_on_missing(&advice, operands);
	else if (operands[0] && is_program(operands[0]))
		advise_on_program(&advice, operands);
	bool sound = advice.bytes.count == 0 ||
		     error_set(error, "%s: %s", operands[0], buffer_string(&advice));
	buffer_free(&advice);
	return sound;
}
