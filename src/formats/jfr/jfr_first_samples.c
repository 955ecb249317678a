#include "formats/jfr/jfr_first_samples.h"

#include <math.h>

/* A sample stands for about this many bytes where there are no others to go by. */
static const double usual_weight = 1 << 20;

/* Below this share of the total, the weights are left as `jfr print` gives them. */
static const double notable_share = 0.02;

void jfr_first_samples_note_start(struct jfr_first_samples *firsts, const struct jfr_object *event)
{
	id_map_intern(&firsts->threads, jfr_get(event, "thread").bits, 1);
}

/* A virtual thread's sample counts from the last one on its carrier. */
void jfr_first_samples_note(struct jfr_first_samples *firsts, const struct jfr_chunk *chunk,
			    const struct jfr_object *event, size_t offset)
{
	struct jfr_value thread = jfr_get(event, "eventThread");
	double weight = jfr_amount(jfr_get(event, "weight"));
	bool is_first = id_map_find(&firsts->threads, thread.bits) == 0;
	id_map_intern(&firsts->threads, thread.bits, 1);
	if (is_first && !jfr_member(chunk, thread, "virtual").bits) {
		array_push(&firsts->weights, weight);
		id_map_intern(&firsts->offsets, offset, 1);
	} else {
		firsts->sum += weight;
		firsts->count++;
	}
}

void jfr_first_samples_settle(struct jfr_first_samples *firsts)
{
	double mean = firsts->count > 0 ? round(firsts->sum / firsts->count) : usual_weight;
	double total = firsts->sum;
	double excess = 0;
	for (size_t i = 0; i < firsts->weights.count; i++) {
		total += firsts->weights.at[i];
		excess += fmax(firsts->weights.at[i] - mean, 0);
	}
	firsts->most = excess > notable_share * total ? mean : INFINITY;
}

double jfr_first_samples_limit(const struct jfr_first_samples *firsts, size_t offset)
{
	return id_map_find(&firsts->offsets, offset) ? firsts->most : INFINITY;
}

void jfr_first_samples_end_chunk(struct jfr_first_samples *firsts)
{
	array_free(&firsts->weights);
	id_map_free(&firsts->offsets);
}

void jfr_first_samples_free(struct jfr_first_samples *firsts)
{
	jfr_first_samples_end_chunk(firsts);
	id_map_free(&firsts->threads);
	*firsts = (struct jfr_first_samples){0};
}
