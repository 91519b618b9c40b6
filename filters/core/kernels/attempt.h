/* One attempt at a Runge-Kutta step, in the pieces that every driver calls in the same order:
   load; then aim, walk and sample for each sample; then judge and conclude. */
#ifndef KF_KERNELS_ATTEMPT_H
#define KF_KERNELS_ATTEMPT_H

#include "kernels/frames.h"
#include "kernels/stepper.h"
#include "kernels/walk.h"

typedef struct {
  kf_places start[2], sampled_at[2]; /* on each mesh's lattice */
  kf_ints cell[2];                   /* KF_NO_CELL once the quick way has failed */
  kf_floats step;                    /* negative when tracing backward */
  kf_floats blend, blend_change;
  kf_vectors slopes[KF_MAX_SAMPLES + 1];
  kf_vectors move; /* from the start to the present sample */
  kf_floats span;
  kf_floats growth; /* for the next step's length; negated if this step was too long */
} kf_attempt;

KF_INLINE void kf_load_attempt(const kf_leg *leg, int meshes, const kf_particle *particle,
                               double end, kf_attempt *attempt, int lane) {
  KF_UNROLL
  for (int m = 0; m < meshes; m++) {
    const kf_node start = kf_nearest_lattice_point(&leg->mesh[m].lattice, particle->position);
    KF_LANE(attempt->start[m].x, lane) = start.x;
    KF_LANE(attempt->start[m].y, lane) = start.y;
    KF_LANE(attempt->start[m].z, lane) = start.z;
    KF_LANE(attempt->cell[m], lane) = particle->cell[m];
  }
  const double length = end - particle->time;
  KF_LANE(attempt->step, lane) = (float)length * leg->direction;
  KF_LANE(attempt->blend, lane) = (float)kf_blend_at_time(leg, particle->time);
  KF_LANE(attempt->blend_change, lane) = (float)(length * leg->blend_rate);
  KF_LANE(attempt->slopes[0].x, lane) = particle->velocity[0];
  KF_LANE(attempt->slopes[0].y, lane) = particle->velocity[1];
  KF_LANE(attempt->slopes[0].z, lane) = particle->velocity[2];
}

KF_INLINE kf_vectors kf_combine_slopes(const kf_attempt *attempt, const float *weights, int count) {
  kf_vectors sum = kf_scaled(attempt->slopes[0], kf_all(weights[0]));
  KF_UNROLL
  for (int i = 1; i <= KF_MAX_SAMPLES; i++)
    if (i < count)
      sum = kf_add_scaled(sum, attempt->slopes[i], kf_all(weights[i]));
  return kf_scaled(sum, attempt->step);
}

/* Keeps a cell that a walk has located, unless the guess of the part was wrong. */
KF_INLINE int32_t kf_confirm_location(const kf_mesh_view *mesh, int part, int32_t cell,
                                      int32_t *kept) {
  if (cell < 0 || kf_part_of(mesh, cell) != part)
    return KF_NO_CELL;
  return *kept = cell;
}

KF_INLINE void kf_begin_samples(int meshes, kf_attempt *attempt) {
  KF_UNROLL
  for (int m = 0; m < meshes; m++)
    attempt->sampled_at[m] = attempt->start[m];
  attempt->span = kf_all(0);
}

/* A newborn particle's step has length zero, so its last sample is enough. */
KF_INLINE int kf_first_sample(int samples, const kf_particle *particle) {
  return particle->fate == KF_NEWBORN ? samples - 1 : 0;
}

KF_INLINE kf_floats kf_blend_at(const kf_leg *leg, int sample, const kf_attempt *attempt) {
  return attempt->blend + attempt->blend_change * leg->tableau.time[sample];
}

KF_INLINE void kf_aim(const kf_leg *leg, int sample, bool is_newborn, kf_attempt *attempt) {
  attempt->move = is_newborn ? kf_vectors_of(kf_all(0), kf_all(0), kf_all(0))
                             : kf_combine_slopes(attempt, leg->tableau.weights[sample], sample + 1);
}

/* Each walk sets out from the sample before, so the samples form one path inside the mesh. */
KF_INLINE kf_walker kf_set_out(const kf_leg *leg, int sample, int m, kf_attempt *attempt) {
  const kf_vectors offset = kf_scaled(attempt->move, kf_all((float)leg->mesh[m].lattice.scale));
  const kf_mask fits = kf_less(kf_sum_of_sizes(offset), kf_all(0.95F * (float)KF_LATTICE_SIZE));
  kf_walker walker;
  walker.from = attempt->sampled_at[m];
  walker.to.x = attempt->start[m].x + kf_truncate(kf_pick(fits, offset.x, kf_all(0)));
  walker.to.y = attempt->start[m].y + kf_truncate(kf_pick(fits, offset.y, kf_all(0)));
  walker.to.z = attempt->start[m].z + kf_truncate(kf_pick(fits, offset.z, kf_all(0)));
  walker.cell = kf_pick_ints(fits, attempt->cell[m], kf_all_ints(KF_NO_CELL));
  walker.span = attempt->span;
  walker.blend = kf_blend_at(leg, sample, attempt);
  attempt->sampled_at[m] = walker.to;
  return walker;
}

KF_INLINE kf_rows kf_nodes_of(const kf_mesh_view *mesh, kf_ints cell) {
  return kf_gather(mesh->tets, sizeof(kf_tet),
                   kf_pick_ints(kf_is_index(cell), cell, kf_all_ints(0)));
}

typedef struct {
  kf_vectors at[4];
} kf_corner_velocities;

