#include "vtkKineflowCompareTraces.h"

#include "LentArrays.h"
#include "Resources.h"
#include "Upstream.h"

#include <vtkDataSet.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkTable.h>

using namespace kineflow;

namespace {

// The reference's, as far as the input reaches. Without any, there is one comparison.
std::vector<std::optional<double>> SharedTimes(const std::vector<double> &input,
                                               const std::vector<double> &reference) {
  if (input.empty() && reference.empty())
    return {std::nullopt};
  const std::vector<double> &range = input.empty() ? reference : input;
  const double rounding = 1e-9 * (range.back() - range.front());
  std::vector<std::optional<double>> times;
  for (const double time : reference.empty() ? input : reference)
    if (time >= range.front() - rounding && time <= range.back() + rounding)
      times.emplace_back(time);
  if (times.empty())
    throw Failure("The two traces have no time in common.");
  return times;
}

kf_trace_rows LendTrace(vtkDataObject *data, const std::string &name, LentArrays &arrays) {
  auto *trace = vtkDataSet::SafeDownCast(data);
  if (!trace)
    throw Failure("The " + name + " could not be read.");
  vtkPointData *values = trace->GetPointData();
  if (trace->GetNumberOfPoints() > 0 && !values->GetArray("ParticleId"))
    throw Failure("The " + name + " has no point array ParticleId to pair its particles by.");
  if (values->HasArray("SeedCoordinate"))
    throw Failure("The particles of streaks and timelines cannot be paired. Set the " + name +
                  "'s TraceType to Particles.");
  return {arrays.LendPoints(trace), arrays.Lend(values->GetArray("ParticleId"))};
}

} // namespace

vtkStandardNewMacro(vtkKineflowCompareTraces);

vtkKineflowCompareTraces::vtkKineflowCompareTraces() { this->SetNumberOfInputPorts(2); }

int vtkKineflowCompareTraces::FillInputPortInformation(int, vtkInformation *info) {
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataSet");
  return 1;
}

int vtkKineflowCompareTraces::RequestInformation(vtkInformation *, vtkInformationVector **,
                                                 vtkInformationVector *outputs) {
  OfferTimes(outputs->GetInformationObject(0), {});
  return 1;
}

int vtkKineflowCompareTraces::RequestUpdateExtent(vtkInformation *, vtkInformationVector **,
                                                  vtkInformationVector *) {
  for (int port = 0; port < 2; port++)
    Upstream(this, port).RequestNothingNew(std::nullopt);
  return 1;
}

void vtkKineflowCompareTraces::Compare(vtkTable *table) {
  const Upstream input(this, 0), reference(this, 1);
  const auto times = SharedTimes(input.Times(), reference.Times());
  const auto count = static_cast<vtkIdType>(times.size());
  // Charts hide the series that begin with "N ", which here would dwarf the distances.
  for (const char *name :
       {"Time", "MeanDistance", "WorstDistance", "CumulativeDistance", "N Pairs", "N Unpaired"})
    table->AddColumn(NewArray<vtkDoubleArray>(1, count, name));
  double cumulative = 0;
  for (vtkIdType row = 0; row < count; row++) {
    Call(kf_report, ProgressOf(this), static_cast<double>(row) / static_cast<double>(count));
    LentArrays arrays;
    const kf_trace_rows own = LendTrace(input.Pull(times[row]), "Input", arrays);
    kf_trace_gap gap;
    Call(kf_compare_traces, own, LendTrace(reference.Pull(times[row]), "Reference", arrays), &gap);
    cumulative += gap.pairs > 0 ? gap.mean : 0;
    int column = 0;
    for (const double value : {times[row].value_or(0), gap.mean, gap.worst, cumulative,
                               static_cast<double>(gap.pairs), static_cast<double>(gap.unpaired)})
      table->SetValue(row, column++, value);
  }
}

int vtkKineflowCompareTraces::RequestData(vtkInformation *request, vtkInformationVector **,
                                          vtkInformationVector *outputs) {
  return AnswerRequest(this, request, outputs,
                       [&](auto) { this->Compare(vtkTable::GetData(outputs)); });
}
