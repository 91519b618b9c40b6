#include "ActHistory.h"

#include "Blanking.h"
#include "PlaybackFormat.h"

#include <vtkFieldData.h>
#include <vtkIntArray.h>
#include <vtkUnsignedCharArray.h>

#include <cstring>
#include <deque>

namespace kineflow {
namespace {

using Skeleton = Owned<kf_skeleton, kf_skeleton_release>;

const uint8_t *GhostsOf(const Part &part, int association, int64_t count) {
  for (const Column &column : part.Columns)
    if (auto *flags = vtkUnsignedCharArray::SafeDownCast(column.Array);
        flags && column.Association == association && flags->GetNumberOfValues() == count &&
        std::strcmp(ChannelName(column), vtkDataSetAttributes::GhostArrayName()) == 0)
      return flags->GetPointer(0);
  return nullptr;
}

bool IsKey(kf_spline *spline, int step) {
  return kf_spline_keys(spline)->steps[kf_spline_key_before(spline, step)] == step;
}

// Of the base's cells at a later step, by piece.
struct Fates {
  Fates(const kf_skeleton &base, const kf_skeleton &skeleton, const kf_kinship &kinship) {
    for (int piece = 0; piece < base.piece_count; piece++) {
      const kf_piece_kin &kin = kinship.pieces[piece];
      this->OfPiece.push_back(
          {base.pieces[piece].cell_count, kin.piece < 0, kin.tuples[1],
           kin.piece < 0 ? nullptr : this->Ghosts(PartsOf(skeleton)[kin.piece])});
    }
  }

  const uint8_t *Ghosts(const Part &part) {
    const uint8_t *own = GhostsOf(part, vtkDataObject::CELL, part.CellCount);
    const auto &blanked = this->Blanked.emplace_back(BlankCells(
        vtkDataSet::SafeDownCast(part.Structure), own,
        GhostsOf(part, vtkDataObject::POINT, part.PointCount), part.PointCount, part.CellCount));
    return blanked.empty() ? own : blanked.data();
  }

