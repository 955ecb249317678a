/* Changing the sites of some samples to those that other files of their binaries give. */
#ifndef SERAC_LOAD_SITE_RENAMING_H
#define SERAC_LOAD_SITE_RENAMING_H

#include "profile/samples.h"
#include "symbols/module.h"

/* Returns the module whose binary is of an image's build, or NULL to leave its sites alone. */
typedef const struct module *module_finder(void *context, const struct image *image);

/* Every such site gets the module's image, and a provisional one also its names and lines. The
 * samples must not be sealed, since a frame may become several. */
void site_renaming_apply(struct samples *samples, module_finder *find, void *context);

#endif
