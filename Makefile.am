strict = $(WERROR) -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes
library_flags = $(REQUIRED_CFLAGS) $(ZLIB_CFLAGS) $(LIBLZMA_CFLAGS) $(LIBZSTD_CFLAGS) \
	$(YAJL_CFLAGS) $(PROTOBUF_C_CFLAGS) $(EXPAT_CFLAGS) $(ELFUTILS_CFLAGS) $(CMOCKA_CFLAGS)

AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(srcdir)/tests -isystem generated \
	$(library_flags)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wno-missing-field-initializers
LDADD = libserac.a $(REQUIRED_LIBS) $(YAJL_LIBS) $(PROTOBUF_C_LIBS) $(EXPAT_LIBS) $(ELFUTILS_LIBS) \
	$(ZLIB_LIBS) $(LIBLZMA_LIBS) $(LIBZSTD_LIBS) -lm

ARFLAGS = cr

bin_PROGRAMS = serac
serac_SOURCES = src/main.c
serac_CFLAGS = $(AM_CFLAGS) $(strict)
serac_LDADD = $(LDADD)

noinst_LIBRARIES = libserac.a
libserac_a_CFLAGS = $(AM_CFLAGS) $(strict)
libserac_a_SOURCES = \
	src/base/alloc.c src/base/alloc.h \
	src/base/array.c src/base/array.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/clock.c src/base/clock.h \
	src/base/error.c src/base/error.h \
	src/base/folders.c src/base/folders.h \
	src/base/id_map.c src/base/id_map.h \
	src/base/job.c src/base/job.h \
	src/base/literal.c src/base/literal.h \
	src/base/memory.c src/base/memory.h \
	src/base/number.c src/base/number.h \
	src/base/parallel.c src/base/parallel.h \
	src/base/pattern.c src/base/pattern.h \
	src/base/pipe.c src/base/pipe.h \
	src/base/process.c src/base/process.h \
	src/base/progress.h \
	src/base/regex.c src/base/regex.h \
	src/base/signal_stack.c src/base/signal_stack.h \
	src/base/temporary.c src/base/temporary.h \
	src/base/text.c src/base/text.h \
	src/base/unicode.c src/base/unicode.h \
	src/base/url.c src/base/url.h \
	src/base/warning.c src/base/warning.h \
	src/profile/builder.c src/profile/builder.h \
	src/profile/combine.c src/profile/combine.h \
	src/profile/comparison.h \
	src/profile/thread_state.h \
	src/profile/contexts.c src/profile/contexts.h \
	src/profile/ending.h \
	src/profile/languages.c src/profile/languages.h \
	src/profile/location.c src/profile/location.h \
	src/profile/metric.c src/profile/metric.h \
	src/profile/names.c src/profile/names.h \
	src/profile/namesakes.c src/profile/namesakes.h \
	src/profile/node_set.h \
	src/profile/profile.c src/profile/profile.h \
	src/profile/samples.c src/profile/samples.h \
	src/profile/sampling.h \
	src/profile/segments.c src/profile/segments.h \
	src/profile/sites.c src/profile/sites.h \
	src/profile/image.c src/profile/image.h \
	src/profile/stand_in.c src/profile/stand_in.h \
	src/profile/tier.c src/profile/tier.h \
	src/profile/tree.c src/profile/tree.h \
	src/profile/tree_batch.c src/profile/tree_batch.h \
	src/stream/compressed.c \
	src/stream/file.c src/stream/file.h \
	src/symbols/architecture.h src/symbols/disassembly.c src/symbols/disassembly.h \
	src/stream/output_file.c src/stream/output_file.h \
	src/stream/stream.c src/stream/stream.h \
	src/stream/text_file.c src/stream/text_file.h \
	src/stream/wrapper.c src/stream/wrapper.h \
	src/formats/call_graph/call_graph.c src/formats/call_graph/call_graph.h \
	src/formats/call_graph/call_graph_index.c src/formats/call_graph/call_graph_index.h \
	src/formats/call_graph/call_graph_stacks.c \
	src/formats/call_graph/callgrind.c src/formats/call_graph/callgrind.h \
	src/formats/call_graph/callgrind_body.c \
	src/formats/call_graph/marshal.c src/formats/call_graph/marshal.h \
	src/formats/call_graph/pstats.c \
	src/formats/call_graph/pstats_graph.c src/formats/call_graph/pstats_graph.h \
	src/formats/dumps/goroutine_line.c src/formats/dumps/goroutine_line.h \
	src/formats/dumps/goroutines.c \
	src/formats/dumps/jstack.c \
	src/formats/dumps/thread_dump.c src/formats/dumps/thread_dump.h \
	src/formats/format.h \
	src/formats/head.c src/formats/head.h \
	src/formats/jfr/jfr.c \
	src/formats/jfr/jfr_cursor.c src/formats/jfr/jfr_cursor.h \
	src/formats/jfr/jfr_events.c src/formats/jfr/jfr_events.h \
	src/formats/jfr/jfr_first_samples.c src/formats/jfr/jfr_first_samples.h \
	src/formats/jfr/jfr_metrics.c src/formats/jfr/jfr_metrics.h \
	src/formats/jfr/jfr_stacks.c src/formats/jfr/jfr_stacks.h \
	src/formats/jfr/jfr_tags.c src/formats/jfr/jfr_tags.h \
	src/formats/jfr/jfr_types.c src/formats/jfr/jfr_types.h \
	src/formats/jfr/jfr_values.c src/formats/jfr/jfr_values.h \
	src/formats/json/json_formats.c \
	src/formats/json/stable_sort.c src/formats/json/stable_sort.h \
	src/formats/nameattr.c src/formats/nameattr.h \
	src/formats/perf_event.c src/formats/perf_event.h \
	src/formats/pprof/pprof.c \
	src/formats/pprof/pprof_wire.c src/formats/pprof/pprof_wire.h \
	src/formats/reader.c src/formats/reader.h \
	src/formats/svg/svg.c \
	src/formats/svg/svg_picture.h \
	src/formats/text/austin.c src/formats/text/austin.h \
	src/formats/text/bcc.c \
	src/formats/text/bpftrace.c \
	src/formats/text/dtrace.c \
	src/formats/text/emacs.c \
	src/formats/text/folded.c src/formats/text/folded.h \
	src/formats/text/folded_probe.c src/formats/text/folded_probe.h \
	src/formats/text/map_prints.c src/formats/text/map_prints.h \
	src/formats/text/parallel_read.c src/formats/text/parallel_read.h \
	src/formats/text/perf_header.c src/formats/text/perf_header.h \
	src/formats/text/perf_line.c src/formats/text/perf_line.h \
	src/formats/text/perf_probe.c src/formats/text/perf_probe.h \
	src/formats/text/perf_script.c \
	src/formats/text/perf_stack.c src/formats/text/perf_stack.h \
	src/formats/text/stack_key.c src/formats/text/stack_key.h \
	src/perf/file/fallback.c src/perf/file/fallback.h \
	src/perf/file/perf_data.c src/perf/file/perf_data.h \
	src/record/bulletin.c src/record/bulletin.h \
	src/record/request.h \
	src/perf/generic_events.c src/perf/generic_events.h \
	src/load/download.c src/load/download.h \
	src/load/formats.c src/load/formats.h \
	src/load/input.c src/load/input.h \
	src/load/join.c src/load/join.h \
	src/load/late_names.c src/load/late_names.h \
	src/load/load.c src/load/load.h \
	src/load/load_thread.c src/load/load_thread.h \
	src/load/unsupported.c src/load/unsupported.h \
	src/analyze/chart.c src/analyze/chart.h \
	src/analyze/compare/blame.c src/analyze/compare/blame.h \
	src/analyze/compare/builds.c src/analyze/compare/builds.h \
	src/analyze/compare/calibrate.c src/analyze/compare/calibrate.h \
	src/analyze/compare/change.c src/analyze/compare/change.h \
	src/analyze/compare/drift.c src/analyze/compare/drift.h \
	src/analyze/compare/ids.c src/analyze/compare/ids.h \
	src/analyze/compare/parts.c src/analyze/compare/parts.h \
	src/analyze/compare/roots.c src/analyze/compare/roots.h \
	src/analyze/compare/mismatch.c src/analyze/compare/mismatch.h \
	src/analyze/compare/noise.c src/analyze/compare/noise.h \
	src/analyze/compare/outliers.c src/analyze/compare/outliers.h \
	src/analyze/compare/remedies.c src/analyze/compare/remedies.h \
	src/analyze/compare/runs.c src/analyze/compare/runs.h \
	src/analyze/compare/statistics.c src/analyze/compare/statistics.h \
	src/analyze/compare/suspects.c src/analyze/compare/suspects.h \
	src/analyze/compare/wall_time.c src/analyze/compare/wall_time.h \
	src/analyze/filter.c src/analyze/filter.h \
	src/analyze/frame_names.c src/analyze/frame_names.h \
	src/analyze/frames.c src/analyze/frames.h \
	src/analyze/functions.c src/analyze/functions.h \
	src/analyze/graph.c src/analyze/graph.h \
	src/analyze/marks.c src/analyze/marks.h \
	src/analyze/own_code.c src/analyze/own_code.h \
	src/analyze/owners.c src/analyze/owners.h \
	src/analyze/reverse.c src/analyze/reverse.h \
	src/analyze/rulebook.c src/analyze/rulebook.h \
	src/analyze/search.c src/analyze/search.h \
	src/analyze/tags.c src/analyze/tags.h \
	src/analyze/tiers.c src/analyze/tiers.h \
	src/analyze/time/activity.c src/analyze/time/activity.h \
	src/analyze/time/lanes.c src/analyze/time/lanes.h \
	src/analyze/time/timing.c src/analyze/time/timing.h \
	src/analyze/waiting.c src/analyze/waiting.h \
	src/analyze/weighting.c src/analyze/weighting.h \
	src/layout/elide.c src/layout/elide.h \
	src/layout/layout.c src/layout/layout.h \
	src/state/export_state.c src/state/export_state.h \
	src/state/history.c src/state/history.h \
	src/state/keymap.c src/state/keymap.h \
	src/state/line_edit.c src/state/line_edit.h \
	src/state/lit.c src/state/lit.h \
	src/state/mode.h \
	src/state/motion.c src/state/motion.h \
	src/state/navigate.c src/state/navigate.h \
	src/state/page.c src/state/page.h \
	src/state/pane.c src/state/pane.h \
	src/state/review.c src/state/review.h \
	src/state/scene.c src/state/scene.h \
	src/state/settings.c src/state/settings.h \
	src/state/timeline.c src/state/timeline.h \
	src/state/view.c src/state/view.h \
	src/widgets/bars.c src/widgets/bars.h \
	src/widgets/box_style.c src/widgets/box_style.h \
	src/widgets/canvas.c src/widgets/canvas.h \
	src/widgets/contrast.c src/widgets/contrast.h \
	src/widgets/grid.c src/widgets/grid.h \
	src/widgets/icicle.c src/widgets/icicle.h \
	src/widgets/label.c src/widgets/label.h \
	src/widgets/palette.c src/widgets/palette.h \
	src/widgets/pane_drawing.c src/widgets/pane_drawing.h \
	src/widgets/printer.c src/widgets/printer.h \
	src/widgets/raster.c src/widgets/raster.h \
	src/widgets/ruler.c src/widgets/ruler.h \
	src/widgets/svg_box.c src/widgets/svg_box.h \
	src/widgets/svg_pane.c src/widgets/svg_pane.h \
	src/widgets/svg_sheet.c src/widgets/svg_sheet.h \
	src/modes/chart/mode_chart.c \
	src/modes/chart/mode_time_chart.c \
	src/modes/chart/schedule.c src/modes/chart/schedule.h \
	src/modes/chart/stretch.c src/modes/chart/stretch.h \
	src/modes/chart/time_cells.c src/modes/chart/time_cells.h \
	src/modes/chart/time_chart.c src/modes/chart/time_chart.h \
	src/modes/chart/time_chart_drawing.c src/modes/chart/time_chart_drawing.h \
	src/modes/chart/time_chart_svg.c \
	src/modes/chart/time_layout.c src/modes/chart/time_layout.h \
	src/modes/mode_callers.c \
	src/modes/mode_functions.c \
	src/modes/mode_graph.c \
	src/modes/modes.h \
	src/modes/source/annotation.c src/modes/source/annotation.h \
	src/modes/source/annotation_layout.c \
	src/modes/source/excerpt.c src/modes/source/excerpt.h \
	src/modes/source/extent.c src/modes/source/extent.h \
	src/modes/source/function_frames.c src/modes/source/function_frames.h \
	src/modes/source/line_costs.c src/modes/source/line_costs.h \
	src/modes/source/instruction_rows.c src/modes/source/instruction_rows.h \
	src/modes/source/loops.c src/modes/source/loops.h \
	src/modes/source/machine_code.c src/modes/source/machine_code.h \
	src/modes/source/row_choice.c src/modes/source/row_choice.h \
	src/modes/source/line_profile.c src/modes/source/line_profile.h \
	src/modes/source/listing.c src/modes/source/listing.h \
	src/modes/source/mode_source.c \
	src/modes/source/source_choice.c src/modes/source/source_choice.h \
	src/modes/source/source_code.c src/modes/source/source_code.h \
	src/modes/source/source_drawing.c src/modes/source/source_drawing.h \
	src/modes/source/source_figures.c src/modes/source/source_figures.h \
	src/modes/source/source_files.c src/modes/source/source_files.h \
	src/modes/source/source_view.c src/modes/source/source_view.h \
	src/keys/action_export.c src/keys/action_export.h \
	src/keys/action_frame.c src/keys/action_frame.h \
	src/keys/action_lanes.c src/keys/action_lanes.h \
	src/keys/action_menu.c src/keys/action_menu.h \
	src/keys/action_parts.c src/keys/action_parts.h \
	src/keys/action_move.c src/keys/action_move.h \
	src/keys/action_search.c src/keys/action_search.h \
	src/keys/action_settings.c src/keys/action_settings.h \
	src/keys/actions.c src/keys/actions.h \
	src/keys/conditions.c src/keys/conditions.h \
	src/keys/dispatch.c src/keys/dispatch.h \
	src/screen/details.c src/screen/details.h \
	src/screen/header.c src/screen/header.h \
	src/screen/help.c src/screen/help.h \
	src/screen/hints.c src/screen/hints.h \
	src/screen/introduction.c src/screen/introduction.h \
	src/screen/legend.c src/screen/legend.h \
	src/screen/pages.c src/screen/pages.h \
	src/screen/prompt.c src/screen/prompt.h \
	src/screen/screen.c src/screen/screen.h \
	src/screen/status_line.c src/screen/status_line.h \
	src/screen/tabs.c src/screen/tabs.h \
	src/screen/timeline_drawing.c src/screen/timeline_drawing.h \
	src/term/clipboard.c src/term/clipboard.h \
	src/term/edit.c src/term/edit.h \
	src/term/keyboard.c src/term/keyboard.h \
	src/term/loading.c src/term/loading.h \
	src/term/sequences.c src/term/sequences.h \
	src/term/session.c src/term/session.h \
	src/term/signals.c src/term/signals.h \
	src/term/terminal.c src/term/terminal.h \
	src/report/check.c src/report/check.h \
	src/report/export.c src/report/export.h \
	src/report/folded_report.c \
	src/report/keep.c src/report/keep.h \
	src/report/pprof_report.c \
	src/report/markdown_report.c \
	src/report/outlet.c src/report/outlet.h \
	src/report/print_report.c \
	src/report/report.h \
	src/report/shown_stack.c src/report/shown_stack.h \
	src/report/svg_report.c \
	src/report/tags_report.c src/report/tags_report.h \
	src/report/top_report.c src/report/top_report.h \
	src/report/tree_report.c src/report/tree_report.h \
	src/cli/command.c src/cli/command.h \
	src/cli/config.c src/cli/config.h \
	src/cli/lookout.c src/cli/lookout.h \
	src/cli/near_miss.c src/cli/near_miss.h \
	src/cli/options.c src/cli/options.h \
	src/cli/output.c src/cli/output.h \
	src/cli/recording.c src/cli/recording.h \
	src/cli/run.c src/cli/run.h \
	src/cli/sides.c src/cli/sides.h \
	src/cli/usage.c src/cli/usage.h

