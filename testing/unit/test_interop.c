/* Linked against the stand-in runtime in every test run, and against the real one in gpu-check. */
#include "drawing.h"
#include "motions.h"

static void check_drawing(trace_run *run, kf_basic basic, int component) {
  kf_vertex_buffer buffer = make_vertex_buffer(run->frame.alive.count);
  buffer.narrowing.component = component;
  CHECK_OK(kf_tracer_draw(run->tracer, basic, &buffer, &last_error));
  CHECK(holds(&buffer, array_in(&run->frame.alive, basic)));
  delete_gl_buffer(buffer.name);
}

/* With a measure, the host makes the frame, and the device its own arrays only when asked. */
TEST(particles_reach_a_vertex_buffer_in_the_order_of_their_frame) {
  const double times[] = {10, 10.5, 12.2, 11.1, 13};
  scene *input = make_eventful_scene(MOVING_SCENE);
  for (int has_measure = 0; has_measure < 2; has_measure++) {
    kf_trace_options options = eventful_options(200);
    options.measures.speed = has_measure;
    trace_run run;
    CHECK_OK(try_to_start(&run, input, eventful_seeds(200), options, open_cuda(), false));
    for (int i = 0; i < COUNT_OF(times); i++) {
      frame_at(&run, times[i]);
      check_drawing(&run, KF_POSITIONS, KF_WHOLE_VECTOR);
      check_drawing(&run, KF_VELOCITIES, i % 4 - 1);
      for (kf_basic basic = KF_AGES; basic <= KF_RELEASES; basic++)
        check_drawing(&run, basic, 0);
    }
    end_run(&run);
  }
  destroy_scene(input);
}

TEST(only_the_last_blended_points_reach_a_vertex_buffer) {
  enum { POINTS = 600 };
  motion *made = make_motion(POINTS, 12);
  playback play;
  CHECK_OK(open_series(made, SIZE_MAX));
  CHECK_OK(start_playback(&play, made, nullptr, open_cuda(), false));
  CHECK_OK(play_at(&play, (made->times[4] + made->times[5]) / 2));
  kf_snapshot *frame = kf_snapshot_retain(play.frame);
  for (int c = 0; c < MOTION_CHANNELS; c++) {
    const void *values = frame->channels[c].values;
    const kf_vertex_buffer buffer = make_vertex_buffer(kf_value_count(&made->channels[c]) / 3);
    CHECK_OK(kf_interpolator_draw(play.interpolator, values, &buffer, &last_error));
    CHECK(holds(&buffer, (kf_array){values, made->channels[c].is_double ? KF_FLOAT64 : KF_FLOAT32,
                                    3, buffer.count}));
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
  CHECK_FAILS(kf_tracer_draw(run.tracer, KF_POSITIONS, &buffer, &last_error), KF_BAD_INPUT,
              "too small");
  CHECK_FAILS(kf_tracer_draw(run.tracer, KF_AGES, &buffer, &last_error), KF_BAD_INPUT, "component");
  delete_gl_buffer(buffer.name);
  CHECK_FAILS(kf_tracer_draw(run.tracer, KF_POSITIONS, &buffer, &last_error), KF_DEVICE_FAILED,
              "RegisterBuffer");
  CHECK(frame_at(&run, 12)->alive.count > 0);
  end_run(&run);
  destroy_scene(input);
}
