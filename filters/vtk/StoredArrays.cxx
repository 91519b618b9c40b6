#include "StoredArrays.h"

#include "JoinedArrays.h"
#include "LentArrays.h"
#include "Resources.h"

#include <vtkStringArray.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnsignedCharArray.h>

namespace kineflow {
namespace {

constexpr int MostComponents = 1 << 24;

bool IsStorable(int type) {
  return (type >= VTK_BIT && type <= VTK_STRING) ||
         (type >= VTK_SIGNED_CHAR && type <= VTK_UNSIGNED_LONG_LONG);
}

bool IsPlain(vtkAbstractArray *array) {
  return array->IsNumeric() && array->HasStandardMemoryLayout() && array->GetDataType() != VTK_BIT;
}

// Bits are stored as bytes.
vtkSmartPointer<vtkAbstractArray> Plain(vtkAbstractArray *array) {
  if (IsPlain(array))
    return array;
  const int type = array->GetDataType();
  const auto copy = vtk::TakeSmartPointer(
      vtkDataArray::CreateDataArray(type == VTK_BIT ? VTK_UNSIGNED_CHAR : type));
  CopyValues(array, copy);
  return copy;
}

std::string NumPyTypeOf(vtkDataArray *array) {
  return (HoldsReals(array)             ? "<f"
          : array->GetDataTypeMin() < 0 ? "<i"
                                        : "<u") +
         std::to_string(std::max(array->GetDataTypeSize(), 1));
}

void PutStrings(HeapWriter &heap, vtkStringArray *strings, Json &description) {
  std::string joined;
  vtkNew<vtkTypeInt64Array> ends;
  for (vtkIdType i = 0; i < strings->GetNumberOfValues(); i++)
    ends->InsertNextValue(static_cast<int64_t>((joined += strings->GetValue(i)).size()));
  description["ends"] = PutArray(heap, ends);
  description["data"] = PutPacked(heap, joined.data(), {static_cast<int64_t>(joined.size()), 1, 0});
}

void GetStrings(HeapReader &heap, const Json &description, vtkStringArray *strings) {
  const auto stored = GetArray(heap, description.at("ends"));
  auto *ends = vtkDataArray::SafeDownCast(stored);
  Expect(ends && ends->GetNumberOfTuples() == strings->GetNumberOfValues(), "texts are missing");
  const kf_span frame = heap.Read(description.at("data").get<Address>());
  size_t size = 0, begin = 0;
  Call(kf_unpacked_size, frame, &size);
  std::string joined(size, ' ');
  Call(kf_decompress, frame, kf_items{static_cast<int64_t>(size), 1, 0}, joined.data());
  for (vtkIdType i = 0; i < strings->GetNumberOfValues(); i++) {
    const double end = ends->GetComponent(i, 0);
    Expect(end >= static_cast<double>(begin) && end <= static_cast<double>(size), "texts overlap");
    strings->SetValue(i, joined.substr(begin, static_cast<size_t>(end) - begin));
    begin = static_cast<size_t>(end);
  }
}

double ValuesIn(const Json &shape) {
  return static_cast<double>(NumberFrom(shape.at("components"), 1, MostComponents)) *
         static_cast<double>(NumberFrom(shape.at("tuples"), 0, INT64_MAX));
}

} // namespace

Json DescribeText(const std::string &text) {
  const Json string = text;
  const auto dump = [&](Json::error_handler_t way) { return string.dump(-1, ' ', false, way); };
  if (dump(Json::error_handler_t::ignore) == dump(Json::error_handler_t::replace))
    return text;
  return std::vector<uint8_t>(text.begin(), text.end());
}

std::string TextFrom(const Json &text) {
  if (text.is_string())
    return text.get<std::string>();
  const auto bytes = text.get<std::vector<uint8_t>>();
  return {bytes.begin(), bytes.end()};
}

int64_t NumberFrom(const Json &number, int64_t lowest, int64_t highest) {
  Expect(number.is_number_integer() && number.get<int64_t>() >= lowest &&
             number.get<int64_t>() <= highest,
         "its index claims an absurd size or number");
  return number.get<int64_t>();
}

Address PutPacked(HeapWriter &heap, const void *values, kf_items items) {
  kf_bytes frame = {};
  const std::shared_ptr<void> atEnd(nullptr, [&](void *) { std::free(frame.data); });
  Call(kf_compress, values, items, &frame);
  return heap.Put(kf_span_of(frame));
}

Json DescribeShape(vtkAbstractArray *array) {
  if (!IsStorable(array->GetDataType()) || array->GetNumberOfComponents() > MostComponents)
    throw Failure(std::string("A model file cannot hold the array '") +
                  (array->GetName() ? array->GetName() : "") + "', which is a " +
                  array->GetClassName() + ". Leave it out with Pass Arrays.");
  Json shape = {{"vtk_type", array->GetDataType()},
                {"components", array->GetNumberOfComponents()},
                {"tuples", array->GetNumberOfTuples()}};
  if (auto *numbers = vtkDataArray::SafeDownCast(array))
    shape["dtype"] = NumPyTypeOf(numbers);
  return shape;
}

Json PutArray(HeapWriter &heap, vtkAbstractArray *array, int lag) {
  Json description = DescribeShape(array);
  if (auto *strings = vtkStringArray::SafeDownCast(array)) {
    PutStrings(heap, strings, description);
    return description;
  }
  const auto plain = Plain(array);
  const kf_items items = {array->GetNumberOfTuples() * array->GetNumberOfComponents(),
                          plain->GetDataTypeSize(), lag > 0 ? lag : array->GetNumberOfComponents()};
  description["lag"] = items.lag;
  description["data"] = PutPacked(heap, plain->GetVoidPointer(0), items);
  return description;
}

vtkSmartPointer<vtkAbstractArray> NewArrayOfShape(const Json &shape) {
  static const double memory = HostMemory();
  const auto type = static_cast<int>(NumberFrom(shape.at("vtk_type"), 0, INT32_MAX));
  Expect(IsStorable(type), "an array is of no known type");
  auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(type));
  const double values = ValuesIn(shape);
  if (values * std::max(array->GetDataTypeSize(), 1) > memory)
    throw Failure("The file claims an array of an absurd size, larger than this machine's memory.");
  const int components = shape.at("components").get<int>();
  Allocate(array, components, static_cast<vtkIdType>(values) / components);
  return array;
}