if HAVE_YAJL
libserac_a_SOURCES += \
	src/base/json_writer.c src/base/json_writer.h \
	src/formats/json/json.c src/formats/json/json.h \
	src/formats/json/json_document.c src/formats/json/json_document.h \
	src/formats/json/json_function.c src/formats/json/json_function.h \
	src/formats/json/json_lexer.c src/formats/json/json_lexer.h \
	src/formats/json/json_mend.c src/formats/json/json_mend.h \
	src/formats/json/json_value.c \
	src/formats/json/speedscope.c src/formats/json/speedscope.h \
	src/formats/json/speedscope_build.c \
	src/formats/json/trace.c src/formats/json/trace.h \
	src/formats/json/trace_build.c \
	src/formats/json/trace_calls.c \
	src/formats/json/trace_edges.c src/formats/json/trace_edges.h \
	src/formats/json/trace_event.c src/formats/json/trace_event.h \
	src/formats/json/trace_frames.c \
	src/formats/json/v8.c src/formats/json/v8.h \
	src/formats/json/v8_samples.c \
	src/formats/json/v8_tree.c \
	src/report/json_report.c
endif

if HAVE_PROTOBUF_C
libserac_a_SOURCES += \
	src/formats/pprof/pprof_comparison.c src/formats/pprof/pprof_comparison.h \
	src/formats/pprof/pprof_inlined.c src/formats/pprof/pprof_inlined.h \
	src/formats/pprof/pprof_labels.c src/formats/pprof/pprof_labels.h \
	src/formats/pprof/pprof_metrics.c src/formats/pprof/pprof_metrics.h \
	src/formats/pprof/pprof_samples.c src/formats/pprof/pprof_samples.h \
	src/formats/pprof/pprof_stacks.c src/formats/pprof/pprof_stacks.h \
	src/formats/pprof/pprof_tables.c src/formats/pprof/pprof_tables.h
