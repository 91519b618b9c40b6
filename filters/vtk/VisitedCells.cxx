#include "VisitedCells.h"

#include <vtkAppendFilter.h>
#include <vtkCellData.h>
#include <vtkIntArray.h>
#include <vtkThreshold.h>

namespace kineflow {

void VisitedCells::Add(const kf_visit_table &table) {
  if (this->Counts.empty())
    this->Step = table.step;
  this->Counts.resize(std::max<size_t>(this->Counts.size(), table.label_count));
  for (int64_t label = 0; label < table.label_count; label++)
    this->Counts[label] += table.counts[label];
}

void VisitedCells::Extract(FlowCache &flow, vtkUnstructuredGrid *output) {
  this->Counts.resize(static_cast<size_t>(team::Largest(static_cast<double>(this->Counts.size()))));
  if (this->Counts.empty())
    return;
  team::Combine(KF_SUM, this->Counts.data(), static_cast<int64_t>(this->Counts.size()));
  vtkDataObject *input = flow.Pull(this->Step);
  vtkNew<vtkAppendFilter> append;
  size_t label = FirstLabelOf(input);
  for (vtkDataSet *dataSet : DataSetsIn(input)) {
    const auto visits = NewArray<vtkIntArray>(1, dataSet->GetNumberOfCells(), "Visits");
    for (vtkIdType cell = 0; cell < dataSet->GetNumberOfCells(); cell++, label++)
      visits->SetValue(cell,
                       label < this->Counts.size() ? static_cast<int>(this->Counts[label]) : 0);
    if (visits->GetRange()[1] < 1)
      continue;
    const auto counted = vtk::TakeSmartPointer(dataSet->NewInstance());
    counted->ShallowCopy(dataSet);
    counted->GetCellData()->AddArray(visits);
    vtkNew<vtkThreshold> threshold;
    threshold->SetInputData(counted);
    threshold->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_CELLS, "Visits");
    threshold->SetLowerThreshold(1);
    append->AddInputConnection(threshold->GetOutputPort());
  }
  if (append->GetNumberOfInputConnections(0) == 0)
    return;
  append->Update();
  output->ShallowCopy(append->GetOutput());
}

} // namespace kineflow
