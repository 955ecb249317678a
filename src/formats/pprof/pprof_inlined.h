/* The inlined calls that a saved profile lists beside its frames, offered as debug information.
 * They were no frames in the recording, and so show only among lines and in the source, as they did
 * then. */
#ifndef SERAC_FORMATS_PPROF_PPROF_INLINED_H
#define SERAC_FORMATS_PPROF_PPROF_INLINED_H

#include "profile/sites.h"

/* The texts that all chains of a profile share. They last until they are released and every chain
 * is too. */
struct pprof_inlined;

struct pprof_inlined *pprof_inlined_new(void);
void pprof_inlined_release(struct pprof_inlined *inlined);

/* Returns debug information that gives these levels for any address, for debug_info_release(). The
 * first is the frame's own. Their texts are copied. */
struct debug_info *pprof_inlined_chain(struct pprof_inlined *inlined,
				       const struct debug_line *levels, size_t count);

#endif