endif

if HAVE_EXPAT
libserac_a_SOURCES += \
	src/formats/svg/svg_markup.c \
	src/formats/svg/svg_stacks.c
endif

if HAVE_ELFUTILS
libserac_a_SOURCES += \
	src/symbols/architecture.c \
	src/symbols/binary.c src/symbols/binary.h \
	src/symbols/binary_names.c src/symbols/binary_names.h \
	src/symbols/go_table.c src/symbols/go_table.h \
	src/symbols/mini_debug.c src/symbols/mini_debug.h \
	src/symbols/build_id.c src/symbols/build_id.h \
	src/symbols/demangle.c src/symbols/demangle.h \
	src/symbols/demangle_java.c \
	src/symbols/dwarf_data.c src/symbols/dwarf_data.h \
	src/symbols/eh_frame.c src/symbols/eh_frame.h \
	src/symbols/elf_file.c src/symbols/elf_file.h \
	src/symbols/elf_symbols.c src/symbols/elf_symbols.h \
	src/symbols/expression.c src/symbols/expression.h \
	src/symbols/file_search.c src/symbols/file_search.h \
	src/symbols/jit_map.c src/symbols/jit_map.h \
	src/symbols/jit_search.c src/symbols/jit_search.h \
	src/symbols/kallsyms.c src/symbols/kallsyms.h \
	src/symbols/list_file.c src/symbols/list_file.h \
	src/symbols/module.c src/symbols/module.h \
	src/symbols/ranges.c src/symbols/ranges.h \
	src/symbols/scopes.c src/symbols/scopes.h \
	src/symbols/symbol_table.c src/symbols/symbol_table.h \
	src/symbols/unwind.c src/symbols/unwind.h \
	src/interpreters/interpreter.c src/interpreters/interpreter.h \
	src/interpreters/remote.c src/interpreters/remote.h \
	src/interpreters/script_functions.c src/interpreters/script_functions.h \
	src/interpreters/cpython/cpython.c src/interpreters/cpython/cpython.h \
	src/interpreters/cpython/python_code.c src/interpreters/cpython/python_code.h \
	src/interpreters/cpython/python_frames.c src/interpreters/cpython/python_frames.h \
	src/interpreters/cpython/python_layout.c src/interpreters/cpython/python_layout.h \
	src/interpreters/cpython/python_objects.c src/interpreters/cpython/python_objects.h \
	src/interpreters/cpython/python_threads.c src/interpreters/cpython/python_threads.h \
	src/load/debuginfod.c src/load/debuginfod.h \
	src/load/site_renaming.c src/load/site_renaming.h \
	src/perf/batch.h \
	src/perf/calls.c src/perf/calls.h \
	src/perf/decoder.c src/perf/decoder.h \
	src/perf/events.c src/perf/events.h \
	src/perf/file/features.c src/perf/file/features.h \
	src/perf/file/file_header.c src/perf/file/file_header.h \
	src/perf/file/perf_file.c src/perf/file/perf_file.h \
	src/perf/file/record_stream.c src/perf/file/record_stream.h \
	src/perf/file/records.c src/perf/file/records.h \
	src/perf/file/relay.c src/perf/file/relay.h \
	src/perf/file/symfs_links.c src/perf/file/symfs_links.h \
	src/perf/hash.h \
	src/perf/import.c src/perf/import.h \
	src/perf/frame_pointer.c src/perf/frame_pointer.h \
	src/perf/machine.c src/perf/machine.h \
	src/perf/mappings.c src/perf/mappings.h \
	src/perf/module_trouble.c src/perf/module_trouble.h \
	src/perf/order.c src/perf/order.h \
	src/perf/resolver.c src/perf/resolver.h \
	src/perf/sample.c src/perf/sample.h \
	src/perf/scripts.c src/perf/scripts.h \
	src/perf/stack.c src/perf/stack.h \
	src/perf/threads.c src/perf/threads.h \
	src/perf/wait_import.c src/perf/wait_import.h \
	src/perf/waits.c src/perf/waits.h \
	src/perf/warnings.c src/perf/warnings.h \
	src/perf/wire.h
