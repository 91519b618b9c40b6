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

void VisitedCells::Extract(FlowCache &flow, vtkUnstructuredGrid *output) const {
  if (this->Counts.empty())
    return;
  vtkNew<vtkAppendFilter> append;
  size_t label = 0;
  for (vtkDataSet *dataSet : DataSetsIn(flow.Pull(this->Step))) {
    const auto visits = NewArray<vtkIntArray>(1, dataSet->GetNumberOfCells(), "Visits");
    for (vtkIdType cell = 0; cell < dataSet->GetNumberOfCells(); cell++, label++)
      visits->SetValue(cell, label < this->Counts.size() ? this->Counts[label] : 0);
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
