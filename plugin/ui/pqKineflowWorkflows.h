// What the toolbar and the panels do. Each is one step to undo.
#ifndef pqKineflowWorkflows_h
#define pqKineflowWorkflows_h

class pqOutputPort;
class vtkSMProxy;

namespace pqKineflowWorkflows {

// The Playback port of the same source, if it has one.
pqOutputPort *playbackOf(pqOutputPort *port);

// Whether the port can be the input of the filter with this XML name.
bool accepts(const char *filter, pqOutputPort *port);

void trace(pqOutputPort *flow);
void reduceAndPlay(pqOutputPort *series);

// From the emitter as its widget stands, applied or not.
bool canRelease(vtkSMProxy *tracer);
void releaseNow(vtkSMProxy *tracer);
void clearBursts(vtkSMProxy *tracer);

} // namespace pqKineflowWorkflows

#endif