endif

if HAVE_PERF_EVENT
libserac_a_SOURCES += \
	src/record/attach.c src/record/attach.h \
	src/record/child.c src/record/child.h \
	src/record/collector.c src/record/collector.h \
	src/record/cpus.c src/record/cpus.h \
	src/record/existing.c src/record/existing.h \
	src/record/interpreted.c src/record/interpreted.h \
	src/record/script_reader.c src/record/script_reader.h \
	src/record/shadows.c src/record/shadows.h \
	src/record/output_tail.c src/record/output_tail.h \
	src/record/ledger.c src/record/ledger.h \
	src/record/look.c src/record/look.h \
	src/record/poller.c src/record/poller.h \
	src/record/procfs.c src/record/procfs.h \
	src/record/recorder.c src/record/recorder.h \
	src/record/refusal.c src/record/refusal.h \
	src/record/ring.c src/record/ring.h \
	src/record/runtimes.c src/record/runtimes.h \
	src/record/sampler.c src/record/sampler.h \
	src/record/supervisor.c src/record/supervisor.h \
	src/record/versus.c src/record/versus.h
endif

if HAVE_PPROF_OUTPUT
libserac_a_SOURCES += \
	src/stream/gzip_writer.c src/stream/gzip_writer.h \
	src/report/pprof_comparison_writer.c src/report/pprof_comparison_writer.h \
	src/report/pprof_label_writer.c src/report/pprof_label_writer.h \
	src/report/pprof_stack_writer.c src/report/pprof_stack_writer.h \
	src/report/pprof_table_writer.c src/report/pprof_table_writer.h \
	src/report/pprof_value_writer.c src/report/pprof_value_writer.h
