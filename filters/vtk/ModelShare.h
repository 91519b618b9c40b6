#ifndef Kineflow_ModelShare_h
#define Kineflow_ModelShare_h

#include "ModelFile.h"

namespace kineflow {

// The pieces of a model file that fall to this MPI rank: one, several or none.
class ModelShare {
public:
  explicit ModelShare(const std::string &path);

  const std::vector<std::shared_ptr<const ModelFile>> &Pieces() const { return this->Own; }
  const std::vector<double> &Times() const { return this->Sample->Times(); }
  vtkSmartPointer<vtkDataObject> NewOutput() const;
  void DescribeGrid(vtkInformation *port) const {
    if (!this->IsPartitioned)
      this->Sample->DescribeGrid(port);
  }

  // `fill` gives the frame of one of the pieces.
  void FillFrame(double time, const std::function<void(size_t, vtkDataObject *)> &fill,
                 vtkDataObject *output) const;

private:
  std::vector<std::shared_ptr<const ModelFile>> Own;
  std::shared_ptr<const ModelFile> Sample; // the first of those, or else of the file
  bool IsPartitioned = false;              // pieces of a structured grid may not form one
};

} // namespace kineflow

#endif
