#ifndef Kineflow_TeamExecutive_h
#define Kineflow_TeamExecutive_h

#include <vtkCompositeDataPipeline.h>

namespace kineflow {

// Runs a filter on all MPI ranks or on none. VTK would skip it on a rank whose input has failed,
// and run it again on one that has cancelled, and the others would then wait for ever.
//
// A filter returns one from CreateDefaultExecutive. ParaView replaces it unless the filter's XML
// has executive="vtkCompositeDataPipeline".
class TeamExecutive : public vtkCompositeDataPipeline {
public:
  static TeamExecutive *New();
  vtkTypeMacro(TeamExecutive, vtkCompositeDataPipeline);

protected:
  using Superclass::ForwardUpstream;
  int ForwardUpstream(vtkInformation *request) override;
  void ExecuteDataStart(vtkInformation *request, vtkInformationVector **inputs,
                        vtkInformationVector *outputs) override;
  void ExecuteDataEnd(vtkInformation *request, vtkInformationVector **inputs,
                      vtkInformationVector *outputs) override;

private:
  void ModifyAllIfAnyAborts();
};

} // namespace kineflow

#endif
