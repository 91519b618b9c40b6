#include "GatheredTrace.h"

#include "Team.h"

#include <vtkAppendFilter.h>
#include <vtkCharArray.h>
#include <vtkCommunicator.h>
#include <vtkPointData.h>
#include <vtkUnstructuredGrid.h>

namespace kineflow {
namespace {

vtkSmartPointer<vtkDataSet> FromAllRanks(vtkDataSet *own) {
  vtkNew<vtkCharArray> bytes;
  if (!vtkCommunicator::MarshalDataObject(own, bytes))
    throw Failure("The particles could not be sent to the other ranks.");
  vtkNew<vtkAppendFilter> append;
  for (std::string &piece :
       team::Gather({bytes->GetPointer(0), static_cast<size_t>(bytes->GetNumberOfValues())})) {
    bytes->SetArray(piece.data(), static_cast<vtkIdType>(piece.size()), 1);
    append->AddInputData(vtkCommunicator::UnMarshalDataObject(bytes));
  }
  append->Update();
  return append->GetOutput();
}

} // namespace

GatheredTrace::GatheredTrace(vtkDataObject *own, const std::string &name)
    : Whole(vtkDataSet::SafeDownCast(own)) {
  if (!this->Whole)
    throw Failure("The " + name + " could not be read.");
  if (team::Size() > 1)
    this->Whole = FromAllRanks(this->Whole);
  vtkPointData *arrays = this->Arrays();
  if (this->Whole->GetNumberOfPoints() > 0 && !arrays->GetArray("ParticleId"))
    throw Failure("The " + name + " has no point array ParticleId to tell its particles by.");
  this->Lent = {this->Held.LendPoints(this->Whole), this->Held.Lend(arrays->GetArray("ParticleId")),
                this->Held.Lend(arrays->GetArray("ParticleAge"))};
}

} // namespace kineflow
