/* Makes a leg ready for launches: its steps, its scenery, and what is measured in it. */
#include "paths/follow.h"
#include "trace/tracer_state.h"

static constexpr double PRECISION = 1e-6; /* as a share of the diagonal */

kf_status kf_find_steps(kf_tracer *tracer, kf_leg_times times, kf_step *steps[2], int *needed_step,
                        kf_error *error) {
  for (int i = 1; i >= 0; i--) {
    steps[i] = kf_flow_find(tracer->flow, times.steps[i]);
    if (!steps[i])
      *needed_step = kf_flow_step_to_read(tracer->flow, times.steps[i]);
  }
  double is_lacking = !steps[0] || !steps[1];
  KF_TRY(kf_combine(&tracer->territory.team, KF_LARGEST, &is_lacking, 1, error));
  if (is_lacking > 0 && steps[0] && steps[1])
    *needed_step = KF_OTHERS_STEP;
  return KF_OK;
}

static void set_times_and_lengths(kf_tracer *tracer, kf_leg_times times, const kf_mesh *mesh) {
  kf_leg *leg = &tracer->host_leg;
  const bool is_frozen = tracer->options.type == KF_STREAMLINES;
  leg->first_step_time = times.knots[0];
  leg->blend_rate =
      !is_frozen && times.knots[1] > times.knots[0] ? 1 / (times.knots[1] - times.knots[0]) : 0;
  leg->frozen_blend = tracer->timeline.frozen_blend;
  leg->begin = times.begin;
  leg->hands_over = !tracer->cursor.is_resumed;
  leg->inverse_tolerance =
      leg->adaptive ? (float)(1 / (tracer->options.tolerance * mesh->diagonal)) : 0;
  leg->first_stride = (float)(mesh->cell_size / 2);
  leg->precision = PRECISION * mesh->diagonal;
}

kf_status kf_bind_leg(kf_tracer *tracer, kf_leg_times times, int *needed_step, kf_error *error) {
  kf_step *steps[2];
  KF_TRY(kf_find_steps(tracer, times, steps, needed_step, error));
  if (*needed_step != KF_NO_STEP)
    return KF_OK;
  bool has_new_array;
  KF_TRY(kf_learn_shapes(&tracer->quantities, &tracer->territory.team, steps, tracer->cursor.leg,
                         &has_new_array, error));
  if (has_new_array) {
    kf_list_free(&tracer->archived_values);
    kf_checkpoints_drop_after(&tracer->checkpoints, 0);
    kf_start_over(tracer);
    return KF_OK;
  }
  kf_leg *leg = &tracer->host_leg;
  set_times_and_lengths(tracer, times, steps[0]->mesh);
  KF_TRY(kf_scenery_set(&tracer->scenery, steps, &tracer->options.boundaries,
                        tracer->population.device->shares_host_memory, leg, error));
  KF_TRY(kf_ledger_enter_leg(&tracer->ledger, &tracer->options, error));
  if (tracer->weave.pattern)
    KF_TRY(kf_weave_enter_leg(&tracer->weave, tracer->scenery.steps, error));
  leg->observe = tracer->ledger.is_in_use ? kf_follow : nullptr;
  leg->observer = &tracer->ledger;
  tracer->leg = *leg;
  KF_TRY(kf_window_bind(&tracer->window, tracer->population.device, steps, &tracer->leg, error));
  tracer->cursor.is_bound = true;
  return KF_OK;
}
