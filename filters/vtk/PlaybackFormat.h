// The playback model is plain arrays, so that it can travel from a server. It is a multiblock with
// a polydata for each act, which is a run of steps with one mesh in which no cell comes back. An
// act has the surface and the arrays of its first step, and in its field data what changes later.
// The pieces of distributed data follow each other, each with acts from the first time on.
#ifndef Kineflow_PlaybackFormat_h
#define Kineflow_PlaybackFormat_h

#include <cmath>
#include <string>

namespace kineflow::playback {

// With the vtkDataObject::AttributeTypes POINT and CELL.
enum { Coordinates = -1 };

inline const char *const StepTimes = "Step Times";
inline const char *const KeyTimes = "Key Times";
inline const char *const Knots = "Knots";   // a kf_knots
inline const char *const Origin = "Origin"; // of the coordinates' controls
// By cell, if any is deleted: its first step in the act, and the one after its last.
inline const char *const Lives = "Lives";

inline std::string Tagged(const char *kind, int association, const std::string &name) {
  return kind +
         std::string(association == Coordinates ? " of coordinates"
                     : association == 0         ? " of point "
                                                : " of cell ") +
         name;
}

// Floats by key and tuple: the values, then the slopes.
inline std::string Controls(int association, const std::string &name) {
  return Tagged("Controls", association, name);
}

// The lowest and highest value of each component.
inline std::string Ranges(int association, const std::string &name) {
  return Tagged("Ranges", association, name);
}

// Whether floats would give the range fewer levels than a colour map has, without an offset.
inline bool IsNarrow(const double range[2]) {
  return range[1] - range[0] < 1e-4 * std::abs(range[0]);
}
// Of a scalar: what has been taken from its controls' values.
inline std::string Offset(int association, const std::string &name) {
  return Tagged("Offset", association, name);
}
// In an act from a model file every step is a key, and the controls are those of a few keys only,
// with no slopes. They span the ranges. The renderer decodes the others from the act's records.
inline const char *const Records = "Records";
inline const char *const RecordEnds = "Record Ends";
// The steps in a window, and for each channel: whether it is of doubles, its components and tuples.
inline const char *const RecordSizes = "Record Sizes";
// For each of the array's channels: its number, a count, its tuples, and those of the surface.
inline std::string Sources(int association, const std::string &name) {
  return Tagged("Sources", association, name);
}

// For an array that is never blended: its values after each change, and the steps of those.
inline std::string Versions(int association, const std::string &name) {
  return Tagged("Versions", association, name);
}
inline std::string VersionSteps(int association, const std::string &name) {
  return Tagged("Steps", association, name);
}

} // namespace kineflow::playback

#endif
