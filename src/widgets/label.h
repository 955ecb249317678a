/* Fitting a name into a few cells while keeping the part that identifies it. */
#ifndef SERAC_WIDGETS_LABEL_H
#define SERAC_WIDGETS_LABEL_H

#include "base/buffer.h"
#include "profile/names.h"

/* A label that would be cut to fewer cells than this is left out. svg.js has this limit too. */
enum { NARROWEST_LABEL = 3 };

/* Appends the fullest form of the name that fits `width` cells with the suffix after it. A
 * function loses arguments, template parameters, package path, location and class, and a process or
 * thread only folders; then the suffix goes. What is left may still be too wide, for the caller to
 * cut. */
void label_fit(struct buffer *out, struct text name, int width, const char *suffix);

/* If a label cut to `width` would look just like its neighbour's, replaces the words that they
 * share by an ellipsis: `…login` beside `…logout`, not `handle…` twice. */
void label_tell_apart(struct buffer *label, struct text neighbour, int width);

/* The file, library, package or namespace that a name belongs to; empty if it does not say. */
struct text label_module(const struct names *names, name_id name);

#endif
