#include "jobs.h"

#include "base/hash.h"
#include "ftle_run.h"

static kf_progress stage(kf_progress whole, int index, int count) {
  return kf_stage_of(whole, (double)index / count, (index + 1.0) / count);
}

typedef struct {
  device_opener *open;
  scene *input;
  seed_list seeds;
  kf_trace_options options;
  trace_run run;
} tracing;

static void end_tracing(void *state) {
  tracing *work = state;
  end_run(&work->run);
  work->run = (trace_run){};
}

static kf_status trace(void *state, kf_progress progress, uint64_t *digest) {
  const double times[] = {10.3, 10.8, 10.7};
  tracing *work = state;
  if (!work->run.tracer) {
    kf_device *device;
    end_tracing(work);
    KF_TRY(work->open(&device, &last_error));
    KF_TRY(try_to_start(&work->run, work->input, work->seeds, work->options, device, false));
  }
  for (int i = 0; i < COUNT_OF(times); i++) {
    work->run.progress = stage(progress, i, COUNT_OF(times));
    KF_TRY(try_frame(&work->run, times[i]));
    *digest = digest_of_frame(*digest, &work->run.frame);
  }
  return KF_OK;
}

/* Much as the eventful scenes, but quick to prepare. */
static scene *make_small_scene(scene_kind kind) {
  scene_plan plan = eventful_plan(kind);
  plan.boxes[0] = plan.boxes[1] = 3;
  plan.boxes[2] = 2;
  plan.step_count = 3;
  plan.times[2] = 11.8; /* by when a moving mesh has deformed */
  return make_scene(plan);
}

kf_trace_options brief_analysis_options(int kind) {
  kf_trace_options options = analysis_options(kind);
  options.start_time = 10.7;
  options.release_interval = 0.25;
  options.maximum_age /= 3;
  options.tail_duration /= 3;
  options.maximum_length /= 3;
  options.spacing *= 2;
  options.tolerance = 1e-3;
  return options;
}

int strike_tracing(fault_kind kind, device_opener *open, scene_kind mesh, seed_list seeds,
                   kf_trace_options options) {
  tracing work = {open, make_small_scene(mesh), seeds, options};
  const int places = strike_everywhere(kind, (fallible_job){trace, end_tracing, &work});
  destroy_scene(work.input);
  return places;
}

static kf_status stretch(void *state, kf_progress progress, uint64_t *digest) {
  KF_TRY(try_ftle(state, progress));
  *digest = digest_of_ftle(state);
  return KF_OK;
}

static void end_stretching(void *state) { end_ftle(state); }

int strike_ftle(fault_kind kind, device_opener *open, scene_kind mesh) {
  const kf_grid grid = {{4, 3, 2}, {-0.9, -0.9, 0.2}, {0.6, 0.5, 0.7}, -1};
  ftle_run work = {make_small_scene(mesh), fixed_steps(KF_RK4, 0.1), grid, 0.8, open};
  const int places = strike_everywhere(kind, (fallible_job){stretch, end_stretching, &work});
  destroy_scene(work.input);
  return places;
}

typedef struct {
  device_opener *open;
  motion *made;
  kf_reduce_options options;
  size_t budget;
  kf_reduction result;
  playback play;
} reducing;

static kf_status reduce(reducing *work, kf_progress progress) {
  end_playback(&work->play);
  kf_reduction_clear(&work->result);
  work->result = (kf_reduction){};
  if (!work->made->series)
    KF_TRY(open_series(work->made, work->budget));
  KF_TRY(kf_reduce(work->made->series, &work->options, progress, &work->result, &last_error));
  kf_device *device;
  KF_TRY(work->open(&device, &last_error));
  return start_playback(&work->play, work->made, &work->result.keys, device, false);
}

static kf_status reduce_and_play(void *state, kf_progress progress, uint64_t *digest) {
  const double times[] = {3.21, 3.3, 5, 0.7};
  reducing *work = state;
  if (!work->play.interpolator)
    KF_TRY(reduce(work, progress));
  *digest = kf_hash(0, &work->result.worst_error, sizeof(double));
  for (int i = 0; i < COUNT_OF(times); i++) {
    KF_TRY(play_at(&work->play, times[i]));
    *digest = digest_of_playback(*digest, &work->play);
  }
  return KF_OK;
}

static void end_reducing(void *state) {
  reducing *work = state;
  end_playback(&work->play);
  kf_reduction_clear(&work->result);
  work->result = (kf_reduction){};
  close_series(work->made);
}

int strike_playback(fault_kind kind, device_opener *open, kf_reduce_method method, size_t budget) {
  reducing work = {open, make_motion(5, 12), kf_default_reduce_options(), budget};
  work.options.method = method;
  work.options.key_count = method == KF_CLUSTERING ? 6 : 0;
  work.options.tolerance = 0.1;
  if (budget == 0)
    work.options.sample_bytes = work.options.small_series_bytes = 0;
  const int places = strike_everywhere(kind, (fallible_job){reduce_and_play, end_reducing, &work});
  destroy_motion(work.made);
  return places;
}
