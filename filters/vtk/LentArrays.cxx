#include "LentArrays.h"

#include <vtkCellArray.h>
#include <vtkCompositeDataSet.h>
#include <vtkDoubleArray.h>
#include <vtkNew.h>
#include <vtkPointSet.h>
#include <vtkPoints.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

namespace kineflow {

std::vector<vtkDataSet *> DataSetsIn(vtkDataObject *data) {
  return data ? vtkCompositeDataSet::GetDataSets<vtkDataSet>(data) : std::vector<vtkDataSet *>();
}

void Allocate(vtkAbstractArray *array, int components, vtkIdType tuples) {
  const vtkIdType count = components * tuples;
  array->SetNumberOfComponents(components);
  if (!array->IsNumeric() || !array->HasStandardMemoryLayout() || array->GetDataType() == VTK_BIT) {
    if (!array->SetNumberOfValues(count))
      throw std::bad_alloc();
    return;
  }
  kf_error error;
  void *values = kf_allocate(count, array->GetDataTypeSize(), &error);
  if (!values)
    throw Failure(error.message, KF_OUT_OF_MEMORY);
  array->SetVoidArray(values, count, 0, vtkAbstractArray::VTK_DATA_ARRAY_FREE);
}

void CopyValues(vtkAbstractArray *from, vtkAbstractArray *to) {
  Allocate(to, from->GetNumberOfComponents(), from->GetNumberOfTuples());
  to->DeepCopy(from);
}

void ShareValues(const void *values, vtkIdType count, vtkAbstractArray *array) {
  array->SetVoidArray(kf_retain_values(values), count, 0,
                      vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
  array->SetArrayFreeFunction(kf_release_values);
}

vtkSmartPointer<vtkTypeInt32Array> Counting(vtkIdType count, vtkIdType first, int step) {
  if (first + (count - 1) * step > INT32_MAX)
    throw Failure("There are over 2,147,483,647 points or cells, which is the limit.");
  int32_t *values = nullptr;
  Call(kf_count_up, count, static_cast<int32_t>(first), step, &values);
  return Adopt<vtkTypeInt32Array>(values, count, 1, nullptr);
}

void SetUniformCells(int type, int size, vtkTypeInt32Array *ids, vtkUnstructuredGrid *grid) {
  const vtkIdType count = ids->GetNumberOfValues() / size;
  const auto types = NewArray<vtkUnsignedCharArray>(1, count);
  types->FillValue(static_cast<unsigned char>(type));
  vtkNew<vtkCellArray> cells;
  cells->SetData(Counting(count + 1, 0, size), ids);
  grid->SetCells(types, cells);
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
    CopyValues(array, held);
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
  if (dataSet->GetNumberOfPoints() > KF_MAX_POINTS)
    throw Failure("The grid has " + std::to_string(dataSet->GetNumberOfPoints()) +
                  " points; the limit is " + std::to_string(KF_MAX_POINTS) + ".");
  const auto points = NewArray<vtkDoubleArray>(3, dataSet->GetNumberOfPoints());
  for (vtkIdType id = 0; id < points->GetNumberOfTuples(); id++)
    dataSet->GetPoint(id, points->GetPointer(3 * id));
  return this->Lend(points);
}

} // namespace kineflow
