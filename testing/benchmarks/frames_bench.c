/* Frames a second with no ParaView, in a headless OpenGL context: `frames_bench CPU` or
   `frames_bench CUDA`. Its shaders are plainer than the plugin's, so the rates are upper bounds. */
#include "base/narrow.h"
#include "bench_flow.h"
#include "harness.h"
#include "screen.h"

#include <omp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, SIDE_OF_MODEL = 1000, STAGES = 4 };
enum { FIRST_FRAMES = 4 }; /* are not timed: they touch and pin the memory that the rest reuse */
enum { GL_TRIANGLES = 4, GL_UNSIGNED_INT = 0x1405, GL_ELEMENT_ARRAY_BUFFER = 0x8893 };

/* As Kineflow Particles has it by default: 0.2 % of the diagonal. */
static constexpr float RADIUS = 0.0049F;

static const char *const PLAYBACK[2] = {
    "layout(location = 0) in vec3 controls[4]; layout(location = 0) uniform vec4 "
    "weights;\n"
    "out vec3 place;\n"
    "void main() { place = mat4x3(controls[0], controls[1], controls[2], controls[3]) * weights;\n"
    "  gl_Position = vec4(place, 1); }",
    "in vec3 place; out vec4 color;\n"
    "void main() { color = vec4(abs(normalize(cross(dFdx(place), dFdy(place))).z)); }"};

void fail_test(const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vfprintf(stderr, format, arguments);
  va_end(arguments);
  (void)fprintf(stderr, " (%s:%d)\n", file, line);
  exit(EXIT_FAILURE);
}

/* Waits for the frame, which must have covered the middle of the screen. */
static void finish_frame() {
  unsigned char middle[4];
  take_pixels(WIDTH / 2, HEIGHT / 2, 1, 1, middle);
  CHECK(middle[3] > 0);
}

/* As in ParaView, the last frame is still held while the next is made, and its ranges are known. */
static void replace_frame(kf_tracer *tracer, kf_frame *shown) {
  kf_frame frame;
  require(kf_tracer_frame(tracer, &frame, &error) == KF_OK);
  const kf_basics basics = kf_basics_of(&frame.alive);
  for (kf_basic basic = 0; (int)basic < KF_BASIC_COUNT; basic++)
    CHECK(frame.alive.extremes[basic].are_known ||
          kf_find_extremes(kf_basic_array(&basics, basic, frame.alive.count)).are_known);
  kf_frame_destroy(shown);
  *shown = frame;
}

static void fill_buffer(kf_tracer *tracer, const kf_frame *frame, kf_basic basic,
                        const kf_vertex_buffer *buffer, float *staging) {
  if (on_cuda) {
    require(kf_tracer_draw(tracer, basic, buffer, &error) == KF_OK);
    return;
  }
  const kf_basics basics = kf_basics_of(&frame->alive);
  kf_narrow_array(kf_basic_array(&basics, basic, buffer->count), buffer->narrowing, staging);
  write_gl_buffer(buffer->name, staging);
}

static void time_particles(int64_t count, int frames, bool makes_table) {
  const kf_synthetic_flow source = {KF_HELIX, KF_STATIC_MESH, 41, STEPS,
                                    STEP_SIZE * STEPS_PER_LEG * (STEPS - 1)};
  kf_flow *flow = make_flow(&source);
  const kf_block block = make_block(&source, (mesh_kind){}, 0);
  for (int step = 0; step < STEPS; step++)
    supply(flow, step, block);
  kf_tracer *tracer = make_tracer(flow, count);
  const kf_vertex_buffer places = {make_gl_buffer(12 * (size_t)count), count, {KF_WHOLE_VECTOR}};
  const kf_vertex_buffer speeds = {make_gl_buffer(4 * (size_t)count), count, {KF_LENGTH}};
  float *staging = allocate(3 * count, sizeof(float));
  kf_sieve sieve = make_sieve();
  kf_spheres spheres = spheres_in_view(2, 1, false); /* the particles fill most of the height */
  spheres.radius = RADIUS;
  spheres.is_flat = true;
  spheres.centres = places.name;
  spheres.count = (int)count;
  use_sphere_shaders(&spheres, speeds.name);
  kf_frame shown = {};
  double ms[STAGES] = {};
  for (int frame = -FIRST_FRAMES; frame < frames; frame++) {
    double clock[STAGES + 1] = {omp_get_wtime()};
    seek(tracer, (frame + FIRST_FRAMES + 1) * STEP_SIZE);
    clock[1] = omp_get_wtime();
    if (makes_table)
      replace_frame(tracer, &shown);
    clock[2] = omp_get_wtime();
    fill_buffer(tracer, &shown, KF_POSITIONS, &places, staging);
    fill_buffer(tracer, &shown, KF_VELOCITIES, &speeds, staging);
    clock[3] = omp_get_wtime();
    if (!kf_draw_through_sieve(&sieve, &spheres))
      GL(glDrawArrays, (unsigned, int, int))(GL_POINTS, 0, (int)count);
    finish_frame();
    clock[4] = omp_get_wtime();
    for (int stage = 0; stage < STAGES && frame >= 0; stage++)
      ms[stage] += 1e3 * (clock[stage + 1] - clock[stage]) / frames;
  }
  printf("%s, %lld particles, %s: %.1f frames/s (%.1f ms to trace, %.1f for the arrays, %.1f to "
         "hand over, %.1f to draw)\n",
         kf_tracer_backend(tracer), (long long)count,
         makes_table ? "with the arrays that ParaView gets" : "on the device alone",
         1e3 / (ms[0] + ms[1] + ms[2] + ms[3]), ms[0], ms[1], ms[2], ms[3]);
  kf_frame_destroy(&shown);
  kf_sieve_release(&sieve);
  delete_gl_buffer(places.name);
  delete_gl_buffer(speeds.name);
  free(staging);
  kf_tracer_destroy(tracer);
  kf_flow_destroy(flow);
  free_block(block);
}

