/* Builds series of meshes for tests: a lattice of boxes, cut into cells, shaped and numbered at
   random. */
#ifndef KF_TESTING_SCENE_H
#define KF_TESTING_SCENE_H

#include "kernels/point.h"
#include "mesh/input.h"

enum { MAX_SCENE_STEPS = 48, MAX_SCENE_BLOCKS = 4 };

typedef kf_point place_function(kf_point point, double time);

typedef struct {
  int boxes[3];
  kf_cell_type cell_type;         /* 0 gives tetrahedra */
  bool (*keeps)(kf_point centre); /* which boxes there are, in the cube from -1 to 1; null is all */
  place_function *shape;          /* maps that cube to the mesh; null leaves it */
  place_function *velocity;
  bool is_remeshed; /* each step has other points and another numbering */
  bool is_jittered;
  bool has_cell_velocity;
  int block_count; /* slabs along x that repeat the points between them; 0 is 1 */
  int numbering;   /* of points and cells */
  int step_count;  /* 0 gives steady data */
  double times[MAX_SCENE_STEPS];
} scene_plan;

typedef struct {
  scene_plan plan;
  kf_block blocks[MAX_SCENE_STEPS][MAX_SCENE_BLOCKS];
  int reads;
} scene;

scene *make_scene(scene_plan plan);
void destroy_scene(scene *made);
kf_input scene_input(const scene *made, int step);

/* Sets `count` evenly spaced times. */
scene_plan with_times(scene_plan plan, int count, double first, double last);

/* Uniform in the cube from -size to size. */
kf_point random_vector(double size);

place_function helix_velocity;
kf_point helix_after(kf_point start, double duration);

#endif
