#include "JoinedArrays.h"

#include "LentArrays.h"

#include "Core.h"

#include <vtkDataArray.h>
#include <vtkDataSet.h>

namespace kineflow {
namespace {

void CheckSizes(vtkDataSet *dataSet, int association) {
  vtkDataSetAttributes *attributes = dataSet->GetAttributes(association);
  const vtkIdType needed = dataSet->GetNumberOfElements(association);
  for (int i = 0; i < attributes->GetNumberOfArrays(); i++)
    if (vtkAbstractArray *array = attributes->GetAbstractArray(i);
        array->GetNumberOfTuples() < needed)
      throw Failure("'" + std::string(array->GetName() ? array->GetName() : "") + "' has " +
                    std::to_string(array->GetNumberOfTuples()) + " values for " +
                    std::to_string(needed) +
                    (association == vtkDataObject::CELL ? " cells." : " points."));
}

vtkSmartPointer<vtkAbstractArray> Join(const std::vector<vtkDataSet *> &dataSets, int association,
                                       vtkAbstractArray *first) {
  int type = first->GetDataType();
  vtkIdType tuples = 0;
  for (vtkDataSet *dataSet : dataSets) {
    tuples += dataSet->GetNumberOfElements(association);
    vtkAbstractArray *part =
        dataSet->GetAttributes(association)->GetAbstractArray(first->GetName());
    if (!part)
      continue;
    const bool isOtherType = part->GetDataType() != type;
    if (part->GetNumberOfComponents() != first->GetNumberOfComponents() ||
        (isOtherType && !(part->IsNumeric() && first->IsNumeric())))
      throw Failure("The blocks hold different kinds of array under the name '" +
                    std::string(first->GetName()) + "'.");
    if (isOtherType)
      type =
          HoldsReals(part) || type == VTK_FLOAT || type == VTK_DOUBLE ? VTK_DOUBLE : VTK_LONG_LONG;
  }
  auto joined = NewArrayLike(first, type, tuples);
  if (auto *numbers = vtkDataArray::SafeDownCast(joined))
    numbers->Fill(HoldsReals(numbers) ? NAN : 0);
  vtkIdType start = 0;
  for (vtkDataSet *dataSet : dataSets) {
    const vtkIdType count = dataSet->GetNumberOfElements(association);
    if (auto *part = dataSet->GetAttributes(association)->GetAbstractArray(first->GetName()))
      joined->InsertTuples(start, count, 0, part);
    start += count;
  }
  return joined;
}

} // namespace

bool HoldsReals(vtkAbstractArray *array) {
  return array->GetDataType() == VTK_FLOAT || array->GetDataType() == VTK_DOUBLE;
}

vtkSmartPointer<vtkAbstractArray> NewArrayLike(vtkAbstractArray *like, int type, vtkIdType tuples) {
  auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(type));
  array->SetName(like->GetName());
  Allocate(array, like->GetNumberOfComponents(), tuples);
  array->CopyComponentNames(like);
  return array;
}

vtkSmartPointer<vtkDataSetAttributes> JoinArrays(const std::vector<vtkDataSet *> &dataSets,
                                                 int association) {
  for (vtkDataSet *dataSet : dataSets)
    CheckSizes(dataSet, association);
  if (dataSets.size() == 1)
    return dataSets[0]->GetAttributes(association);
  auto joined = vtkSmartPointer<vtkDataSetAttributes>::New();
  for (vtkDataSet *dataSet : dataSets) {
    vtkDataSetAttributes *attributes = dataSet->GetAttributes(association);
    for (int i = 0; i < attributes->GetNumberOfArrays(); i++) {
      vtkAbstractArray *array = attributes->GetAbstractArray(i);
      if (!array->GetName() || joined->HasArray(array->GetName()))
        continue;
      const int index = joined->AddArray(Join(dataSets, association, array));
      if (const int role = attributes->IsArrayAnAttribute(i); role >= 0)
        joined->SetActiveAttribute(index, role);
    }
  }
  return joined;
}

} // namespace kineflow