  std::vector<kf_cell_fates> OfPiece;
  std::deque<std::vector<uint8_t>> Blanked;
};

} // namespace

ActHistory::ActHistory(kf_spline *spline, int firstStep, int lastStep, kf_progress progress)
    : FirstStep(firstStep), Keys(*kf_spline_keys(spline)) {
  kf_series *series = kf_spline_series(spline);
  this->Keys.first = kf_spline_key_before(spline, firstStep);
  const int last = this->Keys.steps[this->Keys.last];
  int step = this->Keys.steps[this->Keys.first];
  kf_snapshot *base = nullptr;
  Call(kf_series_keep, series, step, &base);
  this->Base.reset(base);
  for (int piece = 0; piece < base->skeleton->piece_count; piece++)
    this->Deaths.emplace_back(base->skeleton->pieces[piece].cell_count, KF_LIVES_ON);

  kf_kinship kinship = {};
  const Owned<kf_kinship, kf_kinship_clear> owner(&kinship);
  Skeleton previous;
  for (; step <= std::min(last, lastStep); step = std::max(step + 1, firstStep)) {
    Call(kf_report, progress, static_cast<double>(step) / (last + 1));
    kf_skeleton *skeleton = nullptr;
    Call(kf_series_skeleton, series, step, &skeleton);
    const Skeleton before = std::exchange(previous, Skeleton(skeleton));
    const bool hasNewLayout = !before || before->layout != skeleton->layout;
    if (hasNewLayout)
      Call(kf_find_kinship, base->skeleton, skeleton, &kinship);
    std::optional<Fates> fates;
    if (kinship.is_whole && step >= firstStep && (step == firstStep || skeleton != before.get()))
      fates.emplace(*base->skeleton, *skeleton, kinship);
    bool returns = false;
    for (size_t piece = 0; fates && piece < this->Deaths.size(); piece++)
      returns |= kf_any_cell_returns(fates->OfPiece[piece], this->Deaths[piece].data());
    // A cell that was deleted, not hidden, comes back with a new mesh.
    const bool breaks = !kinship.is_whole ||
                        (returns && hasNewLayout && IsKey(spline, step - 1) && IsKey(spline, step));
    double ends[2] = {static_cast<double>(returns), static_cast<double>(breaks)};
    Call(kf_combine, kf_series_team(series), KF_LARGEST, ends, 2);
    if (ends[0] > 0 || ends[1] > 0) {
      this->End(spline, step, ends[1] == 0);
      return;
    }
    for (size_t piece = 0; fates && piece < this->Deaths.size(); piece++)
      kf_note_deaths(fates->OfPiece[piece], step - firstStep, this->Deaths[piece].data());
    if (skeleton != before.get())
      this->FollowArrays(*skeleton, kinship, before ? step - firstStep : -1);
  }
  this->End(spline, step, false);
}

void ActHistory::End(kf_spline *spline, int step, bool blendsIntoNext) {
  const int key = kf_spline_key_before(spline, std::max(step - 1, this->FirstStep));
  this->NextStep = blendsIntoNext || key == this->Keys.last ? step : this->Keys.steps[key + 1];
  this->Keys.last = key + blendsIntoNext;
}

// The base's own are at step -1.
void ActHistory::FollowArrays(const kf_skeleton &skeleton, const kf_kinship &kinship, int step) {
  for (size_t piece = 0; piece < this->Deaths.size(); piece++) {
    const kf_piece_kin &kin = kinship.pieces[piece];
    if (kin.piece < 0)
      continue;
    for (const Column &column : PartsOf(skeleton)[kin.piece].Columns)
      if (!column.Site &&
          (column.Association == vtkDataObject::POINT || column.Association == vtkDataObject::CELL))
        this->FollowArray(column, kin.tuples[column.Association], piece, step);
  }
}

void ActHistory::FollowArray(const Column &column, const int32_t *tuples, size_t piece, int step) {
  auto *now = vtkDataArray::SafeDownCast(column.Array);
  const kf_piece &base = this->Base->skeleton->pieces[piece];
  const vtkIdType count =
      column.Association == vtkDataObject::POINT ? base.point_count : base.cell_count;
  auto &latest = this->Latest[{piece, column.Association, ChannelName(column)}];
  if (!now || now == latest)
    return;
  vtkSmartPointer<vtkDataArray> values = now;
  if (tuples && latest && latest->GetNumberOfComponents() == now->GetNumberOfComponents()) {
    vtkNew<vtkIdList> from, to;
    for (vtkIdType tuple = 0; tuple < count; tuple++) {
      if (tuples[tuple] >= 0 && tuples[tuple] < now->GetNumberOfTuples()) {
        from->InsertNextId(tuples[tuple]);
        to->InsertNextId(tuple);
      }
    }
    values.TakeReference(latest->NewInstance());
    values->DeepCopy(latest);
    values->InsertTuples(to, from, now);
    if (HashValues(0, values) == HashValues(0, latest))
      return;
  }
  if (values->GetNumberOfTuples() != count)
    return;
  latest = values;
  if (step >= 0)
    this->Changes.push_back({step, piece, column.Association, values});
}

void ActHistory::AddVersions(const ExposedSurface &surface, int association,
                             vtkDataArray *first) const {
  const std::string name = first->GetName();
  const auto present = vtk::TakeSmartPointer(first->NewInstance());
  const auto versions = vtk::TakeSmartPointer(first->NewInstance());
  present->DeepCopy(first);
  versions->SetNumberOfComponents(first->GetNumberOfComponents());
  vtkNew<vtkIntArray> steps;
  for (const Change &change : this->Changes) {
    if (change.Association != association || !change.Values->GetName() ||
        change.Values->GetName() != name ||
        change.Values->GetNumberOfComponents() != first->GetNumberOfComponents())
      continue;
    const TupleList &tuples = surface.Tuples[change.Piece][association];
    present->InsertTuples(tuples.To, tuples.From, change.Values);
    if (steps->GetMaxId() < 0 || steps->GetValue(steps->GetMaxId()) != change.Step)
      steps->InsertNextValue(change.Step);
    versions->InsertTuples(steps->GetMaxId() * first->GetNumberOfTuples(),
                           first->GetNumberOfTuples(), 0, present);
  }
  if (steps->GetMaxId() < 0)
    return;
  versions->SetName(playback::Versions(association, name).c_str());
  steps->SetName(playback::VersionSteps(association, name).c_str());
  surface.Mesh->GetFieldData()->AddArray(versions);
  surface.Mesh->GetFieldData()->AddArray(steps);
}

} // namespace kineflow
