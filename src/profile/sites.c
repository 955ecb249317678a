#include "profile/sites.h"

static void retain(const struct site *site)
{
	image_retain(site->image);
	debug_info_retain(site->debug);
}

static void release(const struct site *site)
{
	image_release(site->image);
	debug_info_release(site->debug);
}

frame_id sites_intern(struct sites *sites, const struct site *site)
{
	/* The struct itself has padding, whose bytes could differ between equal sites. */
	const uint64_t key[] = {(uint64_t)site->function << 32 | site->module,
				(uint64_t)site->file << 32 | site->line,
				(uint64_t)site->column << 32 | site->flags << 16 | site->kind,
				site->address,
				(uintptr_t)site->image,
				(uintptr_t)site->debug};
	if (!sites->keys)
		sites->keys = names_new();
	size_t index = names_intern(sites->keys, (struct text){(const char *)key, sizeof key}) - 1;
	if (index == sites->entries.count) {
		array_push(&sites->entries, *site);
		retain(site);
	}
	return FRAME_SITE + (frame_id)index;
}

void sites_replace(struct sites *sites, frame_id frame, const struct site *site)
{
	retain(site);
	release(&sites->entries.at[frame - FRAME_SITE]);
	sites->entries.at[frame - FRAME_SITE] = *site;
}

frame_id *sites_import(struct sites *sites, const struct sites *from, const name_id *names)
{
	frame_id *frames = xcalloc(from->entries.count, sizeof *frames);
	for (size_t i = 0; i < from->entries.count; i++) {
		struct site site = from->entries.at[i];
		site.function = names[site.function];
		site.module = names[site.module];
		site.file = names[site.file];
		frames[i] = sites_intern(sites, &site);
	}
	return frames;
}

void sites_free(struct sites *sites)
{
	for (size_t i = 0; i < sites->entries.count; i++)
		release(&sites->entries.at[i]);
	array_free(&sites->entries);
	names_release(sites->keys);
}
