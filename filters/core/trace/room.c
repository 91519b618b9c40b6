#include "trace/room.h"

#include "kernels/point.h"

enum { DEEP_ENOUGH = 5 };

void kf_room_init(kf_room *room, const double bounds[6]) {
  memset(room, 0, sizeof *room);
  memcpy(room->bounds, bounds, sizeof room->bounds);
  room->spacing = fmax(bounds[1] - bounds[0], fmax(bounds[3] - bounds[2], bounds[5] - bounds[4])) /
                  KF_ROOM_VOXELS;
  for (size_t axis = 0; axis < 3; axis++)
    room->counts[axis] = (int)kf_clamp(
        round((bounds[2 * axis + 1] - bounds[2 * axis]) / room->spacing), 1, KF_ROOM_VOXELS);
}

void kf_room_add(kf_room *room, const double cell_bounds[6]) {
  int range[6];
  for (int i = 0; i < 6; i++) {
    const int last = room->counts[i / 2] - 1;
    range[i] = (int)kf_clamp((cell_bounds[i] - room->bounds[i & ~1]) / room->spacing, 0, last);
  }
  for (int x = range[0]; x <= range[1]; x++)
    for (int y = range[2]; y <= range[3]; y++)
      for (int z = range[4]; z <= range[5]; z++)
        room->depths[x][y][z] = 1;
}

/* The sides of a thin domain do not count, as seeds are squeezed between them. */
static bool is_surrounded(const kf_room *room, const int at[3], int depth) {
  int reach[3];
  for (int axis = 0; axis < 3; axis++) {
    reach[axis] = room->counts[axis] >= 3;
    if (at[axis] < reach[axis] || at[axis] + reach[axis] >= room->counts[axis])
      return false;
  }
  bool is_deep = true;
  for (int x = -1; x <= 1; x++) {
    for (int y = -1; y <= 1; y++) {
      const uint8_t *row = &room->depths[at[0] + x * reach[0]][at[1] + y * reach[1]][at[2]];
      is_deep &= (row[-reach[2]] >= depth) & (row[0] >= depth) & (row[reach[2]] >= depth);
    }
  }
  return is_deep;
}

void kf_find_roomiest(kf_room *room, double ball[4]) {
  const int *counts = room->counts;
  for (int depth = 1; depth <= DEEP_ENOUGH; depth++) {
    double nearest = INFINITY;
    for (int i = 0; i < counts[0] * counts[1] * counts[2]; i++) {
      const int at[3] = {i % counts[0], i / counts[0] % counts[1], i / counts[0] / counts[1]};
      if (room->depths[at[0]][at[1]][at[2]] != depth)
        continue;
      room->depths[at[0]][at[1]][at[2]] += is_surrounded(room, at, depth);
      const double distance = kf_length(
          kf_xyz(2 * at[0] + 1 - counts[0], 2 * at[1] + 1 - counts[1], 2 * at[2] + 1 - counts[2]));
      if (distance >= nearest)
        continue;
      nearest = distance;
      for (size_t axis = 0; axis < 3; axis++)
        ball[axis] =
            room->bounds[2 * axis] +
            (room->bounds[2 * axis + 1] - room->bounds[2 * axis]) * (at[axis] + 0.5) / counts[axis];
      ball[3] = fmax(depth - 2.5, 0.5) * room->spacing;
    }
  }
}