endif

if STATIC_BINARY
# termkey.pc leaves out unibilium, and libdw.pc names bzip2 only for static links.
serac_LDFLAGS = -static -Wl,--gc-sections
serac_LDADD += -lunibilium -lbz2
endif

# With -I, tic prints the description instead of installing it.
BUILT_SOURCES = generated/fallback.inc generated/svg.inc
generated/fallback.inc: src/term/fallback.ti
	$(AM_V_GEN)$(MKDIR_P) generated && $(TIC) -I -0 -q -Q2 $(srcdir)/src/term/fallback.ti >$@.b64 && \
		sed -n 's/.*\(b64:[^ ,]*\).*/"\1"/p' $@.b64 >$@ && rm $@.b64

generated/svg.inc: src/report/svg.js
	$(AM_V_GEN)$(MKDIR_P) generated && \
		od -An -v -tu1 $(srcdir)/src/report/svg.js | sed 's/[0-9][0-9]*/&,/g' >$@

if HAVE_PERF_EVENT
BUILT_SOURCES += generated/syscalls.inc
generated/syscalls.inc:
	$(AM_V_GEN)$(MKDIR_P) generated && $(CC) $(CPPFLAGS) -include sys/syscall.h -E -dM -x c /dev/null | \
		sed -n 's/^.define SYS_\([a-z0-9_]*\) .*/{SYS_\1, "\1"},/p' | sort >$@
