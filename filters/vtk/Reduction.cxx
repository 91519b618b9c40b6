#include "Reduction.h"

#include <vtkFieldData.h>
#include <vtkTable.h>

#include <algorithm>

namespace kineflow {

void Reduction::Destroy(kf_reduction *reduction) {
  kf_reduction_clear(reduction);
  delete reduction;
}

Reduction::Reduction(std::shared_ptr<InputSeries> input, const kf_reduce_options &options,
                     kf_progress progress)
    : Series(std::move(input)), Result(new kf_reduction()) {
  Call(kf_reduce, this->Series->Get(), &options, progress, this->Result.get());
}

std::vector<double> Reduction::KeyTimes() const {
  const kf_key_set &keys = this->Result->keys;
  std::vector<double> times;
  for (int key = 0; key < keys.count && !this->Series->Times().empty(); key++)
    times.push_back(keys.times[keys.steps[key]]);
  return times;
}

double Reduction::FillKey(double time, vtkDataObject *output) const {
  const kf_key_set &keys = this->Result->keys;
  const int step = std::upper_bound(keys.steps, keys.steps + keys.count,
                                    kf_step_at(keys.times, keys.step_count, &time))[-1];
  kf_snapshot *snapshot = nullptr;
  Call(kf_series_keep, this->Series->Get(), step, &snapshot);
  Assemble(*Owned<kf_snapshot, kf_snapshot_release>(snapshot), output);
  return keys.times[step];
}

void Reduction::FillErrors(vtkTable *table) const {
  const kf_reduction &result = *this->Result;
  const int steps = result.keys.step_count;
  vtkFieldData *rows = table->GetRowData();
  AddValues(rows, "Time", result.keys.times, steps);
  // Ticks below the axis: a chart draws no marker for a lone value among NaN.
  const double tick = std::clamp(result.worst_error / 20, 1e-9, 1.0);
  std::vector<double> marks(steps, 0);
  for (int key = 0; key < result.keys.count; key++)
    marks[result.keys.steps[key]] = -tick;
  AddValues(rows, "Key Frames", marks.data(), steps);
  for (int a = 0; a < result.scan.catalogue.count; a++) {
    const kf_series_array &array = result.scan.catalogue.arrays[a];
    if (array.largest_change == 0 && *std::max_element(array.worst, array.worst + steps) == 0)
      continue;
    std::string name = array.name;
    while (rows->HasArray((name + " Worst").c_str()))
      name += array.site == KF_ON_CELLS ? " (cells)" : " (points)";
    AddValues(rows, name + " Worst", array.worst, steps);
    AddValues(rows, name + " RMS", array.rms, steps);
  }
  vtkFieldData *summary = table->GetFieldData();
  summary->Initialize();
  AddValues(summary, "NumberOfKeyFrames", &result.keys.count, 1);
  AddValues(summary, "BytesKept", &result.bytes_kept, 1);
  AddValues(summary, "WorstError", &result.worst_error, 1);
  AddValues(summary, "Similarity", &result.similarity, 1);
}

} // namespace kineflow
