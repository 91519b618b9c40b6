#include "vtkKineflowMapToSeeds.h"

#include "LentArrays.h"
#include "Resources.h"
#include "Upstream.h"

#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkIntArray.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

#include <map>

using namespace kineflow;

namespace {

struct Means {
  int Components = 0;
  std::vector<double> Values;
  std::vector<int32_t> Counts;
};

void AddParticles(vtkDataSet *trace, vtkIdType seedCount, std::map<std::string, Means> &all) {
  LentArrays arrays;
  vtkPointData *data = trace->GetPointData();
  const kf_array ids = arrays.Lend(data->GetArray("ParticleId")),
                 seeds = arrays.Lend(data->GetArray("InjectedPointId"));
  if (ids.tuples != trace->GetNumberOfPoints() || seeds.tuples != ids.tuples)
    throw Failure("The particles need the point arrays ParticleId and InjectedPointId.");
  const auto add = [&](const std::string &name, kf_array values) {
    Means &means = all[name];
    if ((means.Components != 0 && means.Components != values.components) ||
        values.tuples != ids.tuples)
      throw Failure("The particles' arrays named '" + name + "' differ in size.");
    means.Components = values.components;
    means.Values.resize(seedCount * values.components);
    means.Counts.resize(seedCount);
    Call(kf_add_to_seeds, ids, seeds, values, seedCount, means.Values.data(), means.Counts.data());
  };
  add("ParticlePosition", arrays.LendPoints(trace));
  for (int i = 0; i < data->GetNumberOfArrays(); i++)
    if (vtkDataArray *array = data->GetArray(i);
        array && array->GetName() && array != data->GetGhostArray())
      add(array->GetName(), arrays.Lend(array));
}

// A composite's shallow copy would share its blocks with the input.
void CopyBlocks(vtkDataObject *input, vtkDataObject *output) {
  output->ShallowCopy(input);
  auto *composite = vtkCompositeDataSet::SafeDownCast(output);
  if (!composite)
    return;
  const auto block = vtk::TakeSmartPointer(composite->NewIterator());
  for (block->InitTraversal(); !block->IsDoneWithTraversal(); block->GoToNextItem()) {
    const auto copy = vtk::TakeSmartPointer(block->GetCurrentDataObject()->NewInstance());
    copy->ShallowCopy(block->GetCurrentDataObject());
    composite->SetDataSet(block, copy);
  }
}

void Map(vtkInformationVector *traces, vtkDataObject *output) {
  vtkIdType seedCount = 0, first = 0;
  for (vtkDataSet *seeds : DataSetsIn(output))
    seedCount += seeds->GetNumberOfPoints();
  std::map<std::string, Means> all;
  for (int i = 0; i < traces->GetNumberOfInformationObjects(); i++)
    AddParticles(vtkDataSet::GetData(traces, i), seedCount, all);
  all.erase("InjectedPointId");
  for (auto &[name, means] : all)
    kf_average_at_seeds(seedCount, means.Components, means.Counts.data(), means.Values.data());
  for (vtkDataSet *seeds : DataSetsIn(output)) {
    const vtkIdType count = seeds->GetNumberOfPoints();
    for (const auto &[name, means] : all) {
      const auto array = NewArray<vtkDoubleArray>(means.Components, count, name.c_str());
      std::copy_n(means.Values.data() + first * means.Components, count * means.Components,
                  array->GetPointer(0));
      seeds->GetPointData()->AddArray(array);
    }
    const auto counts = NewArray<vtkIntArray>(1, count, "NumberOfParticles");
    std::copy_n(all["ParticlePosition"].Counts.data() + first, count, counts->GetPointer(0));
    seeds->GetPointData()->AddArray(counts);
    first += count;
  }
}

} // namespace

vtkStandardNewMacro(vtkKineflowMapToSeeds);

vtkKineflowMapToSeeds::vtkKineflowMapToSeeds() { this->SetNumberOfInputPorts(2); }

int vtkKineflowMapToSeeds::FillInputPortInformation(int port, vtkInformation *info) {
  info->Set(vtkAlgorithm::INPUT_IS_REPEATABLE(), port == 1);
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  if (port == 0)
    info->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int vtkKineflowMapToSeeds::RequestInformation(vtkInformation *, vtkInformationVector **,
                                              vtkInformationVector *outputs) {
  OfferTimes(outputs->GetInformationObject(0), Upstream(this, 1).Times());
  return 1;
}

int vtkKineflowMapToSeeds::RequestData(vtkInformation *request, vtkInformationVector **inputs,
                                       vtkInformationVector *outputs) {
  return AnswerRequest(this, request, outputs, [&](auto) {
    CopyBlocks(vtkDataObject::GetData(inputs[0]), vtkDataObject::GetData(outputs));
    Map(inputs[1], vtkDataObject::GetData(outputs));
  });
}