KF_INLINE kf_corner_velocities kf_gather_velocities(const kf_velocity *field, kf_rows nodes) {
  kf_corner_velocities corners;
  KF_UNROLL
  for (int i = 0; i < 4; i++) {
    const kf_rows rows = kf_gather(field, sizeof *field, nodes.column[i]);
    corners.at[i] =
        kf_vectors_of(kf_bits_as_floats(rows.column[0]), kf_bits_as_floats(rows.column[1]),
                      kf_bits_as_floats(rows.column[2]));
  }
  return corners;
}

KF_INLINE kf_vectors kf_interpolate(const kf_corner_velocities *corners, kf_vectors weights) {
  kf_vectors sum = kf_scaled(corners->at[0], 1.0F - weights.x - weights.y - weights.z);
  sum = kf_add_scaled(sum, corners->at[1], weights.x);
  sum = kf_add_scaled(sum, corners->at[2], weights.y);
  return kf_add_scaled(sum, corners->at[3], weights.z);
}

KF_INLINE bool kf_is_unsteady(const kf_leg *leg, int meshes) {
  return meshes == 2 || leg->velocity[1] != leg->velocity[0];
}

KF_INLINE kf_vectors kf_mix_steps(kf_vectors earlier, kf_vectors later, kf_floats blend) {
  return kf_add_scaled(kf_scaled(earlier, 1.0F - blend), later, blend);
}

KF_INLINE void kf_keep_sample(int meshes, int sample, const kf_spot spots[2], kf_vectors velocity,
                              kf_attempt *attempt) {
  attempt->slopes[sample + 1] = velocity;
  const kf_mask is_finite = kf_less(kf_sum_of_sizes(velocity), kf_all(INFINITY));
  /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): there is at least one mesh */
  attempt->cell[0] = kf_pick_ints(is_finite, spots[0].cell, kf_all_ints(KF_NO_CELL));
  attempt->cell[1] = spots[meshes - 1].cell;
}

/* Takes the velocity where the walks ended: linear in each cell, and linear in time. */
KF_INLINE void kf_sample(const kf_leg *leg, int meshes, int sample, const kf_spot spots[2],
                         kf_attempt *attempt) {
  kf_rows nodes = kf_nodes_of(&leg->mesh[0], spots[0].cell);
  kf_corner_velocities corners = kf_gather_velocities(leg->velocity[0], nodes);
  kf_vectors velocity = kf_interpolate(&corners, spots[0].weights);
  if (kf_is_unsteady(leg, meshes)) {
    if (meshes == 2)
      nodes = kf_nodes_of(&leg->mesh[1], spots[1].cell);
    corners = kf_gather_velocities(leg->velocity[1], nodes);
    velocity = kf_mix_steps(velocity, kf_interpolate(&corners, spots[meshes - 1].weights),
                            kf_blend_at(leg, sample, attempt));
  }
  kf_keep_sample(meshes, sample, spots, velocity, attempt);
}

/* Close to squared^(1 / (2 * order)), from square roots, which every processor rounds alike. */
KF_INLINE kf_floats kf_error_root(kf_floats squared, int order) {
  const kf_floats fourth = kf_sqrt(kf_sqrt(squared));
  if (order == 2)
    return fourth;
  const kf_floats eighth = kf_sqrt(fourth), sixteenth = kf_sqrt(eighth);
  return (order == 3 ? eighth : sixteenth) * kf_sqrt(sixteenth);
}

/* A step is too long if its error is, or if its samples are so far apart that they skip a cell. */
KF_INLINE void kf_judge(const kf_leg *leg, int samples, kf_attempt *attempt) {
  if (!leg->adaptive) {
    attempt->growth = kf_all(1);
    return;
  }
  const kf_vectors error =
      kf_scaled(kf_combine_slopes(attempt, leg->tableau.error_weights, samples + 1),
                kf_all(leg->inverse_tolerance));
  const kf_floats squared = kf_dots(error, error);
  const kf_floats excess =
      kf_max(kf_error_root(squared, leg->tableau.error_order) * 1.2F, attempt->span * 1.1F);
  const kf_floats growth = 1.0F / kf_min(kf_max(excess, kf_all(0.4F)), kf_all(20));
  const kf_mask is_good = kf_less(squared, kf_all(1)) & kf_less(attempt->span, kf_all(1.5F));
  attempt->growth = kf_pick(is_good, growth, -growth);
}

KF_INLINE bool kf_attempt_failed(const kf_attempt *attempt, int lane) {
  return (KF_LANE(attempt->cell[0], lane) | KF_LANE(attempt->cell[1], lane)) < 0;
}

KF_INLINE kf_point kf_attempted_position(const kf_particle *particle, const kf_attempt *attempt,
                                         int lane) {
  return kf_plus(particle->position,
                 kf_xyz(KF_LANE(attempt->move.x, lane), KF_LANE(attempt->move.y, lane),
                        KF_LANE(attempt->move.z, lane)));
}

KF_INLINE void kf_conclude(const kf_leg *leg, int samples, const kf_attempt *attempt, int lane,
                           kf_point position, double end, kf_particle *particle) {
  const float growth = KF_LANE(attempt->growth, lane);
  if (growth < 0) {
    kf_retry_shorter(particle, end, -growth);
    return;
  }
  particle->position = position;
  particle->velocity[0] = KF_LANE(attempt->slopes[samples].x, lane);
  particle->velocity[1] = KF_LANE(attempt->slopes[samples].y, lane);
  particle->velocity[2] = KF_LANE(attempt->slopes[samples].z, lane);
  particle->cell[0] = KF_LANE(attempt->cell[0], lane);
  particle->cell[1] = KF_LANE(attempt->cell[1], lane);
  kf_complete_step(leg, particle, end, growth);
}

#endif
