/* Gives each rank the cells that it traces in, from whatever pieces the ranks were given. The homes
   are chosen at the first step and then stay, so both meshes of a leg cover the same one. */
#ifndef KF_PIECES_DEALER_H
#define KF_PIECES_DEALER_H

#include "mesh/input.h"
#include "pieces/territory.h"
#include "trace/options.h"

typedef struct kf_dealer kf_dealer;

/* Planar meshes and cell velocities are shared by particles rather than by space: how they are
   prepared depends on the whole mesh. */
kf_status kf_dealer_create(kf_team team, kf_sharing sharing, const kf_boundary_options *boundaries,
                           kf_dealer **dealer, kf_error *error);
void kf_dealer_destroy(kf_dealer *dealer); /* takes null too */

/* For all ranks together. `own` may have no blocks. `dealt` lasts until the next call, and is null
   if the mesh has moved so far that every step dealt before must be dealt again. After a failure
   the dealer can only be destroyed. */
kf_status kf_deal(kf_dealer *dealer, const kf_input *own, const kf_input **dealt, kf_error *error);

/* Complete once a step has been dealt. */
const kf_territory *kf_territory_of(const kf_dealer *dealer);

#endif
