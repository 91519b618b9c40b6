// Takes a dataset apart into what a spline may blend and what it must hold, and puts it together.
#ifndef Kineflow_Dissection_h
#define Kineflow_Dissection_h

#include "LentArrays.h"

#include <vtkDataObject.h>
#include <vtkDataSetAttributes.h>

#include <array>
#include <optional>
#include <string_view>

namespace kineflow {

uint64_t Mix(uint64_t hash, uint64_t value);
uint64_t HashText(uint64_t hash, const char *text); // takes null too
uint64_t HashValues(uint64_t hash, vtkAbstractArray *array);

// The values of one step's channels, lent for as long as this lives.
struct LentChannels {
  std::vector<const void *> Values;
  LentArrays Arrays;
};

struct Column {
  vtkSmartPointer<vtkAbstractArray> Array; // for a channel, only its name and shape count
  int Association;                         // a vtkDataObject::AttributeTypes, or Geometry
  std::optional<kf_site> Site;             // if it is a channel
  uint64_t Hash;                           // of its name and shape, and of its values if it is held
  unsigned Branch = 0; // the place of the nested composite whose field data it is
};

enum { Geometry = -1 };

// The names of the channels that are KF_OF_GRID, by kf_grid_measure.
inline constexpr std::array<std::string_view, 5> GridMeasures = {
    "X Coordinates", "Y Coordinates", "Z Coordinates", "Origin", "Spacing"};

// A dataset, or any other data object, of which only the field data is taken apart. That of a
// composite includes that of the composites in it.
struct Part {
  vtkSmartPointer<vtkDataObject> Structure;
  unsigned Place = 0;
  std::vector<Column> Columns;
  std::array<int, vtkDataSetAttributes::NUM_ATTRIBUTES> Roles[2] = {}; // of point and cell arrays
  int IdColumn = -1;
  uint64_t Mesh = 0;
  int64_t PointCount = 0, CellCount = 0;
};

// The part refers to the data's own arrays.
Part Dissect(vtkDataObject *data, LentChannels &channels);

const char *ChannelName(const Column &column);

// Takes the part's channels from the snapshot, starting at `channel`, without copying.
void Assemble(const Part &part, const kf_snapshot &snapshot, int &channel, vtkDataObject *output);

} // namespace kineflow

#endif
