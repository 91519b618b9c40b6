/* Linked against the stand-in runtime in every test run, and against the real one in gpu-check. */
#include "drawing.h"
#include "motions.h"

TEST(particles_reach_a_vertex_buffer_in_the_order_of_their_frame) {
  const double times[] = {10, 10.5, 12.2, 11.1, 13};
  scene *input = make_eventful_scene(MOVING_SCENE);
  trace_run run = start_eventful_run_on_cuda(input);
  for (int i = 0; i < COUNT_OF(times); i++) {
    const kf_particle_table *alive = &frame_at(&run, times[i])->alive;
    const kf_vertex_buffer buffer = make_vertex_buffer(alive->count);
    CHECK_OK(kf_tracer_draw(run.tracer, &buffer, &last_error));
    CHECK(holds(&buffer, alive->positions, KF_FLOAT64));
    delete_gl_buffer(buffer.name);
  }
  end_run(&run);
  destroy_scene(input);
}

TEST(only_the_last_blended_points_reach_a_vertex_buffer) {
  enum { POINTS = 600 };
  motion *made = make_motion(POINTS, 12);
  playback play;
  CHECK_OK(open_series(made, SIZE_MAX));
  CHECK_OK(start_playback(&play, made, NULL, open_cuda(), false));
  CHECK_OK(play_at(&play, (made->times[4] + made->times[5]) / 2));
  kf_snapshot *frame = kf_snapshot_retain(play.frame);
  for (int c = 0; c < MOTION_CHANNELS; c++) {
    const void *values = frame->channels[c].values;
    const kf_vertex_buffer buffer = make_vertex_buffer(kf_value_count(&made->channels[c]) / 3);
    CHECK_OK(kf_interpolator_draw(play.interpolator, values, &buffer, &last_error));
    CHECK(holds(&buffer, values, made->channels[c].is_double ? KF_FLOAT64 : KF_FLOAT32));
    delete_gl_buffer(buffer.name);
  }
  CHECK_OK(play_at(&play, (made->times[7] + made->times[8]) / 2));
  CHECK_FAILS(kf_interpolator_draw(play.interpolator, frame->channels[0].values,
                                   &(kf_vertex_buffer){.count = POINTS}, &last_error),
              KF_BAD_INPUT, "does not hold");
  kf_snapshot_release(frame);
  end_playback(&play);
  destroy_motion(made);
}

TEST(a_short_or_missing_buffer_is_refused_and_the_tracer_goes_on) {
  scene *input = make_eventful_scene(STATIC_SCENE);
  trace_run run = start_eventful_run_on_cuda(input);
  kf_vertex_buffer buffer = make_vertex_buffer(1);
  buffer.count = frame_at(&run, 11.2)->alive.count;
  CHECK_FAILS(kf_tracer_draw(run.tracer, &buffer, &last_error), KF_BAD_INPUT, "too small");
  delete_gl_buffer(buffer.name);
  CHECK_FAILS(kf_tracer_draw(run.tracer, &buffer, &last_error), KF_DEVICE_FAILED, "RegisterBuffer");
  CHECK(frame_at(&run, 12)->alive.count > 0);
  end_run(&run);
  destroy_scene(input);
}
