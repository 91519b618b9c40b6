#include "ModelShare.h"

#include "Heap.h"
#include "JoinedPieces.h"
#include "Team.h"

#include <vtkPartitionedDataSet.h>

namespace kineflow {

ModelShare::ModelShare(const std::string &path) {
  const std::vector<uint64_t> numbers = PiecesIn(path);
  const auto firstOf = [&](size_t rank) {
    return (rank * numbers.size() + team::Size() - 1) / team::Size();
  };
  for (size_t i = firstOf(team::Rank()); i < firstOf(team::Rank() + 1); i++)
    this->Own.push_back(std::make_shared<ModelFile>(path, numbers[i]));
  this->Sample =
      this->Own.empty() ? std::make_shared<ModelFile>(path, numbers[0]) : this->Own.front();
  const auto like = this->Sample->NewOutput();
  for (const auto &piece : this->Own)
    Expect(piece->Times() == this->Times() && piece->NewOutput()->IsA(like->GetClassName()),
           "its pieces do not fit each other");
  this->IsPartitioned = numbers.size() > 1 && !KeepsTypeWhenJoined(like);
}

vtkSmartPointer<vtkDataObject> ModelShare::NewOutput() const {
  if (this->IsPartitioned)
    return vtkSmartPointer<vtkPartitionedDataSet>::New();
  return this->Sample->NewOutput();
}

void ModelShare::FillFrame(double time, const std::function<void(size_t, vtkDataObject *)> &fill,
                           vtkDataObject *output) const {
  if (this->Own.size() == 1 && !this->IsPartitioned) {
    fill(0, output);
    return;
  }
  DataObjects frames;
  for (size_t i = 0; i < this->Own.size(); i++)
    fill(i, frames.emplace_back(this->Own[i]->NewOutput()));
  if (this->IsPartitioned)
    output->ShallowCopy(AsPartitions(frames));
  else if (const auto whole = frames.empty() ? this->Sample->OutlineAt(time) : JoinPieces(frames))
    output->ShallowCopy(whole);
}

} // namespace kineflow