vtkSmartPointer<vtkAbstractArray> GetArray(HeapReader &heap, const Json &description) {
  const Json &sized = description.contains("ends") ? description.at("ends") : description;
  Expect(!sized.contains("ends") &&
             kf_could_hold(sized.at("data").get<Address>()[1], ValuesIn(description)),
         "an array claims an absurd size");
  auto array = NewArrayOfShape(description);
  if (auto *strings = vtkStringArray::SafeDownCast(array)) {
    GetStrings(heap, description, strings);
    return array;
  }
  const auto plain = Plain(array);
  const kf_items items = {plain->GetNumberOfValues(), plain->GetDataTypeSize(),
                          static_cast<int>(NumberFrom(description.at("lag"), 0, INT32_MAX))};
  Call(kf_decompress, heap.Read(description.at("data").get<Address>()), items,
       plain->GetVoidPointer(0));
  if (plain != array)
    array->DeepCopy(plain);
  return array;
}

vtkSmartPointer<vtkAbstractArray> KeepTuples(vtkAbstractArray *array, kf_survivors kept) {
  if (!IsPlain(array))
    return nullptr;
  Call(kf_check_indices, kf_array{kept.tuples, KF_INT32, 1, kept.count},
       array->GetNumberOfTuples());
  Json shape = DescribeShape(array);
  shape["tuples"] = kept.count;
  auto result = NewArrayOfShape(shape);
  kf_keep_tuples(kept,
                 static_cast<size_t>(array->GetDataTypeSize()) * array->GetNumberOfComponents(),
                 array->GetVoidPointer(0), result->GetVoidPointer(0));
  return result;
}

} // namespace kineflow
