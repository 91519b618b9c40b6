#ifndef Kineflow_LentArrays_h
#define Kineflow_LentArrays_h

#include "Core.h"

#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkNew.h>
#include <vtkSmartPointer.h>
#include <vtkTypeInt32Array.h>

#include <algorithm>
#include <utility>
#include <vector>

class vtkDataObject;
class vtkDataSet;
class vtkUnstructuredGrid;

namespace kineflow {

// The datasets in a dataset or in any composite of them.
std::vector<vtkDataSet *> DataSetsIn(vtkDataObject *data);

// Gives a new array room. It throws if there is none, where Debian's VTK would abort.
void Allocate(vtkAbstractArray *array, int components, vtkIdType tuples);
// As DeepCopy, which then allocates nothing.
void CopyValues(vtkAbstractArray *from, vtkAbstractArray *to);

template <typename Array>
vtkSmartPointer<Array> NewArray(int components, vtkIdType tuples, const char *name = nullptr) {
  auto array = vtkSmartPointer<Array>::New();
  array->SetName(name);
  Allocate(array, components, tuples);
  return array;
}

// Takes over an array that the core allocated.
template <typename Array, typename Value>
vtkSmartPointer<Array> Adopt(Value *&values, vtkIdType tuples, int components, const char *name) {
  auto array = vtkSmartPointer<Array>::New();
  array->SetName(name);
  array->SetNumberOfComponents(components);
  array->SetVoidArray(const_cast<void *>(static_cast<const void *>(std::exchange(values, nullptr))),
                      tuples * components, 0, vtkAbstractArray::VTK_DATA_ARRAY_FREE);
  return array;
}

// Makes a new array one more owner of the core's shared values.
void ShareValues(const void *values, vtkIdType count, vtkAbstractArray *array);

vtkSmartPointer<vtkTypeInt32Array> Counting(vtkIdType count, vtkIdType first = 0, int step = 1);

// Cells of one type, with `size` ids each.
void SetUniformCells(int type, int size, vtkTypeInt32Array *ids, vtkUnstructuredGrid *grid);

template <typename Value>
void AddValues(vtkFieldData *data, const std::string &name, const Value *values, int count) {
  vtkNew<vtkDoubleArray> array;
  array->SetName(name.c_str());
  std::copy_n(values, count, array->WritePointer(0, count));
  data->AddArray(array);
}

// Lends VTK arrays to the core for as long as it lives. Only unusual types are copied.
class LentArrays {
public:
  kf_array Lend(vtkDataArray *array); // takes null too
  kf_array LendPoints(vtkDataSet *dataSet);

private:
  std::vector<vtkSmartPointer<vtkDataArray>> Held;
};

} // namespace kineflow

#endif
