// The C core as the shims see it.
#ifndef Kineflow_Core_h
#define Kineflow_Core_h

#include <cmath>
#include <memory>
#include <omp.h> // before the C headers include it: GCC 16's has templates
#include <stdexcept>
#include <string>

extern "C" {
#include "analysis/ftle.h"
#include "analysis/pairing.h"
#include "base/extremes.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/narrow.h"
#include "base/team.h"
#include "base/values.h"
#include "cuda_device.h"
#include "device/cpu_device.h"
#include "keyframes/reducer.h"
#include "mesh/bounds.h"
#include "pieces/dealer.h"
#include "spline/controls.h"
#include "spline/interpolator.h"
#include "synthetic/synthetic_flow.h"
#include "synthetic/synthetic_structure.h"
#include "tetgen/tetgen.h"
#include "trace/emitter.h"
#include "trace/room.h"
#include "trace/timeline.h"
#include "trace/tracer.h"
#include "trace/velocity.h"
}

namespace kineflow {

// Never leaves a shim: each pipeline request turns it into a VTK error.
struct Failure : std::runtime_error {
  explicit Failure(const std::string &message, kf_status status = KF_BAD_INPUT)
      : std::runtime_error(message), Status(status) {}
  kf_status Status;
};

inline std::string MessageOf(const std::exception &exception) {
  return dynamic_cast<const std::bad_alloc *>(&exception) ? "Out of memory." : exception.what();
}

inline bool IsCancellation(const std::exception &exception) {
  const auto *failure = dynamic_cast<const Failure *>(&exception);
  return failure && failure->Status == KF_CANCELLED;
}

// Calls a core function with its error argument, and throws if it fails.
template <typename Function, typename... Arguments>
void Call(Function function, Arguments... arguments) {
  kf_error error;
  const kf_status status = function(arguments..., &error);
  if (status != KF_OK)
    throw Failure(error.message, status);
}

template <auto Destroy> struct Destroyer {
  template <typename T> void operator()(T *object) const { Destroy(object); }
};

template <typename T, auto Destroy> using Owned = std::unique_ptr<T, Destroyer<Destroy>>;

} // namespace kineflow

#endif
