/* The binaries behind a profile: which build each address lies in, and what its files can tell. */
#ifndef SERAC_PROFILE_IMAGE_H
#define SERAC_PROFILE_IMAGE_H

#include <stdatomic.h>
#include <stdint.h>

#include "base/buffer.h"

struct architecture;

/* One level of what an address stands for. The texts last only for the call that is given them. */
struct debug_line {
	struct text function, file; /* `file` is empty when unknown */
	uint32_t line;
};

typedef void debug_line_visitor(void *context, const struct debug_line *line);

/* Where the machine code of one function lies. */
struct code_bounds {
	uint64_t start, end;
	const struct architecture *architecture;
};

/* Answers questions about an address when they are first asked, since that is slow and most uses
 * have none. A reader embeds this in its own state. Any thread may call these functions. */
struct debug_info {
	/* Visits the function that holds an address, then each call inlined into it, inwards. */
	void (*locate)(struct debug_info *debug, uint64_t address, debug_line_visitor *visit,
		       void *context);
	void (*destroy)(struct debug_info *debug);
	atomic_uint references;

	/* Only a binary has these. The first finds the function that holds an address. The second
	 * appends its code. The third returns its name, which lasts as long as the binary. They
	 * return false or NULL for what the binary's files do not tell. */
	bool (*bound)(struct debug_info *debug, uint64_t address, struct code_bounds *bounds);
	bool (*read)(struct debug_info *debug, struct code_bounds bounds, struct buffer *code);
	const char *(*name)(struct debug_info *debug, uint64_t address);
};

/* `debug` may be NULL. The last release destroys it. */
void debug_info_retain(struct debug_info *debug);
void debug_info_release(struct debug_info *debug);

/* One build of a program or library. It does not change once it is shared. */
struct image {
	char *build_id;	   /* in hexadecimal; empty if it has none */
	uint64_t checksum; /* of the code of a build that has no id; else 0 */

	/* The addresses from `start` to `end` show the file from `offset` on. If `is_linked`, they
	 * are also those that the linker gave, and that symbols go by. */
	uint64_t start, end, offset;
	bool is_linked;

	bool is_sought;		   /* its files have been looked for on this machine */
	struct debug_info *binary; /* NULL unless they were found, and then it is linked */
	atomic_uint references;
};

/* Copies the model and its build id, and retains its binary. */
struct image *image_new(const struct image *model);

/* `image` may be NULL. The last release frees it. */
void image_retain(struct image *image);
void image_release(struct image *image);

/* Whether anything shows that two images, of which either may be NULL, are of one build. */
bool image_is_same_build(const struct image *a, const struct image *b);

#endif
