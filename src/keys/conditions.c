#include "keys/conditions.h"

#include "analyze/time/lanes.h"
#include "analyze/waiting.h"
#include "modes/modes.h"

bool when_comparing(const struct view *view)
{
	return view->scene->weighting.comparing;
}

bool when_not_comparing(const struct view *view)
{
	return !view->scene->input_weighting.comparing;
}

bool when_reloadable(const struct view *view)
{
	return view->input == INPUT_COMPLETE && !view->options->recording;
}

bool when_ordered(const struct view *view)
{
	return !scene_why_unordered(view->scene->samples);
}

bool when_timed(const struct view *view)
{
	return samples_have_clock(view->scene->samples);
}

bool when_tagged(const struct view *view)
{
	return lanes_default_key(view->scene->samples) != NAME_ROOT;
}

bool when_laned(const struct view *view)
{
	return when_timed(view) || when_tagged(view);
}

bool when_other_metric(const struct view *view)
{
	return scene_next_metric(view->scene) != NULL;
}

bool when_waiting_known(const struct view *view)
{
	return waiting_metrics(view->scene->input, AFTER).wall != METRIC_NONE;
}

bool when_source_known(const struct view *view)
{
	return mode_source.is_offered(view->scene->samples);
}

bool when_on_function(const struct view *view)
{
	return view_function(view) != NAME_ROOT || view->timeline.open;
}

bool when_zoomed(const struct view *view)
{
	return pane_is_zoomed(view_pane(view)) || view_mode(view)->has_own_tree ||
	       !range_is_whole(view->scene->settings.range) || view->timeline.open;
}

bool when_steppable(const struct view *view)
{
	return view->search.pattern || when_comparing(view) || view_mode(view)->step_unsearched;
}

bool when_undoable(const struct view *view)
{
	return view->scene->settings.filter_count > 0 ||
	       !range_is_whole(view->scene->settings.range);
}
