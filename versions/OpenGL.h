// OpenGL's functions, from the loader that VTK itself uses.
#ifndef Kineflow_OpenGL_h
#define Kineflow_OpenGL_h

#include <vtkVersionMacros.h>

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 4, 0) // ParaView 6.0
#include <vtk_glad.h>
#else
#include <vtk_glew.h>
#endif

#endif
