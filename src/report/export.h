/* Saving what the viewer shows, by the reports. */
#ifndef SERAC_REPORT_EXPORT_H
#define SERAC_REPORT_EXPORT_H

#include "state/view.h"

/* Writes the kind of file that the path's suffix names, which must be one, and tells the user. A
 * failure leaves the path as it was, and has an error unless the user cancelled. */
bool export_view(struct view *view, const char *path, struct error *error);

#endif
