#include "Seeding.h"

#include "LentArrays.h"

#include <vtkDataSet.h>

namespace kineflow {

kf_emitter EmitterOf(const Burst &burst) {
  if (!(burst[1] >= KF_SPHERE && burst[1] <= KF_PLANE))
    throw Failure("The shape of a burst must be from 1 to 4.");
  kf_emitter emitter = {static_cast<kf_emitter_shape>(burst[1]),
                        static_cast<int>(kf_clamp(burst[2], 0, INT32_MAX)),
                        {},
                        {},
                        {}};
  std::copy_n(&burst[3], 3, emitter.first);
  std::copy_n(&burst[6], 3, emitter.second);
  std::copy_n(&burst[9], 3, emitter.third);
  return emitter;
}

std::vector<kf_point> Emit(const kf_emitter &emitter, const vtkBoundingBox &domain) {
  Call(kf_check_emitter, &emitter);
  std::vector<kf_point> seeds(emitter.count);
  kf_emit(&emitter, seeds.data());
  double bounds[6];
  domain.GetBounds(bounds);
  if (domain.IsValid())
    kf_squeeze_seeds(bounds, seeds.data(), emitter.count);
  return seeds;
}

vtkBoundingBox BoundsOf(vtkDataObject *data) {
  vtkBoundingBox box;
  for (vtkDataSet *dataSet : DataSetsIn(data))
    if (dataSet->GetNumberOfCells() > 0)
      box.AddBounds(dataSet->GetBounds());
  return box;
}

std::array<double, 4> SuggestEmitter(vtkDataObject *data) {
  const vtkBoundingBox box = BoundsOf(data);
  std::array<double, 4> best = {0, 0, 0, 1};
  if (!box.IsValid() || !std::isnormal(box.GetDiagonalLength()))
    return best;
  double bounds[6];
  box.GetBounds(bounds);
  const auto room = std::make_unique<kf_room>();
  kf_room_init(room.get(), bounds);
  for (vtkDataSet *dataSet : DataSetsIn(data)) {
    for (vtkIdType cell = 0; cell < dataSet->GetNumberOfCells();
         cell += 1 + dataSet->GetNumberOfCells() / 1000003) {
      dataSet->GetCellBounds(cell, bounds);
      kf_room_add(room.get(), bounds);
    }
  }
  kf_find_roomiest(room.get(), best.data());
  return best;
}

} // namespace kineflow
