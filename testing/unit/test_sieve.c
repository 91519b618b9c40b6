/* On Mesa in every test run, and on the GPU in gpu-check. */
#include "harness.h"
#include "screen.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 120, SPHERES = 70001 };
enum { GL_PRIMITIVES_GENERATED = 0x8C87, GL_QUERY_RESULT = 0x8866 };

typedef struct {
  float radius, distance, near; /* of the camera, from the middle of a cube with sides of 1 */
  bool is_parallel, is_flat, is_planar;
  double most_survivors; /* as a share */
} view;

static kf_spheres scatter(view seen) {
  static float centres[3 * SPHERES];
  for (int i = 0; i < 3 * SPHERES; i++)
    centres[i] = i % 3 == 2 && seen.is_planar ? 0 : (float)random_between(-0.5, 0.5);
  centres[30] = NAN;
  kf_spheres spheres = spheres_in_view(seen.distance, seen.near, seen.is_parallel);
  spheres.radius = seen.radius;
  spheres.is_flat = seen.is_flat;
  spheres.count = SPHERES;
  spheres.centres = make_gl_buffer(sizeof centres);
  write_gl_buffer(spheres.centres, centres);
  return spheres;
}

static void check_view(kf_sieve *sieve, view seen) {
  static unsigned char pictures[2][4 * WIDTH * HEIGHT];
  const kf_spheres spheres = scatter(seen);
  use_sphere_shaders(&spheres, spheres.centres);
  GL(glDrawArrays, (unsigned, int, int))(GL_POINTS, 0, SPHERES);
  take_pixels(0, 0, WIDTH, HEIGHT, pictures[0]);
  unsigned query, survivors;
  GL(glGenQueries, (int, unsigned *))(1, &query);
  GL(glBeginQuery, (unsigned, unsigned))(GL_PRIMITIVES_GENERATED, query);
  CHECK(kf_draw_through_sieve(sieve, &spheres));
  GL(glEndQuery, (unsigned))(GL_PRIMITIVES_GENERATED);
  GL(glGetQueryObjectuiv, (unsigned, unsigned, unsigned *))(query, GL_QUERY_RESULT, &survivors);
  take_pixels(0, 0, WIDTH, HEIGHT, pictures[1]);
  CHECK(pictures[0][4 * (WIDTH * HEIGHT + WIDTH) / 2 + 3] > 0);
  CHECK(memcmp(pictures[0], pictures[1], sizeof pictures[0]) == 0);
  CHECK_NEAR((double)survivors / SPHERES, 0, seen.most_survivors);
  delete_gl_buffer(spheres.centres);
}

TEST(the_sieve_leaves_most_spheres_out_and_changes_no_pixel) {
  const view views[] = {{0.001F, 3.5F, 1, .is_flat = true, .most_survivors = 0.4},
                        {0.03F, 3, 1, .is_flat = true, .most_survivors = 0.2},
                        {0.06F, 3, 1, .most_survivors = 0.4},
                        {0.02F, 3, 2.9F, .is_flat = true, .most_survivors = 0.7},
                        {0.03F, 0.2F, 0.15F, .most_survivors = 0.5},
                        {0.02F, 0.1F, -1, .is_parallel = true, .most_survivors = 0.4},
                        {0.03F, 3, 1, .is_flat = true, .is_planar = true, .most_survivors = 1}};
  open_screen(WIDTH, HEIGHT);
  kf_sieve sieve = make_sieve();
  for (int i = 0; i < COUNT_OF(views); i++)
    check_view(&sieve, views[i]);
  kf_spheres few = spheres_in_view(3, 1, false);
  few.count = 1000;
  CHECK(!kf_draw_through_sieve(&sieve, &few));
  kf_sieve_release(&sieve);
  CHECK_EQUAL(GL_CALL(unsigned, glGetError, ())(), 0);
}
