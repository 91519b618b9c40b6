#include "model/writer.h"

#include "model/act_encoder.h"
#include "model/curves.h"

#include <stdlib.h>

enum { SHORTEST_WINDOW = 4, USUAL_WINDOW = 96 };

typedef struct {
  kf_series *series;
  const kf_write_options *options;
  kf_model_sink sink;
  kf_progress progress;
  const double *times;
  int step_count;
  kf_gauge gauge;
  /* For the present act. */
  int first;
  kf_snapshot *base, *seen;
  kf_kinship kinship; /* from the one to the other */
  kf_act_encoder *encoder;
} writer;

kf_write_options kf_default_write_options() {
  return (kf_write_options){0.001, 1000000000, (size_t)256 << 20};
}

static kf_status look_at(writer *work, int step, bool *is_in_act, kf_error *error) {
  const bool had_seen = work->seen;
  const uint64_t layout = had_seen ? work->seen->skeleton->layout : 0;
  kf_snapshot_release(work->seen);
  work->seen = nullptr;
  KF_TRY(kf_series_glance(work->series, step, &work->seen, error));
  if (!had_seen || work->seen->skeleton->layout != layout)
    KF_TRY(kf_find_kinship(work->base->skeleton, work->seen->skeleton, &work->kinship, error));
  *is_in_act = work->kinship.is_whole;
  return kf_holds_for_all(work->gauge.team, is_in_act, error);
}

static int choose_window(const writer *work, int later) {
  double bytes = 1;
  for (int c = 0; c < work->base->skeleton->channel_count; c++)
    bytes += (double)kf_channel_bytes(&work->base->skeleton->channels[c]);
  if (later <= KF_LONGEST_WINDOW && bytes * later <= (double)work->options->small_series_bytes)
    return later > 0 ? later : 1;
  const int most =
      (int)kf_clamp((double)work->options->window_bytes / bytes, SHORTEST_WINDOW, USUAL_WINDOW);
  return later > 0 && later < most ? later : most;
}

/* One step from each equal stretch, at a place that no period lines up with. */
static kf_status probe(writer *work, int later, int count, kf_error *error) {
  int reached = 0;
  work->gauge.is_probing = true;
  for (int64_t i = 0; i < count; i++) {
    const int64_t begin = later * i / count, length = later * (i + 1) / count - begin;
    const int step = (int)(1 + begin + (int64_t)((double)length * fmod(0.618034 * (double)i, 1)));
    KF_TRY(kf_report(work->progress, (double)work->first / work->step_count, error));
    bool is_in_act;
    KF_TRY(look_at(work, work->first + step, &is_in_act, error));
    if (!is_in_act)
      break;
    KF_TRY(kf_add_probe(work->encoder, reached = step, work->seen, &work->kinship, error));
  }
  KF_TRY(kf_end_probes(work->encoder, reached, error));
  work->gauge.is_probing = false;
  return KF_OK;
}

static kf_status end_act(writer *work, kf_act_shape shape, kf_error *error) {
  KF_TRY(kf_end_steps(work->encoder, error));
  int *landmarks, count;
  KF_TRY(kf_list_landmarks(&work->gauge, shape.step_count, &landmarks, &count, error));
  const kf_act_summary summary = {shape, landmarks, count, work->gauge.moves};
  const kf_status status = work->sink.end_act(work->sink.context, &summary, error);
  free(landmarks);
  work->first += shape.step_count;
  return status;
}

static kf_status write_act(writer *work, kf_error *error) {
  const kf_model_sink sink = work->sink;
  const int later = work->step_count - work->first - 1;
  KF_TRY(kf_series_keep(work->series, work->first, &work->base, error));
  kf_series_forget(work->series, work->first);
  KF_TRY(kf_gauge_enter(&work->gauge, work->base->skeleton, error));
  KF_TRY(sink.put_skeleton(sink.context, work->base->skeleton, nullptr, error));
  double shortest = -choose_window(work, later);
  KF_TRY(kf_combine(work->gauge.team, KF_LARGEST, &shortest, 1, error));
  const kf_act_plan plan = {work->base,   work->times + work->first,      (int)-shortest, later,
                            &work->gauge, {sink.put_record, sink.context}};
  KF_TRY(kf_act_encoder_create(&plan, &work->encoder, error));
  if (later > plan.window_steps)
    KF_TRY(probe(work, later, plan.window_steps, error));
  int step = 1;
  for (; step <= later; step++) {
    KF_TRY(kf_report(work->progress, (double)(work->first + step) / work->step_count, error));
    bool is_in_act;
    KF_TRY(look_at(work, work->first + step, &is_in_act, error));
    if (!is_in_act)
      break;
    KF_TRY(sink.put_skeleton(sink.context, work->seen->skeleton, &work->kinship, error));
    KF_TRY(kf_add_step(work->encoder, step, work->seen, &work->kinship, error));
  }
  return end_act(work, (kf_act_shape){work->base->skeleton->channel_count, step, plan.window_steps},
                 error);
}

static void leave_act(writer *work) {
  kf_act_encoder_destroy(work->encoder);
  kf_snapshot_release(work->base);
  kf_snapshot_release(work->seen);
  kf_kinship_clear(&work->kinship);
  work->encoder = nullptr;
  work->base = work->seen = nullptr;
}

kf_status kf_write_model(kf_series *series, const kf_write_options *options, kf_model_sink sink,
                         kf_progress progress, kf_error *error) {
  KF_TRY(kf_check_tolerance(options->tolerance, error));
  writer work = {.series = series,
                 .options = options,
                 .sink = sink,
                 .progress = progress,
                 .gauge = {.tolerance = options->tolerance, .team = kf_series_team(series)}};
  work.times = kf_series_times(series, &work.step_count);
  kf_status status = KF_OK;
  while (work.first < work.step_count && status == KF_OK) {
    status = write_act(&work, error);
    leave_act(&work);
  }
  kf_gauge_clear(&work.gauge);
  return status;
}
