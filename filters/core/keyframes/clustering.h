/* The key frames of Xu, Lu, Guan and Ren, Automation in Construction 42 (2014), section 3. */
#ifndef KF_KEYFRAMES_CLUSTERING_H
#define KF_KEYFRAMES_CLUSTERING_H

#include "base/progress.h"
#include "keyframes/key_set.h"
#include "keyframes/sketch.h"

/* Adds the boundary and the most central frame of each cluster: up to 2 * clusters - 1 new keys. */
kf_status kf_cluster_frames(const kf_sketch *frames, int clusters, kf_progress progress,
                            kf_key_set *keys, kf_error *error);

#endif
