#include "symbols/build_id.h"

#include <ctype.h>
#include <elf.h>
#include <stdio.h>

#include "base/array.h"

struct build_id build_id_of(struct text bytes)
{
	struct build_id id = {{0}};
	for (size_t i = 0; i < MIN_OF(bytes.length, (size_t)LONGEST_BUILD_ID); i++)
		snprintf(id.hex + 2 * i, 3, "%02x", (unsigned char)bytes.at[i]);
	return id;
}

struct build_id build_id_parse(struct text hex)
{
	struct build_id id = {{0}};
	if (!text_all(hex, is_hex_digit) || hex.length % 2 != 0 || hex.length >= sizeof id.hex)
		return id;
	for (size_t i = 0; i < hex.length; i++)
		id.hex[i] = (char)tolower((unsigned char)hex.at[i]);
	return id;
}

static size_t padded(size_t length)
{
	return (length + 3) / 4 * 4;
}

struct build_id build_id_in_notes(struct text notes)
{
	Elf32_Nhdr note;
	while (notes.length >= sizeof note) {
		memcpy(&note, notes.at, sizeof note);
		notes = text_from(notes, sizeof note);
		size_t length = padded(note.n_namesz) + padded(note.n_descsz);
		if (length > notes.length)
			break;
		if (note.n_type == NT_GNU_BUILD_ID && text_starts(notes, "GNU"))
			return build_id_of(
				(struct text){notes.at + padded(note.n_namesz), note.n_descsz});
		notes = text_from(notes, length);
	}
	return (struct build_id){{0}};
}

bool build_id_matches(const struct build_id *recorded, const struct build_id *found)
{
	struct text hex = text_of(recorded->hex);
	size_t common = text_common_prefix(hex, text_of(found->hex));
	if (common == hex.length && common / 2 == BUILD_ID_BYTES)
		return true;
	return common > 0 && found->hex[common] == '\0' &&
	       common + strspn(hex.at + common, "0") == hex.length;
}
