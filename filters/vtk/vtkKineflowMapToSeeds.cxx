#include "vtkKineflowMapToSeeds.h"

#include "GatheredTrace.h"
#include "Resources.h"
#include "Team.h"
#include "TeamExecutive.h"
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

void FreeRows(uint64_t **rows) { std::free(*rows); }

void AddParticles(const GatheredTrace &trace, vtkIdType seedCount,
                  std::map<std::string, Means> &all) {
  LentArrays arrays;
  vtkPointData *data = trace.Arrays();
  const kf_array ids = trace.Rows().ids, seeds = arrays.Lend(data->GetArray("InjectedPointId"));
  if (seeds.tuples != ids.tuples)
    throw Failure("The particles need the point array InjectedPointId.");
  uint64_t *picked = nullptr;
  int64_t count = 0;
  const Owned<uint64_t *, FreeRows> owner(&picked);
  Call(kf_pick_particles, trace.Rows(), &picked, &count);
  const auto add = [&](const std::string &name, kf_array values) {
    Means &means = all[name];
    if ((means.Components != 0 && means.Components != values.components) ||
        values.tuples != ids.tuples)
      throw Failure("The particles' arrays named '" + name + "' differ in size.");
    means.Components = values.components;
    means.Values.resize(seedCount * values.components);
    means.Counts.resize(seedCount);
    Call(kf_add_to_seeds, picked, count, seeds, values, seedCount, means.Values.data(),
         means.Counts.data());
  };
  add("ParticlePosition", trace.Rows().positions);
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

// The tracer took the seeds once, and says when.
std::optional<double> SeedTimeOf(vtkInformationVector *traces) {
  double time = -HUGE_VAL;
  for (int i = 0; i < traces->GetNumberOfInformationObjects(); i++)
    if (vtkDataObject *trace = vtkDataObject::GetData(traces, i))
      if (vtkDataArray *given = trace->GetFieldData()->GetArray("SeedTime");
          given && given->GetNumberOfTuples() > 0)
        time = given->GetComponent(0, 0);
  time = team::Largest(time);
  return time > -HUGE_VAL ? std::optional(time) : std::nullopt;
}

void Map(vtkInformationVector *traces, vtkDataObject *output) {
  double ownSeeds = 0;
  for (vtkDataSet *seeds : DataSetsIn(output))
    ownSeeds += static_cast<double>(seeds->GetNumberOfPoints());
  const auto seedCount = static_cast<vtkIdType>(team::Sum(ownSeeds));
  auto first = static_cast<vtkIdType>(team::SumBefore(ownSeeds));
  std::map<std::string, Means> all;
  for (int i = 0; i < traces->GetNumberOfInformationObjects(); i++)
    AddParticles({vtkDataSet::GetData(traces, i), "Input"}, seedCount, all);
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

vtkExecutive *vtkKineflowMapToSeeds::CreateDefaultExecutive() { return TeamExecutive::New(); }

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

int vtkKineflowMapToSeeds::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                               vtkInformationVector *) {
  Upstream(this, 0).RequestNothingNew(std::nullopt);
  return 1;
}

int vtkKineflowMapToSeeds::RequestData(vtkInformation *request, vtkInformationVector **inputs,
                                       vtkInformationVector *outputs) {
  return AnswerRequest(
      this, request, outputs,
      [&](std::optional<double> time) {
        const std::optional<double> seedTime = SeedTimeOf(inputs[1]);
        vtkDataObject *seeds = Upstream(this, 0).Pull(seedTime ? seedTime : time);
        if (!seeds)
          throw Failure("The seeds could not be read.");
        vtkDataObject *output = vtkDataObject::GetData(outputs);
        CopyBlocks(seeds, output);
        Map(inputs[1], output);
        if (time)
          output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), *time);
      },
      Ranks::Together);
}
