/* The folders that the user's environment names. */
#ifndef SERAC_BASE_FOLDERS_H
#define SERAC_BASE_FOLDERS_H

#include <stdbool.h>

/* Each returns the path of one of serac's folders, for free(), or NULL if the user has no home. */
char *folder_for_config(void);
char *folder_for_state(void);

/* Returns the folder of another program's cache in the same way. */
char *folder_for_cache_of(const char *program);

/* Returns $TMPDIR, or else /tmp. */
const char *folder_for_temporary(void);

/* Makes a folder, and any that are missing above it, for the user alone. Sets errno on failure. */
bool folder_make(const char *path);

#endif