static void load_model() {
  enum { SIDE = SIDE_OF_MODEL, QUADS = (SIDE - 1) * (SIDE - 1) };
  float *points = allocate(3 * SIDE * SIDE, sizeof(float));
  for (unsigned control = 0; control < 4; control++) {
    for (int i = 0; i < SIDE * SIDE; i++) {
      const int row = i / SIDE;
      points[3 * i] = 1.8F * (float)(i % SIDE) / SIDE - 0.9F;
      points[3 * i + 1] = 1.8F * (float)row / SIDE - 0.9F;
      points[3 * i + 2] = 0.1F * sinf(9 * points[3 * i] + (float)control);
    }
    const unsigned buffer = make_gl_buffer(12 * SIDE * SIDE);
    write_gl_buffer(buffer, points);
    bind_floats(control, buffer, 3);
  }
  free(points);
  const int corners[6] = {0, 1, SIDE, 1, SIDE + 1, SIDE};
  int32_t *ids = allocate(6 * QUADS, sizeof *ids);
  for (int i = 0; i < 6 * QUADS; i++)
    ids[i] = i / 6 + i / 6 / (SIDE - 1) + corners[i % 6];
  const unsigned triangles = make_gl_buffer(24 * QUADS);
  write_gl_buffer(triangles, ids);
  GL(glBindBuffer, (unsigned, unsigned))(GL_ELEMENT_ARRAY_BUFFER, triangles);
  free(ids);
}

static void time_model(int frames) {
  load_model();
  use_shaders(PLAYBACK[0], PLAYBACK[1]);
  double start = 0;
  for (int frame = -1; frame < frames; frame++) {
    start = frame == 0 ? omp_get_wtime() : start;
    const float lead = 0.25F * (float)frame / (float)frames;
    GL(glUniform4f, (int, float, float, float, float))(0, 0.25F - lead, 0.25F, 0.25F, 0.25F + lead);
    GL(glDrawElements, (unsigned, int, unsigned, void *))(
        GL_TRIANGLES, 6 * (SIDE_OF_MODEL - 1) * (SIDE_OF_MODEL - 1), GL_UNSIGNED_INT, nullptr);
    finish_frame();
  }
  printf("A surface of %d points, blended from four buffers: %.1f frames/s\n",
         SIDE_OF_MODEL * SIDE_OF_MODEL, frames / (omp_get_wtime() - start));
}

int main(int argc, char **argv) {
  on_cuda = argc > 1 && strcmp(argv[1], "CUDA") == 0;
  open_screen(WIDTH, HEIGHT);
  printf("%s, %d x %d\n", GL_CALL(const char *, glGetString, (unsigned))(0x1F01 /* GL_RENDERER */),
         WIDTH, HEIGHT);
  time_particles(1000000, on_cuda ? 40 : 5, true);
  for (int makes_table = 1; on_cuda && makes_table >= 0; makes_table--)
    time_particles(10000000, 40, makes_table);
  time_model(on_cuda ? 200 : 5);
  return EXIT_SUCCESS;
}
