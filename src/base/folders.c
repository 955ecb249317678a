#include "base/folders.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/buffer.h"

/* The XDG Base Directory Specification says to ignore a variable whose path is not absolute. */
static char *user_folder(const char *variable, const char *under_home, const char *program)
{
	const char *folder = getenv(variable);
	const char *home = getenv("HOME");
	if (folder && folder[0] == '/')
		return string_printf("%s/%s", folder, program);
	return home && home[0] != '\0' ? string_printf("%s/%s/%s", home, under_home, program)
				       : NULL;
}

char *folder_for_config(void)
{
	return user_folder("XDG_CONFIG_HOME", ".config", "serac");
}

char *folder_for_state(void)
{
	return user_folder("XDG_STATE_HOME", ".local/state", "serac");
}

char *folder_for_cache_of(const char *program)
{
	return user_folder("XDG_CACHE_HOME", ".cache", program);
}

const char *folder_for_temporary(void)
{
	const char *folder = getenv("TMPDIR");
	return folder && folder[0] != '\0' ? folder : "/tmp";
}

bool folder_make(const char *path)
{
	char *start = string_printf("%s/", path);
	bool made = true;
	for (char *slash = strchr(start + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		made = mkdir(start, S_IRWXU) == 0 || errno == EEXIST;
		*slash = '/';
	}
	free(start);
	return made;
}
