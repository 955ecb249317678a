/* What a flame graph in SVG says, once the markup is gone. */
#ifndef SERAC_FORMATS_SVG_SVG_PICTURE_H
#define SERAC_FORMATS_SVG_SVG_PICTURE_H

#include "formats/reader.h"

struct picture_box {
	name_id name;
	bool is_root;
	double y;
	double left, width;    /* in weight where the picture gives that, or else as drawn */
	double weights[SIDES]; /* with its callees'; NAN where the picture does not say */
};

/* Starts zeroed. */
struct svg_picture {
	ARRAY(struct picture_box) boxes;
	struct buffer metric, unit; /* either may be empty */
	bool by_serac;
	bool unit_assumed, estimated; /* as the metric_flags */
	bool reversed;		      /* the root's children are the innermost frames */
	bool partial;		      /* it says that it leaves frames out */
	bool differential; /* its colours stand for changes, of which it has no exact figures */
};

/* Reads the whole input as XML. Returns reader_ok(). */
bool svg_picture_read(struct svg_picture *picture, struct reader *reader);

/* Works out each box's caller from where it lies, and adds samples. This reorders the boxes. */
void svg_picture_add_samples(struct svg_picture *picture, struct reader *reader);

#endif
