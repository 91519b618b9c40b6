// The model file's part of the C core.
#ifndef Kineflow_ModelCore_h
#define Kineflow_ModelCore_h

#include "Core.h"

#include <cstdlib>

extern "C" {
#include "model/control_stream.h"
#include "model/survivors.h"
#include "model/writer.h"
}

namespace kineflow {

inline void Expect(bool holds, const char *otherwise) {
  if (!holds)
    throw Failure(std::string("The file is damaged: ") + otherwise + ".");
}

// The body of a callback of the core, which no exception may leave.
template <typename Work> kf_status Guarded(kf_error *error, Work work) {
  try {
    work();
    return KF_OK;
  } catch (const std::exception &exception) {
    return KF_FAIL(error, IsCancellation(exception) ? KF_CANCELLED : KF_BAD_INPUT, "%s",
                   MessageOf(exception).c_str());
  }
}

} // namespace kineflow

#endif
