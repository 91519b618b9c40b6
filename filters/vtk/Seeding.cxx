#include "Seeding.h"

#include "Layer.h"
#include "Team.h"

#include <vtkCellArray.h>
#include <vtkCellTypes.h>
#include <vtkIdList.h>
#include <vtkPolyData.h>
#include <vtkStripper.h>

#include <algorithm>

namespace kineflow {

kf_emitter EmitterOf(const Burst &burst) {
  if (!(burst[1] >= int{KF_SPHERE} && burst[1] <= int{KF_PLANE}))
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

Seeds::Seeds(const kf_emitter &emitter, const vtkBoundingBox &domain) {
  Call(kf_check_emitter, &emitter);
  this->Points.resize(emitter.count);
  kf_emit(&emitter, this->Points.data());
  double bounds[6];
  domain.GetBounds(bounds);
  if (domain.IsValid())
    kf_squeeze_seeds(bounds, this->Points.data(), emitter.count);
  this->Lists.push_back({this->Points.data(), KF_FLOAT64, 3, emitter.count});
  if (emitter.shape == KF_LINE)
    this->AddCurveThrough(0, emitter.count);
}

Seeds::Seeds(vtkDataObject *data, bool needsCurves) {
  for (vtkDataSet *dataSet : DataSetsIn(data)) {
    if (needsCurves && this->Count() + dataSet->GetNumberOfPoints() < INT32_MAX / 2)
      this->AddCurves(dataSet, static_cast<int32_t>(this->Count()));
    this->Lists.push_back(this->Arrays.LendPoints(dataSet));
  }
  if (team::Size() > 1)
    this->JoinRanks();
}

void Seeds::JoinRanks() {
  const double firstSeed = team::SumBefore(static_cast<double>(this->Count()));
  const double firstPlace = team::SumBefore(static_cast<double>(this->CurveSeeds.size()));
  if (std::max(firstSeed, firstPlace) + 2 * static_cast<double>(this->Count()) > INT32_MAX)
    throw Failure("There are too many seeds to share between the ranks.");
  this->Points.reserve(this->Count());
  for (const kf_array &list : this->Lists)
    for (int64_t i = 0; i < list.tuples; i++)
      this->Points.push_back(kf_vector_at(list, i));
  for (int32_t &seed : this->CurveSeeds)
    seed += static_cast<int32_t>(firstSeed);
  for (int32_t &offset : this->CurveOffsets)
    offset += static_cast<int32_t>(firstPlace);
  this->CurveOffsets.erase(this->CurveOffsets.begin(),
                           this->CurveOffsets.begin() + (team::Rank() > 0));
  this->Points = team::Concatenate(this->Points);
  this->CurveSeeds = team::Concatenate(this->CurveSeeds);
  this->CurveOffsets = team::Concatenate(this->CurveOffsets);
  this->Lists = {{this->Points.data(), KF_FLOAT64, 3, static_cast<int64_t>(this->Points.size())}};
}

void Seeds::AddCurveThrough(int32_t firstSeed, vtkIdType count) {
  for (int32_t i = 0; i < count; i++)
    this->CurveSeeds.push_back(firstSeed + i);
  this->CurveOffsets.push_back(static_cast<int32_t>(this->CurveSeeds.size()));
}

void Seeds::AddCurves(vtkDataSet *dataSet, int32_t firstSeed) {
  vtkNew<vtkCellArray> segments;
  vtkNew<vtkIdList> ids;
  int highest = 0;
  for (vtkIdType cell = 0; cell < dataSet->GetNumberOfCells(); cell++) {
    const int type = dataSet->GetCellType(cell);
    highest = std::max(highest, vtkCellTypes::GetDimension(type));
    dataSet->GetCellPoints(cell, ids);
    for (vtkIdType i = 1; (type == VTK_LINE || type == VTK_POLY_LINE) && i < ids->GetNumberOfIds();
         i++)
      segments->InsertNextCell({ids->GetId(i - 1), ids->GetId(i)});
  }
  if (highest == 0)
    this->AddCurveThrough(firstSeed, dataSet->GetNumberOfPoints());
  if (segments->GetNumberOfCells() == 0)
    return;
  vtkNew<vtkPoints> points; // the stripper needs only their number
  points->SetNumberOfPoints(dataSet->GetNumberOfPoints());
  points->GetData()->Fill(0);
  vtkNew<vtkPolyData> loose;
  loose->SetPoints(points);
  loose->SetLines(segments);
  vtkNew<vtkStripper> stripper;
  stripper->SetInputData(loose);
  stripper->SetMaximumLength(stripper->GetMaximumLengthMaxValue());
  stripper->JoinContiguousSegmentsOn();
  stripper->Update();
  vtkCellArray *curves = stripper->GetOutput()->GetLines();
  for (vtkIdType curve = 0; curve < curves->GetNumberOfCells(); curve++) {
    curves->GetCellAtId(curve, ids);
    for (const vtkIdType id : *ids)
      this->CurveSeeds.push_back(firstSeed + static_cast<int32_t>(id));
    this->CurveOffsets.push_back(static_cast<int32_t>(this->CurveSeeds.size()));
  }
}

vtkIdType Seeds::Count() const {
  vtkIdType count = 0;
  for (const kf_array &list : this->Lists)
    count += list.tuples;
  return count;
}

void Seeds::LendTo(kf_tracer_setup &setup) const {
  setup.seeds = this->Lists.data();
  setup.seed_list_count = static_cast<int>(this->Lists.size());
  setup.curves = {this->CurveOffsets.data(), this->CurveSeeds.data(),
                  static_cast<int32_t>(this->CurveOffsets.size() - 1)};
}

vtkBoundingBox BoundsOf(vtkDataObject *data) {
  vtkBoundingBox box;
  for (vtkDataSet *dataSet : DataSetsIn(data))
    if (dataSet->GetNumberOfCells() > 0)
      box.AddBounds(dataSet->GetBounds());
  std::array<double, 6> own;
  box.GetBounds(own.data());
  for (const auto &bounds : team::Concatenate<decltype(own)>({own}))
    box.AddBounds(bounds.data());
  return box;
}

std::array<double, 4> SuggestEmitter(vtkDataObject *data) {
  const vtkBoundingBox box = BoundsOf(data);
  std::array<double, 4> best = {0, 0, 0, 1};
  if (!box.IsValid() || !std::isnormal(box.GetDiagonalLength()))
    return best;
  double bounds[6];
  BoundsToPlaceIn(data, box).GetBounds(bounds);
  const auto room = std::make_unique<kf_room>();
  kf_room_init(room.get(), bounds);
  for (vtkDataSet *dataSet : DataSetsIn(data)) {
    for (vtkIdType cell = 0; cell < dataSet->GetNumberOfCells();
         cell += 1 + dataSet->GetNumberOfCells() / 1000003) {
      dataSet->GetCellBounds(cell, bounds);
      kf_room_add(room.get(), bounds);
    }
  }
  uint8_t *const voxels = &room->depths[0][0][0];
  std::vector<double> covered(voxels, voxels + sizeof room->depths);
  team::Combine(KF_LARGEST, covered.data(), sizeof room->depths);
  std::ranges::copy(covered, voxels);
  kf_find_roomiest(room.get(), best.data());
  return best;
}

} // namespace kineflow
