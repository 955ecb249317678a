#include "profile/names.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 256, BLOCK_SIZE = 64 << 10, SUFFIX_LENGTH = 4, BATCH = 32 };

struct names *names_new(void)
{
	struct names *names = xcalloc(1, sizeof *names);
	names->slots = xcalloc(FIRST_SLOTS, sizeof *names->slots);
	names->slot_mask = FIRST_SLOTS - 1;
	names->references = 1;
	array_push(&names->entries, (struct name){.text = TEXT("all")});
	return names;
}

struct names *names_retain(struct names *names)
{
	names->references++;
	return names;
}

void names_release(struct names *names)
{
	if (!names || --names->references > 0)
		return;
	for (size_t i = 0; i < names->blocks.count; i++)
		free(names->blocks.at[i]);
	array_free(&names->blocks);
	array_free(&names->entries);
	array_free(&names->traits);
	free(names->slots);
	free(names);
}

/* Returns the hash of a text in the form of a slot, with no id filled in. */
static struct name_slot key_of(struct text text)
{
	XXH128_hash_t hash = XXH3_128bits(text.at, text.length);
	return (struct name_slot){hash.low64, (uint32_t)hash.high64, NAME_ROOT};
}

/* The slot that has the key, or the free one where it belongs. */
static inline struct name_slot *slot_for(const struct names *names, struct name_slot key)
{
	for (size_t i = key.low;; i++) {
		struct name_slot *slot = &names->slots[i & names->slot_mask];
		if ((slot->low == key.low && slot->high == key.high) || slot->id == NAME_ROOT)
			return slot;
	}
}

static void grow_slots(struct names *names)
{
	struct name_slot *old = names->slots;
	size_t old_count = names->slot_mask + 1;
	names->slot_mask = old_count * 2 - 1;
	names->slots = xcalloc(old_count * 2, sizeof *names->slots);
	for (size_t i = 0; i < old_count; i++)
		if (old[i].id != NAME_ROOT)
			*slot_for(names, old[i]) = old[i];
	free(old);
}

static struct text store(struct names *names, struct text text)
{
	if (!names->spare || text.length > names->spare_length) {
		names->spare_length = MAX_OF(text.length, BLOCK_SIZE);
		names->spare = xrealloc(NULL, names->spare_length, 1);
		array_push(&names->blocks, names->spare);
	}
	struct text stored = {memcpy(names->spare, text.at, text.length), text.length};
	names->spare += text.length;
	names->spare_length -= text.length;
	return stored;
}

static name_id add(struct names *names, struct text text, struct name_slot key)
{
	key.id = (name_id)names->entries.count;
	struct name name = {.text = store(names, text),
			    .hash = (uint32_t)XXH3_64bits(text.at, text.length)};
	array_push(&names->entries, name);
	*slot_for(names, key) = key;
	if (names->entries.count * 3 > names->slot_mask * 2)
		grow_slots(names);
	return key.id;
}

static inline name_id intern(struct names *names, struct text text, struct name_slot key)
{
	name_id id = slot_for(names, key)->id;
	return id != NAME_ROOT ? id : add(names, text, key);
}

name_id names_intern(struct names *names, struct text text)
{
	return intern(names, text, key_of(text));
}

static void intern_batch(struct names *names, const struct text *texts, size_t count, name_id *ids)
{
	struct name_slot keys[BATCH];
	for (size_t i = 0; i < count; i++) {
		keys[i] = key_of(texts[i]);
		__builtin_prefetch(&names->slots[keys[i].low & names->slot_mask]);
	}
	for (size_t i = 0; i < count; i++)
		ids[i] = intern(names, texts[i], keys[i]);
}

void names_intern_all(struct names *names, const struct text *texts, size_t count, name_id *ids)
{
	for (size_t done = 0; done < count; done += BATCH)
		intern_batch(names, texts + done, MIN_OF(count - done, BATCH), ids + done);
}

name_id names_find(const struct names *names, struct text text)
{
	return slot_for(names, key_of(text))->id;
}

void names_locate(struct names *names, name_id id, struct text file, uint32_t line)
{
	if (names->entries.at[id].file != NAME_ROOT || file.length == 0)
		return;
	name_id file_id = names_intern(names, file);
	names->entries.at[id].file = file_id;
	names->entries.at[id].line = line;
}

void names_define(struct names *names, name_id id, struct text file, uint32_t line)
{
	if (names->entries.at[id].file == NAME_ROOT && file.length > 0)
		names_add_trait(names, id, TRAIT_DEFINED);
	names_locate(names, id, file, line);
}

void names_add_trait(struct names *names, name_id id, enum name_trait trait)
{
	array_extend(&names->traits, (size_t)id + 1)[id] |= (uint8_t)trait;
}

bool names_has_trait(const struct names *names, name_id id, enum name_trait trait)
{
	return id < names->traits.count && (names->traits.at[id] & trait);
}

void names_inherit(struct names *names, name_id id, const struct names *from, name_id from_id)
{
	struct name source = from->entries.at[from_id];
	names->entries.at[id].kinds |= source.kinds;
	if (names_has_trait(from, from_id, TRAIT_NUMERIC))
		names_add_trait(names, id, TRAIT_NUMERIC);
	if (names_has_trait(from, from_id, TRAIT_DEFINED))
		names_define(names, id, names_text(from, source.file), source.line);
	else if (source.file != NAME_ROOT)
		names_locate(names, id, names_text(from, source.file), source.line);
}

name_id *names_import(struct names *names, const struct names *from)
{
	name_id *ids = xcalloc(from->entries.count, sizeof *ids);
	for (size_t first = 1; first < from->entries.count; first += BATCH) {
		struct text texts[BATCH];
		size_t count = MIN_OF(from->entries.count - first, BATCH);
		for (size_t i = 0; i < count; i++)
			texts[i] = from->entries.at[first + i].text;
		intern_batch(names, texts, count, ids + first);
	}
	for (name_id id = 1; id < from->entries.count; id++)
		names_inherit(names, ids[id], from, id);
	return ids;
}

static enum kind kind_by_suffix(struct text text)
{
	static const struct {
		const char *suffix;
		enum kind kind;
	} suffixes[] = {
		{"_[k]", KIND_KERNEL}, {"_[j]", KIND_JIT}, {"_[i]", KIND_INLINED},
		{"_[w]", KIND_WAKER},  {"_[0]", KIND_JIT}, /* async-profiler's interpreted frames */
		{"_[1]", KIND_JIT},			   /* and those that C1 compiled */
	};
	if (text.length <= SUFFIX_LENGTH || !text_ends(text, "]"))
		return KIND_PLAIN;
	for (size_t i = 0; i < COUNT_OF(suffixes); i++)
		if (text_ends(text, suffixes[i].suffix))
			return suffixes[i].kind;
	return KIND_PLAIN;
}

enum kind names_kind(const struct names *names, name_id id)
{
	const struct name *name = &names->entries.at[id];
	bool single = name->kinds != 0 && (name->kinds & (name->kinds - 1)) == 0;
	return single && name->kinds != KIND_PLAIN ? (enum kind)name->kinds
						   : kind_by_suffix(name->text);
}

struct text names_without_suffix(struct text text)
{
	return kind_by_suffix(text) == KIND_PLAIN ? text
						  : text_before(text, text.length - SUFFIX_LENGTH);
}
