#include "trace/velocity.h"

#include "base/parts.h"
#include "mesh/directory.h"

enum { MAX_CELL_NODES = 1024 };

/* `unused` holds the weight so far. */
static void add_to_mean(kf_velocity *mean, kf_velocity value) {
  if (value.unused == 0)
    return;
  mean->unused += value.unused;
  const float share = value.unused / mean->unused;
  mean->x += (value.x - mean->x) * share;
  mean->y += (value.y - mean->y) * share;
  mean->z += (value.z - mean->z) * share;
}

static const kf_block *block_of_node(const kf_directory *directory, kf_node node) {
  int64_t point = node.source;
  return kf_block_of_point(directory, &point);
}

/* Blocks repeat the points between them, and Morton order puts those side by side. Repeats within
   a block are the two sides of a baffle, and stay apart. */
static void join_blocks(const kf_directory *directory, const kf_mesh_view *view,
                        kf_velocity *velocity) {
  for (int32_t begin = 0, end = 1; begin < view->node_count; begin = end++) {
    kf_velocity mean = velocity[begin];
    for (; end < view->node_count && kf_nodes_coincide(view->nodes[end], view->nodes[begin]) &&
           block_of_node(directory, view->nodes[end]) !=
               block_of_node(directory, view->nodes[end - 1]);
         end++)
      add_to_mean(&mean, velocity[end]);
    for (int32_t node = begin; node < end; node++)
      velocity[node] = mean;
  }
}

/* Each cell counts once at each of its nodes, weighted by the inverse of its centre's distance.
   So the result does not depend on how cells were split. */
static void add_cell(const kf_mesh_view *view, int32_t first, int32_t end, kf_point value,
                     kf_velocity *velocity) {
  int32_t nodes[MAX_CELL_NODES];
  int count = 0;
  kf_point centre = kf_xyz(0, 0, 0);
  for (int32_t i = 4 * first; i < 4 * end && count < MAX_CELL_NODES; i++) {
    const int32_t node = view->tets[i / 4].nodes[i % 4];
    int known = 0;
    while (known < count && nodes[known] != node)
      known++;
    if (known == count) {
      nodes[count++] = node;
      centre = kf_plus(centre, kf_node_point(view->nodes[node]));
    }
  }
  for (int i = 0; i < count; i++) {
    const double distance =
        kf_distance(kf_times(centre, 1.0 / count), kf_node_point(view->nodes[nodes[i]]));
    add_to_mean(&velocity[nodes[i]], (kf_velocity){(float)value.x, (float)value.y, (float)value.z,
                                                   (float)(1 / (1 + distance))});
  }
}

static void average_cells(const kf_directory *directory, const kf_mesh *mesh,
                          kf_velocity *velocity) {
  const kf_mesh_view *view = &mesh->view;
  memset(velocity, 0, sizeof *velocity * (size_t)view->node_count);
  for (int32_t first = 0, end = 1; first < view->tet_count; first = end++) {
    int64_t cell = kf_source_cell(mesh, first);
    while (end < view->tet_count && kf_source_cell(mesh, end) == cell)
      end++;
    const kf_block *block = kf_block_of_cell(directory, &cell);
    add_cell(view, first, end, kf_vector_at(block->velocity.values, cell), velocity);
  }
  if (directory->count > 1)
    join_blocks(directory, view, velocity);
}

void kf_read_velocity(const kf_input *input, const kf_mesh *mesh, kf_velocity *velocity) {
  kf_directory directory;
  kf_directory_init(&directory, input);
  if (input->blocks[0].velocity.on_cells) {
    average_cells(&directory, mesh, velocity);
    return;
  }
#pragma omp parallel for if (mesh->view.node_count > KF_WORTH_THREADS)
  for (int32_t node = 0; node < mesh->view.node_count; node++) {
    int64_t point = mesh->view.nodes[node].source;
    const kf_block *block = kf_block_of_point(&directory, &point);
    const kf_point value = kf_vector_at(block->velocity.values, point);
    velocity[node] = (kf_velocity){(float)value.x, (float)value.y, (float)value.z, 0};
  }
}

void kf_add_speeds(const kf_step *step, double weight, double speeds[2]) {
  for (int32_t node = 0; node < step->mesh->view.node_count; node++) {
    const double speed = kf_length(kf_velocity_point(step->velocity[node]));
    if (speed > 0 && speed < INFINITY) {
      speeds[0] += weight * speed;
      speeds[1] += weight;
    }
  }
}

double kf_time_to_go(double distance, const double speeds[2]) {
  const double time = distance * speeds[1] / speeds[0], unit = pow(10, floor(log10(time)));
  return isnormal(time) ? ceil(time / unit) * unit : 1;
}

kf_status kf_suggest_duration(const kf_step *step, const kf_team *team, double *duration,
                              kf_error *error) {
  double speeds[2] = {0, 0};
  kf_add_speeds(step, 1, speeds);
  KF_TRY(kf_combine(team, KF_SUM, speeds, 2, error));
  *duration = kf_time_to_go(2 * step->mesh->diagonal, speeds);
  return kf_combine(team, KF_LARGEST, duration, 1, error);
}
