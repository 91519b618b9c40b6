#include "LentArrays.h"

#include <vtkCompositeDataSet.h>
#include <vtkDoubleArray.h>
#include <vtkNew.h>
#include <vtkPointSet.h>
#include <vtkPoints.h>

namespace kineflow {

std::vector<vtkDataSet *> DataSetsIn(vtkDataObject *data) {
  return data ? vtkCompositeDataSet::GetDataSets<vtkDataSet>(data) : std::vector<vtkDataSet *>();
}

vtkSmartPointer<vtkTypeInt32Array> Counting(vtkIdType count, vtkIdType first, int step) {
  if (first + (count - 1) * step > INT32_MAX)
    throw Failure("There are over 2,147,483,647 points or cells, which is the limit.");
  int32_t *values = nullptr;
  Call(kf_count_up, count, static_cast<int32_t>(first), step, &values);
  return Adopt<vtkTypeInt32Array>(values, count, 1, nullptr);
}

kf_array LentArrays::Lend(vtkDataArray *array) {
  if (!array)
    return {};
  int type = array->GetDataType();
  const bool isNative = type == VTK_FLOAT || type == VTK_DOUBLE || type == VTK_INT ||
                        type == VTK_LONG || type == VTK_LONG_LONG || type == VTK_ID_TYPE;
  vtkSmartPointer<vtkDataArray> held = array;
  if (!isNative || !array->HasStandardMemoryLayout()) {
    type = isNative ? type : VTK_LONG_LONG;
    held.TakeReference(vtkDataArray::CreateDataArray(type));
    held->DeepCopy(array);
  }
  this->Held.push_back(held);
  const bool isWide = held->GetDataTypeSize() == 8;
  const bool isReal = type == VTK_FLOAT || type == VTK_DOUBLE;
  return {held->GetVoidPointer(0),
          isReal ? (isWide ? KF_FLOAT64 : KF_FLOAT32) : (isWide ? KF_INT64 : KF_INT32),
          held->GetNumberOfComponents(), held->GetNumberOfTuples()};
}

kf_array LentArrays::LendPoints(vtkDataSet *dataSet) {
  auto *pointSet = vtkPointSet::SafeDownCast(dataSet);
  if (pointSet && pointSet->GetPoints())
    return this->Lend(pointSet->GetPoints()->GetData());
  vtkNew<vtkDoubleArray> points;
  points->SetNumberOfComponents(3);
  points->SetNumberOfTuples(dataSet->GetNumberOfPoints());
  for (vtkIdType id = 0; id < points->GetNumberOfTuples(); id++)
    dataSet->GetPoint(id, points->GetPointer(3 * id));
  return this->Lend(points);
}

} // namespace kineflow