endif

if HAVE_PROTOBUF_C
BUILT_SOURCES += generated/pprof.pb-c.c
nodist_libserac_a_SOURCES = generated/pprof.pb-c.c
generated/pprof.pb-c.c: src/formats/pprof/pprof.proto
	$(AM_V_GEN)$(MKDIR_P) generated && \
		$(PROTOC_C) --c_out=generated -I$(srcdir)/src/formats/pprof $(srcdir)/src/formats/pprof/pprof.proto
endif

dist_man_MANS = doc/serac.1
dist_doc_DATA = \
	NEWS \
	README.md \
	doc/architecture.md \
	doc/calls.png \
	doc/chart.png \
	doc/comparing.md \
	doc/comparison.png \
	doc/folded-format.md \
	doc/graph.png \
	doc/installing.md \
	doc/lanes.png \
	doc/perf-data.md \
	doc/performance.md \
	doc/profilers.md \
	doc/python.md doc/reading.md doc/recording.md \
	doc/sharing.md \
	doc/source.md doc/source.png doc/stripped.md \
	doc/time.md doc/waiting.md doc/waiting.png
dist_pkgdata_DATA = data/example.folded data/before.folded data/after.folded data/trace.folded \
	data/timed.c data/timed.pb.gz

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
dist_bashcompletion_DATA = data/completions/serac.bash
dist_zshcompletion_DATA = data/completions/_serac
dist_fishcompletion_DATA = data/completions/serac.fish

