#include "profile/image.h"

void debug_info_retain(struct debug_info *debug)
{
	if (debug)
		debug->references++;
}

void debug_info_release(struct debug_info *debug)
{
	if (debug && --debug->references == 0)
		debug->destroy(debug);
}

struct image *image_new(const struct image *model)
{
	struct image *image = xmemdup(model, 1, sizeof *image);
	image->build_id = xstrdup(model->build_id);
	image->references = 1;
	debug_info_retain(image->binary);
	return image;
}

void image_retain(struct image *image)
{
	if (image)
		image->references++;
}

void image_release(struct image *image)
{
	if (!image || --image->references > 0)
		return;
	debug_info_release(image->binary);
	free(image->build_id);
	free(image);
}

bool image_is_same_build(const struct image *a, const struct image *b)
{
	if (!a || !b)
		return false;
	bool identified = a->build_id[0] != '\0' || a->checksum != 0;
	return a == b ||
	       (identified && a->checksum == b->checksum && strcmp(a->build_id, b->build_id) == 0);
}
