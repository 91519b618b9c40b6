#include "vtkKineflowCompareTraces.h"

#include "GatheredTrace.h"
#include "Resources.h"
#include "Team.h"
#include "TeamExecutive.h"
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

kf_trace_rows PairableRows(const GatheredTrace &trace) {
  if (trace.Arrays()->HasArray("SeedCoordinate"))
    throw Failure(
        "The particles of streaks and timelines cannot be paired. Use Particles or Pathlines.");
  return trace.Rows();
}

} // namespace

vtkStandardNewMacro(vtkKineflowCompareTraces);

vtkKineflowCompareTraces::vtkKineflowCompareTraces() { this->SetNumberOfInputPorts(2); }

vtkExecutive *vtkKineflowCompareTraces::CreateDefaultExecutive() { return TeamExecutive::New(); }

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
    const GatheredTrace own(input.Pull(times[row]), "Input");
    const GatheredTrace other(reference.Pull(times[row]), "Reference");
    kf_trace_gap gap;
    Call(kf_compare_traces, PairableRows(own), PairableRows(other), &gap);
    cumulative += gap.pairs > 0 ? gap.mean : 0;
    int column = 0;
    for (const double value : {times[row].value_or(0), gap.mean, gap.worst, cumulative,
                               static_cast<double>(gap.pairs), static_cast<double>(gap.unpaired)})
      table->SetValue(row, column++, value);
  }
  if (team::Rank() > 0)
    table->Initialize();
}

int vtkKineflowCompareTraces::RequestData(vtkInformation *request, vtkInformationVector **,
                                          vtkInformationVector *outputs) {
  return AnswerRequest(
      this, request, outputs, [&](auto) { this->Compare(vtkTable::GetData(outputs)); },
      Ranks::Together);
}
