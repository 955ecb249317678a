#include "analyze/advice.h"

static double shared_fraction(const struct profile *profile, const struct lens *lens)
{
	const struct column *before = &profile->columns.at[lens->side[BEFORE].column];
	const struct column *after = &profile->columns.at[lens->side[AFTER].column];
	double shared = 0;
	for (size_t s = 0; s < profile->segments.count; s++)
		if (before->self.at[s] > 0 && after->self.at[s] > 0)
			shared += before->self.at[s] + after->self.at[s];
	return shared > 0 ? shared / (before->sum + after->sum) : 0;
}

/* Much cheaper than trying the cure, and most profiles have nothing to strip. */
static bool changes_a_name(const struct names *names, renamer *strip)
{
	struct buffer stripped = {0};
	bool changed = false;
	for (name_id name = 1; name < names->entries.count && !changed; name++) {
		buffer_truncate(&stripped, 0);
		strip(NULL, names_text(names, name), &stripped);
		changed = !text_equal(buffer_text(&stripped), names_text(names, name));
	}
	buffer_free(&stripped);
	return changed;
}

static bool cures(struct profile *profile, const struct lens *lens, renamer *strip,
		  struct mismatch *mismatch)
{
	if (!changes_a_name(profile->names, strip))
		return false;
	mismatch->shared = shared_fraction(profile, lens);
	if (mismatch->shared >= 0.5)
		return false;
	struct profile *stripped = shape_rename(profile, strip, NULL, NULL);
	mismatch->shared_if_cured = shared_fraction(stripped, lens);
	profile_release(stripped);
	return mismatch->shared_if_cured > 0.5 &&
	       mismatch->shared_if_cured > mismatch->shared + 0.2;
}

bool advice_mismatch(struct profile *profile, const struct lens *lens, struct mismatch *mismatch)
{
	if (!lens->comparing)
		return false;
	mismatch->cure = STEP_STRIP_LINES;
	if (cures(profile, lens, shape_strip_lines, mismatch))
		return true;
	mismatch->cure = STEP_STRIP_HEX;
	return cures(profile, lens, shape_strip_hex, mismatch);
}

bool advice_periods_differ(const struct lens *lens)
{
	const struct measure *side = lens->side;
	bool totals_far_apart = MAX_OF(side[BEFORE].total, side[AFTER].total) >=
				100 * MIN_OF(side[BEFORE].total, side[AFTER].total);
	return advice_totals_differ(lens) && totals_far_apart &&
	       (side[BEFORE].period > 1) != (side[AFTER].period > 1);
}

bool advice_totals_differ(const struct lens *lens)
{
	double before = lens->side[BEFORE].total;
	double after = lens->side[AFTER].total;
	return lens->comparing && !lens->normalized &&
	       MAX_OF(before, after) >= 1.25 * MIN_OF(before, after);
}
