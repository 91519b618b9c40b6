/* The particles at one moment, as those who join them need to see them. */
#ifndef KF_WEAVE_CROWD_H
#define KF_WEAVE_CROWD_H

#include "base/pool.h"
#include "kernels/leg.h"
#include "weave/clearance.h"
#include "weave/web.h"

enum { KF_NO_SLOT = -1 };

typedef struct {
  const kf_leg *leg;
  const kf_particle *slots;
  int32_t count;
  const int32_t *slot_of;         /* by id; right only for the ids in the slots */
  const uint32_t *laps;           /* by slot; null without periodic boundaries */
  const kf_clearance *clearances; /* of the leg's meshes; may be null */
  double tolerance, spacing;      /* lengths; the second is infinite if nothing is refined */
  kf_pool *scratch;
} kf_crowd;

/* KF_NO_SLOT unless the particle is alive. */
static inline int32_t kf_slot_of(const kf_crowd *crowd, int32_t id) {
  const int32_t slot = id < 0 ? crowd->count : crowd->slot_of[id];
  return slot < crowd->count && crowd->slots[slot].id == id && !kf_has_ended(&crowd->slots[slot])
             ? slot
             : KF_NO_SLOT;
}

typedef enum {
  KF_WHOLE,
  KF_ASTRIDE, /* of a periodic boundary, until its other end follows */
  KF_TORN     /* by an obstacle, by an end, or by stretching that refinement could not follow */
} kf_edge_state;

kf_edge_state kf_judge_edge(const kf_crowd *crowd, int32_t from_slot, int32_t to_slot);

/* A particle that an edge asks for. */
typedef struct {
  float need; /* above 1 if it does */
  int32_t slots[2], edge;
  kf_point position;
} kf_split;

/* `bulge` leads from the middle of the edge to the true curve or surface. */
kf_split kf_plan_split(const kf_crowd *crowd, int32_t from_slot, int32_t to_slot, kf_point bulge,
                       double shortest);

/* Appends the split if it is needed. Any thread may call this. */
static inline void kf_offer_split(const kf_split *split, kf_split *splits, int32_t *count) {
  if (!(split->need > 1))
    return;
  int32_t place;
#pragma omp atomic capture
  place = (*count)++;
  splits[place] = *split;
}

/* From the particles before and after the edge on its curve, which may be KF_NO_SLOT. */
kf_point kf_bulge_of_curve(const kf_crowd *crowd, const int32_t slots[4]);

/* The new particle, with no id, kept inside the mesh. */
kf_particle kf_particle_for(const kf_crowd *crowd, const kf_split *split);

#endif