# The slowest come first, so that a parallel run does not end with one of them alone.
test_scripts = \
	tests/record.sh \
	tests/perf_data_recorded.sh \
	tests/python.sh \
	tests/record_names.sh \
	tests/stripped.sh tests/debuginfod.sh tests/instructions.sh \
	tests/toolchains.sh \
	tests/keeping.sh \
	tests/saved.sh \
	tests/call_graphs.sh \
	tests/cli.sh \
	tests/comparing.sh tests/parts.sh \
	tests/docs.sh \
	tests/jfr.sh \
	tests/json_formats.sh \
	tests/limits.sh \
	tests/loading.sh \
	tests/output.sh \
	tests/own.sh \
	tests/perf_data.sh \
	tests/perf_data_fallback.sh \
	tests/pprof.sh \
	tests/project.sh \
	tests/runs.sh \
	tests/screens.sh \
	tests/versus.sh \
	tests/waiting.sh \
	tests/source.sh \
	tests/svg.sh \
	tests/svg_input.sh \
	tests/terminal.sh \
	tests/text_formats.sh \
	tests/threads.sh \
	tests/ticket.sh \
	tests/time.sh \
	tests/url.sh
TESTS = $(unit_tests) $(test_scripts)
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
# The sanitizers cannot run under `ulimit -v`, so they bound a runaway test themselves.
AM_TESTS_ENVIRONMENT = export TOP='$(abs_top_srcdir)' BUILD='$(abs_top_builddir)' \
	BUILD_CFLAGS='$(CFLAGS)' ASAN_OPTIONS="hard_rss_limit_mb=1500:$$ASAN_OPTIONS";

