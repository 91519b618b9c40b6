// What happens in an act besides blending: cells are deleted, and held arrays change.
#ifndef Kineflow_ActHistory_h
#define Kineflow_ActHistory_h

#include "ExposedSurface.h"
#include "Skeletons.h"

#include <map>

namespace kineflow {

class ActHistory {
public:
  // Goes through the steps up to `lastStep`, or until any piece has a break or gets a cell back.
  ActHistory(kf_spline *spline, int firstStep, int lastStep, kf_progress progress);

  // Adds the versions of one of the surface's held arrays to its field data, if it has any.
  void AddVersions(const ExposedSurface &surface, int association, vtkDataArray *first) const;

  int FirstStep, NextStep = 0;                  // the next act's first
  kf_key_run Keys;                              // around those steps
  Owned<kf_snapshot, kf_snapshot_release> Base; // the first of these
  std::vector<std::vector<int>> Deaths;         // by piece and cell, in steps from the act's first

private:
  struct Change {
    int Step;
    size_t Piece;
    int Association;
    vtkSmartPointer<vtkDataArray> Values; // in the base's numbering
  };

  void FollowArrays(const kf_skeleton &skeleton, const kf_kinship &kinship, int step);
  void End(kf_spline *spline, int step, bool blendsIntoNext);
  void FollowArray(const Column &column, const int32_t *tuples, size_t piece, int step);

  std::vector<Change> Changes;
  std::map<std::tuple<size_t, int, std::string>, vtkSmartPointer<vtkDataArray>> Latest;
};

} // namespace kineflow

#endif
