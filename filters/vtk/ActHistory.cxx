#include "ActHistory.h"

#include "PlaybackFormat.h"

#include <vtkFieldData.h>
#include <vtkIntArray.h>
#include <vtkUnsignedCharArray.h>

#include <climits>
#include <cstring>

namespace kineflow {
namespace {

using Skeleton = Owned<kf_skeleton, kf_skeleton_release>;

const unsigned char *GhostsOf(const Part &part) {
  for (const Column &column : part.Columns)
    if (auto *flags = vtkUnsignedCharArray::SafeDownCast(column.Array);
        flags && column.Association == vtkDataObject::CELL &&
        flags->GetNumberOfValues() == part.CellCount &&
        std::strcmp(ChannelName(column), vtkDataSetAttributes::GhostArrayName()) == 0)
      return flags->GetPointer(0);
  return nullptr;
}

} // namespace

ActHistory::ActHistory(kf_spline *spline, int firstKey, int lastStep, kf_progress progress)
    : Keys(*kf_spline_keys(spline)) {
  kf_series *series = kf_spline_series(spline);
  const int first = this->Keys.steps[firstKey], last = this->Keys.steps[this->Keys.last];
  kf_snapshot *base = nullptr;
  Call(kf_series_keep, series, first, &base);
  this->Base.reset(base);
  for (int piece = 0; piece < base->skeleton->piece_count; piece++)
    this->Deaths.emplace_back(base->skeleton->pieces[piece].cell_count, INT_MAX);
  kf_kinship kinship = {};
  const Owned<kf_kinship, kf_kinship_clear> owner(&kinship);
  Skeleton previous;
  int step = first;
  for (; step <= std::min(last, lastStep); step++) {
    Call(kf_report, progress, static_cast<double>(step) / (last + 1));
    kf_skeleton *skeleton = nullptr;
    Call(kf_series_skeleton, series, step, &skeleton);
    const Skeleton before = std::exchange(previous, Skeleton(skeleton));
    if (!before || before->layout != skeleton->layout)
      Call(kf_find_kinship, base->skeleton, skeleton, &kinship);
    bool goesOn = kinship.is_whole;
    Call(kf_holds_for_all, kf_series_team(series), &goesOn);
    if (!goesOn)
      break;
    if (skeleton != before.get())
      this->Follow(*skeleton, kinship, step - first);
  }
  this->Keys.first = firstKey;
  this->Keys.last = kf_spline_key_before(spline, step - 1);
}

void ActHistory::Follow(const kf_skeleton &skeleton, const kf_kinship &kinship, int step) {
  for (size_t piece = 0; piece < this->Deaths.size(); piece++) {
    const kf_piece_kin &kin = kinship.pieces[piece];
    const Part *part = kin.piece < 0 ? nullptr : &PartsOf(skeleton)[kin.piece];
    const unsigned char *ghosts = part ? GhostsOf(*part) : nullptr;
    std::vector<int> &deaths = this->Deaths[piece];
    for (size_t cell = 0; cell < deaths.size() && (!part || ghosts || kin.tuples[1]); cell++) {
      const int64_t now = !part           ? -1
                          : kin.tuples[1] ? kin.tuples[1][cell]
                                          : static_cast<int64_t>(cell);
      if (now < 0 ||
          (ghosts && ghosts[now] & KF_SKIPPED_GHOSTS & ~vtkDataSetAttributes::DUPLICATECELL))
        deaths[cell] = std::min(deaths[cell], step);
    }
    for (size_t i = 0; part && i < part->Columns.size(); i++)
      if (const int association = part->Columns[i].Association;
          !part->Columns[i].Site &&
          (association == vtkDataObject::POINT || association == vtkDataObject::CELL))
        this->FollowArray(part->Columns[i], kin.tuples[association], piece, step);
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
  if (step > 0)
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
