/* What only the stand-in runtime can show of drawing: its traffic, and its failures. */
#include "drawing.h"
#include "stand_in.h"

TEST(drawing_copies_nothing_through_the_host_and_any_of_its_calls_may_fail) {
  stand_in = (stand_in_state){};
  scene *input = make_eventful_scene(STATIC_SCENE);
  trace_run run = start_eventful_run_on_cuda(input);
  const kf_particle_table *alive = &frame_at(&run, 11.2)->alive;
  const kf_vertex_buffer buffer = make_vertex_buffer(alive->count);
  stand_in.bytes_uploaded = stand_in.bytes_downloaded = 0;
  CHECK_OK(kf_tracer_draw(run.tracer, KF_POSITIONS, &buffer, &last_error));
  const int objects = stand_in.live_objects;
  /* Register, map, find, launch, unmap and unregister. */
  for (int call = 1; call <= 6; call++) {
    stand_in.calls_until_failure = call;
    CHECK_FAILS(kf_tracer_draw(run.tracer, KF_POSITIONS, &buffer, &last_error), KF_DEVICE_FAILED,
                "CUDA failed");
    CHECK_EQUAL(stand_in.live_objects, objects);
    CHECK_OK(kf_tracer_draw(run.tracer, KF_POSITIONS, &buffer, &last_error));
    CHECK(holds(&buffer, array_in(alive, KF_POSITIONS)));
  }
  CHECK_EQUAL(stand_in.bytes_uploaded + stand_in.bytes_downloaded, 0);
  delete_gl_buffer(buffer.name);
  end_run(&run);
  destroy_scene(input);
  CHECK_EQUAL(stand_in.live_objects, 0);
}
