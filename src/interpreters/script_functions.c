#include "interpreters/script_functions.h"

#include <pthread.h>

#include "base/buffer.h"
#include "profile/names.h"

enum { MOST_BYTES = 256 << 20 };

struct script_functions {
	pthread_mutex_t lock;
	struct names *texts; /* each is the two strings, with their terminators */
	size_t bytes;
};

struct script_functions *script_functions_new(void)
{
	struct script_functions *functions = xcalloc(1, sizeof *functions);
	pthread_mutex_init(&functions->lock, NULL);
	functions->texts = names_new();
	return functions;
}

void script_functions_free(struct script_functions *functions)
{
	pthread_mutex_destroy(&functions->lock);
	names_release(functions->texts);
	free(functions);
}

/* One file may be `/app/./a.py` in a process, and `/app/a.py` in its child. */
static void add_path(struct buffer *out, struct text path)
{
	for (size_t dot = 0; (dot = text_find(path, "/./")) < path.length;) {
		buffer_add(out, text_before(path, dot));
		path = text_from(path, dot + strlen("/."));
	}
	buffer_add(out, path);
}

uint32_t script_functions_intern(struct script_functions *functions, struct text name,
				 struct text file)
{
	struct text base = text_basename(file);
	struct buffer both = {0};
	buffer_printf(&both, "%.*s (%.*s)%c", (int)name.length, name.at, (int)base.length, base.at,
		      '\0');
	add_path(&both, file);
	buffer_add_byte(&both, '\0');
	pthread_mutex_lock(&functions->lock);
	name_id number = names_find(functions->texts, buffer_text(&both));
	if (number == NAME_ROOT && functions->bytes < MOST_BYTES) {
		number = names_intern(functions->texts, buffer_text(&both));
		functions->bytes += both.bytes.count;
	}
	pthread_mutex_unlock(&functions->lock);
	buffer_free(&both);
	return number;
}

struct script_function script_functions_at(struct script_functions *functions, uint32_t number)
{
	pthread_mutex_lock(&functions->lock);
	const char *name = names_text(functions->texts, number).at;
	pthread_mutex_unlock(&functions->lock);
	return (struct script_function){name, name + strlen(name) + 1};
}