check_PROGRAMS = doc/describe tests/tools/can_sample tests/tools/replay tests/bench/mkprofile
tests_tools_replay_SOURCES = tests/tools/replay.c tests/tools/player.c tests/tools/player.h

if HAVE_ELFUTILS
check_PROGRAMS += tests/tools/locate
endif

if HAVE_CMOCKA
unit_tests = tests/unit/run
check_PROGRAMS += tests/unit/run
tests_unit_run_SOURCES = \
	tests/fuzz/binaries.c tests/fuzz/binaries.h \
	tests/fuzz/fake_python.c tests/fuzz/fake_python.h \
	tests/fuzz/saving.c tests/fuzz/saving.h \
	tests/fuzz/targets.c tests/fuzz/targets.h \
	tests/unit/analyze.c \
	tests/unit/base.c \
	tests/unit/call_graphs.c \
	tests/unit/change.c \
	tests/unit/detect.c \
	tests/unit/folded.c \
	tests/unit/formats.c \
	tests/unit/fuzz.c \
	tests/unit/ids.c \
	tests/unit/jfr.c \
	tests/unit/json_formats.c \
	tests/unit/json_writer.c \
	tests/unit/keys.c \
	tests/unit/ledger.c \
	tests/unit/legibility.c \
	tests/unit/pattern.c \
	tests/unit/perf_data.c \
	tests/unit/perf_script.c \
	tests/unit/perf_writer.c tests/unit/perf_writer.h \
	tests/unit/picture.c \
	tests/unit/poller.c \
	tests/unit/pprof.c \
	tests/unit/python.c \
	tests/unit/sample_table.c tests/unit/sample_table.h \
	tests/unit/saving.c \
	tests/unit/signals.c \
	tests/unit/simulation.c \
	tests/unit/source.c \
	tests/unit/statistics.c \
	tests/unit/support.c tests/unit/support.h \
	tests/unit/svg_input.c \
	tests/unit/symbols.c \
	tests/unit/thread_dumps.c \
	tests/unit/time.c \
	tests/unit/trace.c \
	tests/unit/tree.c \
	tests/unit/v8.c \
	tests/unit/view.c
tests_unit_run_SOURCES += tests/tools/player.c
tests_unit_run_LDADD = $(LDADD) $(CMOCKA_LIBS)
endif

EXTRA_PROGRAMS = tests/bench/meter tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c tests/fuzz/saving.c tests/fuzz/targets.c \
	tests/fuzz/binaries.c tests/fuzz/fake_python.c tests/tools/player.c
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer

CLEANFILES = generated/fallback.inc generated/svg.inc generated/syscalls.inc \
	generated/pprof.pb-c.c generated/pprof.pb-c.h $(EXTRA_PROGRAMS)
EXTRA_DIST = dev .clang-format .clang-tidy src/term/fallback.ti src/formats/pprof/pprof.proto \
	doc/pictures.sh $(test_scripts) tests/common.sh tests/stored.sh tests/subject.sh tests/tmux.sh \
	tests/static.sh tests/bench \
	tests/fuzz/run.sh tests/fuzz/seeds doc/refresh.sh tests/samples tests/screens \
	src/report/svg.js tests/programs tests/recordings tests/tools/subject.c tests/tools/waiter.c \
	tests/svg_probe.js \
	tests/tools/locate.py tests/tools/serve.py tests/tools/python_offsets.c

.PHONY: print-compiler-flags
print-compiler-flags:
	@echo -std=c11 -I. $(AM_CPPFLAGS)

# Without this rule, make would build the folder from the script of the same name when that is newer.
tests/screens: ;
