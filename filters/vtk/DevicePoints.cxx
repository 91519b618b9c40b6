#include "DevicePoints.h"

#include <vtkCommand.h>

namespace kineflow {
namespace {

constexpr unsigned long DrawEvent = vtkCommand::UserEvent + 0x4b46;

struct Request {
  const kf_vertex_buffer *Buffer;
  bool IsDone;
};

} // namespace

DevicePoints::DevicePoints(vtkDataArray *points, Drawing drawing)
    : Points(points), Drawer(std::move(drawing)), Version(points->GetMTime()),
      Observer(points->AddObserver(DrawEvent, this, &DevicePoints::Answer)) {}

DevicePoints::~DevicePoints() {
  if (this->Points)
    this->Points->RemoveObserver(this->Observer);
}

void DevicePoints::Answer(vtkObject *points, unsigned long, void *data) {
  auto *request = static_cast<Request *>(data);
  kf_error error;
  if (!request->IsDone && points->GetMTime() == this->Version)
    request->IsDone = this->Drawer(request->Buffer, &error) == KF_OK;
}

bool DevicePoints::Draw(vtkDataArray *points, const kf_vertex_buffer &buffer) {
  Request request = {&buffer, false};
  points->InvokeEvent(DrawEvent, &request);
  return request.IsDone;
}

} // namespace kineflow
