#include "symbols/mini_debug.h"

#ifdef HAVE_LIBLZMA
#include <lzma.h>

#include "base/array.h"

/* The limit is for the result, and also for the memory that the decoder takes. */
enum { USUAL_RATIO = 16, LIMIT = 256 << 20 };

struct elf_file *mini_debug_unpack(struct text packed)
{
	lzma_ret result = LZMA_BUF_ERROR;
	for (size_t room = packed.length * USUAL_RATIO;
	     result == LZMA_BUF_ERROR && room > 0 && room <= LIMIT; room *= 2) {
		char *image = xrealloc(NULL, room, 1);
		size_t size = 0;
		result = lzma_stream_buffer_decode(&(uint64_t){LIMIT}, 0, NULL,
						   (const uint8_t *)packed.at, &(size_t){0},
						   packed.length, (uint8_t *)image, &size, room);
		if (result == LZMA_OK)
			return elf_file_from_image(image, size);
		free(image);
	}
	return NULL;
}
#else
struct elf_file *mini_debug_unpack(struct text packed)
{
	(void)packed;
	return NULL;
}
#endif
