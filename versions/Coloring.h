// The class whose static functions colour a representation's proxy.
#ifndef Kineflow_Coloring_h
#define Kineflow_Coloring_h

#include <vtkPVVersion.h>

#if PARAVIEW_VERSION_NUMBER >= PARAVIEW_VERSION_CHECK(5, 12, 0)
#include <vtkSMColorMapEditorHelper.h>
using KineflowColoring = vtkSMColorMapEditorHelper;
#else
#include <vtkSMPVRepresentationProxy.h>
using KineflowColoring = vtkSMPVRepresentationProxy;
#endif

#endif
