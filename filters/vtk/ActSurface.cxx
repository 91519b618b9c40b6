#include "ActSurface.h"

#include "PlaybackFormat.h"

#include <vtkIntArray.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace kineflow {

ActSurface::ActSurface(kf_spline *spline, int firstStep, int lastStep, kf_progress progress)
    : History(spline, firstStep, lastStep, progress) {
  int channel = 0;
  for (const Part &part : PartsOf(*this->History.Base->skeleton)) {
    vtkDataObject *leaf =
        this->Leaves.emplace_back(vtk::TakeSmartPointer(part.Structure->NewInstance()));
    Assemble(part, *this->History.Base, channel, leaf);
    this->Blocks.push_back(vtkDataSet::SafeDownCast(leaf));
  }
  this->Exposed = std::make_unique<ExposedSurface>(this->Blocks, this->History.Deaths);
  if (this->Mesh()->GetNumberOfPoints() > 0)
    this->Mesh()->GetCenter(this->Origin.data());
  for (const int association : {vtkDataObject::POINT, vtkDataObject::CELL})
    this->CopyArrays(association);
  this->AddTimes();
}

// A block that lacks an array gets NaN, or 0 if the array holds colours.
void ActSurface::CopyArrays(int association) {
  vtkDataSetAttributes *joined = this->Mesh()->GetAttributes(association);
  for (size_t b = 0; b < this->Blocks.size(); b++) {
    vtkDataSetAttributes *own =
        this->Blocks[b] ? this->Blocks[b]->GetAttributes(association) : nullptr;
    for (int i = 0; own && i < own->GetNumberOfArrays(); i++) {
      vtkDataArray *array = own->GetArray(i);
      if (!array || !array->GetName() || array == own->GetGhostArray() ||
          array->GetNumberOfTuples() != this->Blocks[b]->GetNumberOfElements(association))
        continue;
      if (!joined->HasArray(array->GetName())) {
        const bool isColor = array->GetDataType() == VTK_UNSIGNED_CHAR;
        const auto fresh = vtk::TakeSmartPointer(
            vtkDataArray::CreateDataArray(isColor ? VTK_UNSIGNED_CHAR : VTK_DOUBLE));
        fresh->SetName(array->GetName());
        fresh->SetNumberOfComponents(array->GetNumberOfComponents());
        fresh->CopyComponentNames(array);
        fresh->SetNumberOfTuples(this->Mesh()->GetNumberOfElements(association));
        fresh->Fill(isColor ? 0 : NAN);
        joined->AddArray(fresh);
        if (const int role = own->IsArrayAnAttribute(i);
            role >= 0 && role <= vtkDataSetAttributes::TCOORDS)
          joined->SetActiveAttribute(array->GetName(), role);
      }
      const TupleList &tuples = this->Exposed->Tuples[b][association];
      if (vtkDataArray *to = joined->GetArray(array->GetName());
          to->GetNumberOfComponents() == array->GetNumberOfComponents())
        to->InsertTuples(tuples.To, tuples.From, array);
    }
  }
  for (int i = 0; i < joined->GetNumberOfArrays(); i++)
    this->History.AddVersions(*this->Exposed, association, joined->GetArray(i));
}

void ActSurface::AddTimes() const {
  const kf_key_run &keys = this->History.Keys;
  vtkFieldData *field = this->Mesh()->GetFieldData();
  std::vector<double> keyTimes;
  for (int key = keys.first; key <= keys.last; key++)
    keyTimes.push_back(keys.times[keys.steps[key]]);
  AddValues(field, playback::KeyTimes, keyTimes.data(), keys.last + 1 - keys.first);
  const int firstStep = this->History.FirstStep;
  AddValues(field, playback::StepTimes, keys.times + firstStep,
            std::max(keys.steps[keys.last] + 1 - firstStep, 1));
  AddValues(field, playback::Knots, &keys.knots, 1);
  AddValues(field, playback::Origin, this->Origin.data(), 3);
  const auto &lives = this->Exposed->Lives;
  if (std::ranges::all_of(lives,
                          [](const auto &life) { return life[0] == 0 && life[1] == KF_LIVES_ON; }))
    return;
  const auto array =
      NewArray<vtkIntArray>(2, static_cast<vtkIdType>(lives.size()), playback::Lives);
  for (size_t cell = 0; cell < lives.size(); cell++)
    array->SetTypedTuple(static_cast<vtkIdType>(cell), lives[cell].data());
  field->AddArray(array);
}

} // namespace kineflow
